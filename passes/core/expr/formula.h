/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expressions as text; core/machine/insn.h has the syntax.  */

#ifndef BITPERM_EXPR_FORMULA_H
#define BITPERM_EXPR_FORMULA_H

#include "core/expr/expr.h"

/* What the letters of a formula stand for.  */
typedef struct
{
  unsigned width, lane;
  /* The numbers of a, b and n.  */
  unsigned value[BP_MAX_OPERANDS];
  uint64_t i, j;
  const bp_mask *constant;
} bp_letters;

const bp_expr *bp_parse_formula (const char *formula,
                                 const bp_letters *letters, bp_arena *arena);

/* The outermost operation of FORMULA.  */
bp_op bp_formula_op (const char *formula);

#endif
