/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Naming what a problem computes, for reports and for the user's choice of
   what to rewrite.  */

#ifndef BITPERM_REGION_DESCRIBE_H
#define BITPERM_REGION_DESCRIBE_H

#include "core/plan/problem.h"

typedef enum
{
  BP_KIND_ROTATE,
  BP_KIND_FUNNEL,
  BP_KIND_BITS,
  BP_KIND_LOOPS,
  BP_KIND_SHUFFLE,
  BP_KIND_MEMORY,
  BP_KIND_COUNT
} bp_kind;

typedef struct
{
  bp_kind kind;
  char text[80];
} bp_description;

bp_description bp_describe_as (bp_kind kind, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));
bp_description bp_describe (const bp_problem *problem);
bp_description bp_describe_map (const bp_map *map);

#endif
