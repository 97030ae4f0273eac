/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A beam search for code that builds a layout in an accumulator.

   It runs backwards.  A move is a guess at the last few instructions, and
   leads to the layout that the accumulator needs before them.  A move that
   needs no accumulator ends the line of moves.  In bytes, highest first, with
   a dot for one that is free:

     { a3, b2, c0, b0 }   insert c0, which frees the byte under it
     { a3, b2,  ., b0 }   so one insert can paint b2 to b0
     { a3,  .,  .,  . }   start with a

   The code runs from the bottom up.  Targets supply the moves; the best lines
   are built and offered to the builder.  */

#ifndef BITPERM_SCALAR_BEAM_H
#define BITPERM_SCALAR_BEAM_H

#include "scalar/layout.h"
#include "scalar/scalar.h"

/* The cost of a simple instruction; 8 leaves room for fractions of one.  */
enum
{
  BP_OP_COST = 8
};

typedef struct bp_beam bp_beam;
typedef struct bp_move bp_move;

/* Add the steps of MOVE to the builder, and return the new accumulator.  */
typedef bp_reg bp_move_builder (bp_beam *beam, const bp_move *move,
                                bp_reg accumulator);

struct bp_move
{
  bp_move_builder *build;
  unsigned cost;
  /* The set of sources that it reads; see bp_reg_flag.  */
  uint32_t reads;
  /* The rest is for BUILD.  */
  unsigned operation;
  bp_piece piece;
  uint64_t mask;
  unsigned count;
  unsigned variant;
};

typedef struct
{
  /* Of the moves so far, which run later.  */
  unsigned cost;
  const struct bp_line *line;
  /* The move that runs next, or all zeros.  */
  bp_move next;
  /* The sources read by the moves after that.  */
  uint32_t read_later;
  bp_layout layout;
} bp_state;

typedef struct
{
  /* Call bp_beam_continue or bp_beam_finish for each move from STATE.  */
  void (*expand) (bp_beam *beam, const bp_state *state);
  /* Roughly what it costs to build LAYOUT.  */
  unsigned (*estimate) (const bp_beam *beam, const bp_layout *layout);
  /* Offer RESULT, after some finishing touches; null if there are none.  */
  void (*offer) (bp_beam *beam, bp_reg result);
} bp_strategy;

struct bp_beam
{
  bp_builder *builder;
  const bp_machine *machine;
  unsigned width;
  /* What a cycle on the accumulator's path costs.  */
  unsigned cycle;
  /* The strategy's own.  */
  void *data;
};

static inline uint32_t
bp_reg_flag (bp_reg reg)
{
  return UINT32_C (1) << (reg & 31);
}

void bp_beam_run (bp_builder *builder, const bp_strategy *strategy,
                  const bp_layout *goal, void *data);
/* From the state being expanded, MOVE leads to BEFORE.  */
void bp_beam_continue (bp_beam *beam, const bp_move *move,
                       const bp_layout *before);
/* The same, where it needs only the bits KEEP, from RIGHT bits further
   right.  */
void bp_beam_keep (bp_beam *beam, const bp_move *move, uint64_t keep,
                   unsigned right);
/* MOVE builds all of the state being expanded.  */
void bp_beam_finish (bp_beam *beam, const bp_move *move);

/* How a target has pext and pdep.  */
typedef struct
{
  /* Fewer fields are left to other moves.  */
  unsigned min_runs;
  /* What one of them costs, and what its MASK adds unless that is null.  */
  unsigned cost;
  unsigned (*mask_cost) (const bp_beam *beam, uint64_t mask);
  /* Of the OR that joins the result to the accumulator.  */
  unsigned or_cost;
} bp_gathering;

/* acc -> acc | pdep (pext (source, m1), m2), for the fields of the source of
   piece N that keep their order.  It is tried once for each source.  */
void bp_beam_try_ordered (bp_beam *beam, unsigned n, bp_gathering how);

#endif
