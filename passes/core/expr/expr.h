/* Expression trees, and their evaluation into maps.

   The reader translates GCC's insns into these trees, and the instruction
   tables give their meanings in them, so one evaluator serves both.  */

#ifndef BITPERM_EXPR_EXPR_H
#define BITPERM_EXPR_EXPR_H

#include "core/map/map.h"
#include "core/util/arena.h"

/* Unless noted, an operation means what it does in RTL.  A count, length or
   position that is not a constant within the width gives opaque bits.  */
typedef enum
{
  BP_CONSTANT,
  BP_VALUE, /* the low bits of a numbered value; opaque past its width */
  BP_SHL,
  BP_SHR,
  BP_SAR,
  BP_ROL,
  BP_ROR,
  BP_AND,
  BP_IOR,
  BP_XOR,
  BP_NOT,
  BP_PLUS,
  BP_MINUS,
  BP_NEG,
  BP_MULT,
  BP_MULT_HIGH, /* the upper half of the unsigned product */
  BP_BSWAP,
  BP_ZEXT,
  BP_SEXT,
  BP_PART,      /* x, position: a subreg; opaque past the width of x */
  BP_ZEXTRACT,  /* x, length, position */
  BP_SEXTRACT,  /* x, length, position */
  BP_INSERT,    /* x, y, position: x with all of y laid over it */
  BP_CONCAT,    /* low half, high half */
  BP_GATHER,    /* x, mask: the bits under the mask, packed at the bottom */
  BP_SCATTER,   /* x, mask: the inverse */
  BP_PARTITION, /* x, mask: the same bits, with the others packed above them */
  /* x, indices: for each byte, the bit of x that it numbers from the top, or
     zero; all packed at the bottom of the top 64 bits */
  BP_BIT_GATHER_FROM_TOP,
  /* x, y: 1 or 0 */
  BP_DIFFERS,
  BP_LESS,
  BP_BELOW,
  /* condition, x, y: x if the low bit of the condition is set */
  BP_SELECT,
  /* x, count: rotates, by the count modulo the width */
  BP_ROTL,
  BP_ROTR,
  /* x, count: the bit of x at the count modulo the width */
  BP_TEST_BIT,
  /* x, filler, count: x86's shld and shrd */
  BP_FSHL,
  BP_FSHR,
  /* x, count: PowerPC's shifts, by the count modulo twice the width */
  BP_SHL_WIDE,
  BP_SHR_WIDE,
  /* x, y: each lane is the one of x and y that the selector name */
  BP_PERMUTE,
  /* The same, but opaque unless the lane above the picked one is zero */
  BP_PACK,
  /* The same, but only the top bit of each lane is known */
  BP_PACK_SIGNS,
  /* x: one bit for each lane, set if any of it is; zeros above */
  BP_OCCUPIED,
  /* x, indices: for each byte, the bit that it numbers in its own 64 of x;
     zeros above */
  BP_BIT_GATHER,
  /* x, indices: in each byte, eight bits from there on */
  BP_FIELDS,
  /* table, indices: each byte of a 16-byte block of the table, or zero for an
      index above 127; opaque unless the table is affine in the index */
  BP_LOOKUP,
  /* x, matrices: x86's gf2p8affineqb, without its constant */
  BP_AFFINE,
  /* predicate: each lane is filled with one bit of it */
  BP_SPREAD,
  BP_OP_COUNT
} bp_op;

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
/* A deep copy of a scalar expression.  */
const bp_expr *bp_expr_copy (bp_arena *arena, const bp_expr *expr);
/* If EXPR is a literal constant, store its low word in VALUE.  */
bool bp_expr_is_word (const bp_expr *expr, uint64_t *value);

/* Gives the maps of numbered values.  */
typedef struct
{
  void (*lookup) (const void *context, unsigned value, bp_map *map);
  const void *context;
} bp_scope;

void bp_evaluate (const bp_expr *expr, const bp_scope *scope, bp_map *map);

#endif
