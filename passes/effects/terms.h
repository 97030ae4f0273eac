/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the atoms of code over memory stand for.

   An atom's source numbers a term.  Where the evaluator would give an
   opaque bit, as for a sum of two pixels, the operation becomes a term of
   its own, which records its operands.  So every bit stays a constant or an
   atom, and code that computes a little between its moves is still a map.
   Terms are interned: equal operations on equal bits have equal atoms.  */

#ifndef BITPERM_EFFECTS_TERMS_H
#define BITPERM_EFFECTS_TERMS_H

#include "core/expr/expr.h"

typedef enum
{
  /* A byte of a window, as it was before the code ran.  */
  BP_TERM_BYTE,
  /* A value that the caller can put in a register.  */
  BP_TERM_SCALAR,
  /* The AND, IOR or XOR of two bits.  */
  BP_TERM_GATE,
  BP_TERM_ARITHMETIC,
  /* A register of a kernel.  */
  BP_TERM_NODE
} bp_term_kind;

enum
{
  /* The second operand of BP_LOOKUP: a table of 16 bytes.  */
  BP_TABLE_BITS = 128,
  /* The most varying bits in the index of any table.  */
  BP_MAX_INDEX_BITS = 8
};

typedef struct
{
  bp_term_kind kind;
  /* Of its window, scalar or node.  */
  unsigned number;
  /* Of a byte, in its window.  */
  int position;
  unsigned width;
  /* A scalar that differs from one turn of a loop to the next.  */
  bool varies;
  bp_op op;
  const bp_bit *operand[2];
  /* The operation that gives the lower half of this one's bits, or 0.  */
  unsigned narrower;
  /* The most operations that lead to it, one after another.  */
  unsigned depth;
  unsigned next_in_bucket;
} bp_term;

/* All zeros is an empty table.  Term 0 is unused.  */
typedef struct
{
  bp_arena arena;
  bp_sums sums;
  unsigned count, greatest_depth;
  bp_term *page[512];
  unsigned bucket[4096];
} bp_terms;

static inline const bp_term *
bp_term_at (const bp_terms *terms, unsigned number)
{
  return &terms->page[number / 256][number % 256];
}

/* Term 0 if BIT is no atom.  */
static inline const bp_term *
bp_term_of (const bp_terms *terms, bp_bit bit)
{
  return bp_term_at (terms, bp_is_atom (bit) ? bp_atom_source (bit) : 0);
}

static inline bool
bp_comes_from (const bp_terms *terms, bp_bit bit, bp_term_kind kind)
{
  return bp_is_atom (bit) && bp_term_of (terms, bit)->kind == kind;
}

/* Whether OP may raise a floating-point flag.  */
static inline bool
bp_may_raise (bp_op op)
{
  return bp_op_is (op, BP_OF_FLOATS) || op == BP_FLOAT;
}

static inline bool
bp_is_logic (bp_op op)
{
  return op == BP_AND || op == BP_IOR || op == BP_XOR;
}

/* The number of the term that equals TERM, or 0 if there are too many.  */
unsigned bp_intern (bp_terms *terms, const bp_term *term);

/* Bit INDEX of term NUMBER; opaque if that is 0.  */
static inline bp_bit
bp_term_bit (unsigned number, unsigned index)
{
  return number ? bp_atom (number, index) : (bp_bit)BP_OPAQUE;
}

void bp_release_terms (bp_terms *terms);

/* operate.c */

/* Whether any of the WIDTH BITS is a sum that is computed, and not one that a
   move makes in passing.  */
bool bp_has_long_sum (const bp_terms *terms, const bp_bit *bits,
                      unsigned width);

/* Make gates of the sums among the WIDTH BITS.  Until then they can cancel. */
void bp_settle (bp_terms *terms, bp_bit *bits, unsigned width);

/* A gate or a plainer bit, and never a sum.  */
bp_bit bp_gate (bp_terms *terms, bp_op op, bp_bit a, bp_bit b);

/* X if CONDITION is one, else Y.  */
bp_bit bp_choose (bp_terms *terms, bp_bit condition, bp_bit x, bp_bit y);

/* Store in RESULT the WIDTH bits of OP on A and B.  A comparison fills them
   all.  The atoms are those of the narrowest operation that gives each bit, so
   a sum of bytes has the same ones whether it is made in an int or a lane.  */
void bp_operate (bp_terms *terms, bp_op op, unsigned width, const bp_bit *a,
                 const bp_bit *b, bp_bit *result);

/* As bp_evaluate, but with new terms in place of opaque bits.  */
void bp_evaluate_fully (bp_terms *terms, const bp_expr *expr,
                        const bp_scope *scope, bp_map *map);

/* lookup.c */

/* Store in RESULT the entry of TABLE, whose entries have WIDTH bits, that the
   COUNT bits of INDEX select.  Fails if the table neither only moves those
   bits, nor is small enough for a few shuffles.  */
bool bp_look_up (bp_terms *terms, const bp_bit *table, unsigned width,
                 const bp_bit *index, unsigned count, bp_bit *result);

#endif
