/* A beam search for code that builds a layout in an accumulator.

   It runs backwards.  A move is a guess at the last few instructions, and
   leads to the layout that the accumulator needs before them.  Inserting a
   field, say, frees the bits under it, and then an earlier and wider insert
   may paint over them.  A move that needs no accumulator ends the line.
   Targets supply the moves; the best lines are built and offered to the
   contest.  */

#ifndef BITPERM_SEARCH_H
#define BITPERM_SEARCH_H

#include "core/contest.h"
#include "core/layout.h"

/* The search's estimate of a simple instruction.  */
enum
{
  BP_OP_COST = 8
};

typedef struct bp_search bp_search;
typedef struct bp_move bp_move;

/* Add the steps of MOVE to the contest, and return the new accumulator.  */
typedef bp_reg bp_builder (bp_search *search, const bp_move *move,
                           bp_reg accumulator);

struct bp_move
{
  bp_builder *build;
  unsigned cost;
  /* It overwrites the accumulator.  */
  bool tied;
  /* The set of sources that it reads; see bp_reg_flag.  */
  uint32_t reads;
  /* The rest is for the builder.  */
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
  /* The builder of the move that runs next, or null.  */
  bp_builder *next;
  /* The sources read by that move, and by those after it.  */
  uint32_t read_next, read_later;
  /* They are all tied, so the accumulator is the result's register.  */
  bool pinned;
  bp_layout layout;
} bp_state;

typedef struct
{
  /* Call bp_search_continue or bp_search_finish for each move from STATE.  */
  void (*expand) (bp_search *search, const bp_state *state);
  /* Roughly what it costs to build LAYOUT.  */
  unsigned (*estimate) (const bp_search *search, const bp_layout *layout);
  /* Offer RESULT to the contest, after any finishing touches.  */
  void (*offer) (bp_search *search, bp_reg result);
} bp_strategy;

struct bp_search
{
  bp_contest *contest;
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

void bp_search_run (bp_contest *contest, const bp_strategy *strategy,
                    const bp_layout *goal, void *data);
/* From the state being expanded, MOVE leads to BEFORE.  */
void bp_search_continue (bp_search *search, const bp_move *move,
                         const bp_layout *before);
/* MOVE builds all of the state being expanded.  */
void bp_search_finish (bp_search *search, const bp_move *move);

#endif
