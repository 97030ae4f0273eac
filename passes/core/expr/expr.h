/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expression trees, and their evaluation into maps.

   The reader translates GCC's insns into these trees, and the instruction
   tables give their meanings in them, so one evaluator serves both.  */

#ifndef BITPERM_EXPR_EXPR_H
#define BITPERM_EXPR_EXPR_H

#include "core/map/map.h"
#include "core/map/sum.h"
#include "core/util/arena.h"

typedef enum
{
#define BP_OP(name, ...) name,
#include "core/expr/ops.def"
#undef BP_OP
  BP_OP_COUNT
} bp_op;

/* The classes of operations.  The first two need a count within the width.  */
enum
{
  BP_SHIFTS = 1,
  BP_ROTATES = 2,
  BP_WRAPS = 4,
  BP_FUNNELS = 8,
  BP_LEFTWARDS = 16,
  BP_MOVES_BITS = 32,
  BP_CARRIES = 64,
  BP_SELECTS = 128,
  BP_BY_A_MASK = 256,
  /* On lanes, it fills each one for which it holds.  */
  BP_COMPARES = 512,
  /* The evaluator knows none of its bits.  The rest describe its operands.  */
  BP_IS_OPAQUE = 1024,
  BP_IS_UNARY = 2048,
  BP_IS_UNSIGNED = 4096,
  BP_OF_FLOATS = 8192
};

/* Whether OP, which may be BP_OP_COUNT, is in any of CLASSES.  */
bool bp_op_is (bp_op op, unsigned classes);

enum
{
  BP_MAX_OPERANDS = 3
};

/* In place of the number of a lane.  */
enum
{
  BP_LANE_ZERO = -1,
  BP_LANE_GARBAGE = -2
};

typedef struct bp_expr
{
  bp_op op;
  unsigned width;
  /* For a vector, the width of a lane.  Its shifts have a count in each.  */
  unsigned lane;
  const short *selector;
  unsigned value;                                 /* for BP_VALUE */
  const bp_mask *constant;                        /* for BP_CONSTANT */
  const struct bp_expr *operand[BP_MAX_OPERANDS]; /* the unused are null */
} bp_expr;

const bp_expr *bp_expr_new (bp_arena *arena, bp_op op, unsigned width,
                            const bp_expr *a, const bp_expr *b,
                            const bp_expr *c);
const bp_expr *bp_expr_lanewise (bp_arena *arena, bp_op op, unsigned lane,
                                 const bp_expr *a, const bp_expr *b);
/* A BP_PERMUTE or BP_PACK of A and B, whose SELECTOR the caller fills in.  */
const bp_expr *bp_expr_permute (bp_arena *arena, bp_op op, unsigned width,
                                unsigned lane, const bp_expr *a,
                                const bp_expr *b, short **selector);
const bp_expr *bp_expr_constant (bp_arena *arena, unsigned width,
                                 const bp_mask *value);
const bp_expr *bp_expr_word (bp_arena *arena, unsigned width, uint64_t value);
const bp_expr *bp_expr_value (bp_arena *arena, unsigned width, unsigned value);
/* If EXPR is a literal constant, store its low word in VALUE.  */
bool bp_expr_is_word (const bp_expr *expr, uint64_t *value);
/* How many times EXPR names VALUE.  */
unsigned bp_count_reads (const bp_expr *expr, unsigned value);

/* Gives the maps of numbered values.  */
typedef struct
{
  void (*lookup) (const void *context, unsigned value, bp_map *map);
  const void *context;
  /* That of the values' sums.  If it is null they have none, and any that is
     left in the result is opaque.  */
  bp_sums *sums;
} bp_scope;

/* With a null SCOPE, each value is the source that has its number.  */
void bp_evaluate (const bp_expr *expr, const bp_scope *scope, bp_map *map);

#endif
