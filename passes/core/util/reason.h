/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reasons to leave code alone.  */

#ifndef BITPERM_UTIL_REASON_H
#define BITPERM_UTIL_REASON_H

typedef enum
{
  BP_ACCEPTED,
#define BP_REASON(name, ...) name,
#include "core/util/reasons.def"
#undef BP_REASON
} bp_reason;

#endif
