/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the atoms of code over memory stand for.

   An atom's source numbers an origin.  Where the evaluator would give an
   opaque bit, as for a sum of two pixels, the operation becomes an origin of
   its own, which records its operands.  So every bit stays a constant or an
   atom, and code that computes a little between its moves is still a map.
   Origins are interned: equal operations on equal bits have equal atoms.  */

#ifndef BITPERM_MEMORY_ORIGINS_H
#define BITPERM_MEMORY_ORIGINS_H

#include "core/expr/expr.h"

typedef enum
{
  /* A byte of a window, as it was before the code ran.  */
  BP_ORIGIN_BYTE,
  /* A value that the caller can put in a register.  */
  BP_ORIGIN_SCALAR,
  /* The AND, IOR or XOR of two bits.  */
  BP_ORIGIN_GATE,
  BP_ORIGIN_OPERATION,
  /* A register of a routine.  */
  BP_ORIGIN_NODE
} bp_origin_kind;

enum
{
  /* The second operand of BP_LOOKUP: a table of 16 bytes.  */
  BP_TABLE_BITS = 128,
  /* The most varying bits in the index of any table.  */
  BP_MAX_INDEX_BITS = 8
};

typedef struct
{
  bp_op op;
  /* If not 0, OP is BP_VALUE, and this is the caller's number for an operation
     that only it knows, such as a minimum or a product of floats.  */
  unsigned foreign;
  /* It compares; and it does so for order, rather than for equality.  */
  bool foreign_compares, foreign_orders;
  /* It may raise a flag, so it has to be done even for nothing.  */
  bool foreign_raises;
} bp_operator;

typedef struct
{
  bp_origin_kind kind;
  /* Of its window, scalar or node.  */
  unsigned number;
  /* Of a byte, in its window.  */
  int position;
  unsigned width;
  /* A scalar that differs from one turn of a loop to the next.  */
  bool varies;
  bp_operator how;
  const bp_bit *operand[2];
  /* The operation that gives the lower half of this one's bits, or 0.  */
  unsigned narrower;
  /* The most operations that lead to it, one after another.  */
  unsigned depth;
  unsigned next_in_bucket;
} bp_origin;

/* All zeros is an empty table.  Origin 0 is unused.  */
typedef struct
{
  bp_arena arena;
  unsigned count, greatest_depth;
  bp_origin *page[512];
  unsigned bucket[4096];
} bp_origins;

static inline const bp_origin *
bp_origin_at (const bp_origins *origins, unsigned number)
{
  return &origins->page[number / 256][number % 256];
}

/* Origin 0 if BIT is no atom.  */
static inline const bp_origin *
bp_origin_of (const bp_origins *origins, bp_bit bit)
{
  return bp_origin_at (origins, bp_is_atom (bit) ? bp_atom_source (bit) : 0);
}

static inline bool
bp_comes_from (const bp_origins *origins, bp_bit bit, bp_origin_kind kind)
{
  return bp_is_atom (bit) && bp_origin_of (origins, bit)->kind == kind;
}

static inline bool
bp_compares (bp_operator how)
{
  return how.foreign_compares || how.op == BP_DIFFERS || how.op == BP_LESS
         || how.op == BP_BELOW;
}

static inline bool
bp_is_logic (bp_op op)
{
  return op == BP_AND || op == BP_IOR || op == BP_XOR;
}

/* The number of the origin that equals ORIGIN, or 0 if there are too many.  */
unsigned bp_intern (bp_origins *origins, const bp_origin *origin);

/* Bit INDEX of origin NUMBER; opaque if that is 0.  */
static inline bp_bit
bp_origin_bit (unsigned number, unsigned index)
{
  return number ? bp_atom (number, index) : (bp_bit)BP_OPAQUE;
}

/* operate.c */

/* Make gates of the sums among the WIDTH BITS.  Planning forgets all sums, but
   until then they can cancel.  */
void bp_settle (bp_origins *origins, bp_bit *bits, unsigned width);

/* A gate or a plainer bit, and never a sum.  */
bp_bit bp_gate (bp_origins *origins, bp_op op, bp_bit a, bp_bit b);

/* X if CONDITION is one, else Y.  */
bp_bit bp_choose (bp_origins *origins, bp_bit condition, bp_bit x, bp_bit y);

/* Store in RESULT the WIDTH bits of HOW on A and B.  A comparison fills them
   all.  The atoms are those of the narrowest operation that gives each bit, so
   a sum of bytes has the same ones whether it is made in an int or a lane.  */
void bp_operate (bp_origins *origins, bp_operator how, unsigned width,
                 const bp_bit *a, const bp_bit *b, bp_bit *result);

/* As bp_evaluate, but with new origins in place of opaque bits.  */
void bp_evaluate_fully (bp_origins *origins, const bp_expr *expr,
                        const bp_scope *scope, bp_map *map);

/* lookup.c */

/* Store in RESULT the entry of TABLE, whose entries have WIDTH bits, that the
   COUNT bits of INDEX select.  Fails if the table neither only moves those
   bits, nor is small enough for a few shuffles.  */
bool bp_look_up (bp_origins *origins, const bp_bit *table, unsigned width,
                 const bp_bit *index, unsigned count, bp_bit *result);

#endif
