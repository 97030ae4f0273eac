/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Assertions that a user's build survives.

     if (!BP_ASSUME (n < count))
       return NULL;

   A broken assumption is an error under -fchecking, which the tests use.
   Otherwise nothing more is rewritten in the current function, so the code
   that follows need only avoid a crash.  */

#ifndef BITPERM_UTIL_ASSUME_H
#define BITPERM_UTIL_ASSUME_H

#include <stdbool.h>

/* The program that links the core defines this.  */
void bp_broken_assumption (const char *file, int line, const char *text);

static inline bool
bp_assume (bool holds, const char *file, int line, const char *text)
{
  if (!holds)
    bp_broken_assumption (file, line, text);
  return holds;
}

#define BP_ASSUME(condition)                                                  \
  bp_assume (condition, __FILE__, __LINE__, #condition)

#endif
