/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The evaluators outside eval.c.  MAP holds the first operand.  */

#ifndef BITPERM_EXPR_EVAL_H
#define BITPERM_EXPR_EVAL_H

#include "core/expr/expr.h"

typedef void bp_evaluator (const bp_expr *expr, const bp_scope *scope,
                           bp_map *map);

/* eval-select.c */
bp_evaluator bp_evaluate_comparison, bp_evaluate_select,
    bp_evaluate_hardware_shift;
/* A count or an index as hardware reads it: as many bits of MAP from AT as
   MODULUS needs.  Returns MODULUS if they are unknown.  */
unsigned bp_read_index (const bp_map *map, unsigned at, unsigned modulus);

/* eval-vector.c */
bp_evaluator bp_evaluate_permute, bp_evaluate_lookup, bp_evaluate_occupied,
    bp_evaluate_indexing, bp_evaluate_spread, bp_evaluate_affine;

#endif
