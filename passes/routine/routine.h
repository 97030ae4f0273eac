/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A routine is the code that replaces a transfer: wide loads, plans between
   registers, and wide stores.  For out[i] = in[15 - i] over 16 bytes it is

     n1 = load 16 bytes of "in"
     n2 = the plan for a reversal, on n1
     store n2 to 16 bytes of "out"

   Its values are nodes.  Each node's bits are evaluated when it is made, from
   what it does and not from what a planner hopes, and equal nodes are one.  */

#ifndef BITPERM_ROUTINE_ROUTINE_H
#define BITPERM_ROUTINE_ROUTINE_H

#include "core/plan/plan.h"
#include "memory/transfer.h"

#include <stdio.h>

enum
{
  /* Wider registers slow some CPUs down, and need longer buffers to pay.  */
  BP_ROUTINE_BITS = 256
};

typedef enum
{
  BP_NODE_CONSTANT,
  /* If it is smaller than its vector, the rest is zeros, or with REPEATS is
     more of the same.  */
  BP_NODE_LOAD,
  BP_NODE_SCALAR,
  /* A word in every lane.  */
  BP_NODE_SPLAT,
  /* Two vectors side by side.  */
  BP_NODE_JOIN,
  /* HOW in each lane.  A word is one lane.  A comparison fills its lane, and
     BP_DIFFERS fills it where the operands are equal.  A shift's count may be
     a word.  */
  BP_NODE_OPERATION,
  /* One instruction, which may rely on what is known of its inputs.  */
  BP_NODE_STEP,
  /* A plan for GOAL: in vectors, on each lane by the portable target, or in a
     word.  The last is left as shifts and masks for later passes.  */
  BP_NODE_VECTOR_PLAN,
  BP_NODE_LANE_PLAN,
  BP_NODE_WORD_PLAN
} bp_node_kind;

typedef struct bp_node
{
  bp_node_kind kind;
  /* A node of more than 64 bits is a vector.  */
  unsigned width, lane;
  unsigned n_inputs;
  struct bp_node *input[BP_MAX_SOURCES];
  /* A load's window, or a scalar's origin.  */
  unsigned number;
  bp_range range;
  bool repeats;
  bp_operator how;
  /* For a step, whose inputs number this node's; or a constant.  */
  bp_step step;
  bp_mask constant;
  /* Of the node's width, or its lane's.  Its atoms number the inputs.  */
  const bp_bit *goal;

  /* The rest follows from the above.  */
  unsigned id, origin;
  const bp_bit *bits;
  /* It differs from one turn of a stream to the next.  */
  bool varies;
  unsigned n_steps;
  const bp_step *steps;
  bp_reg result;
  bp_cost cost;
  /* One number for that, by which to compare.  */
  unsigned weight;
  /* Notes for walks over the nodes.  */
  unsigned visited, chosen;
  struct bp_node *next_in_bucket;
} bp_node;

/* All the nodes that are tried for a transfer.  */
typedef struct
{
  bp_transfer *transfer;
  /* VECTORS is null if there are none to use.  */
  const bp_machine *words, *vectors;
  bool is_stream;
  /* What is stored will be loaded as a vector, which would stall on words.  */
  bool fills_vector;
  /* No longer routine would be used.  */
  unsigned most_ops;
  /* If not null, receives each routine that is tried.  */
  FILE *dump;
  unsigned n_nodes, walks;
  bp_node *node[4096], *bucket[256];
} bp_pool;

/* The node that equals WANTED, of which only the first fields count.  Null if
   an input is null, if the machine cannot do it, or if the pool is full.  */
bp_node *bp_add_node (bp_pool *pool, const bp_node *wanted);

/* Whether the machine can load or store RANGE of window NUMBER at once.  */
static inline bool
bp_can_access (const bp_pool *pool, unsigned number, bp_range range)
{
  return range.end - range.first <= 8
         || bp_is_aligned (pool->transfer, number, range,
                           pool->vectors->least_alignment);
}

/* One thing that a routine does: it computes NODE or, if RANGE is not empty,
   stores there the bytes of NODE from OFFSET up.  */
typedef struct
{
  bp_node *node;
  unsigned window;
  bp_range range;
  unsigned offset;
  /* Bit N is set if byte N of the range is left out.  */
  uint32_t gaps;
} bp_act;

static inline bool
bp_is_store (const bp_act *act)
{
  return act->range.first != act->range.end;
}

static inline bool
bp_stores_at (const bp_act *act, int position)
{
  return position >= act->range.first && position < act->range.end
         && !(act->gaps >> (position - act->range.first) & 1);
}

typedef struct
{
  unsigned n_acts;
  bp_act act[4 * BP_MAX_ROUTINE_OPS];
  /* For each of the transfer's.  */
  bp_node *result[BP_MAX_RESULTS];
  /* For a stream, that of one turn.  */
  bp_cost cost;
  unsigned weight, n_accesses, vector_bits;
  /* It does more than copy, or compute in lanes that stay where they are.  */
  bool moves;
} bp_routine;

/* legality.c */

/* Whether each input is as wide as NODE takes it to be.  */
bool bp_has_fitting_inputs (const bp_node *node);

/* Whether the machine can do NODE, whose plan has been found if it has one. */
bool bp_is_legal (const bp_pool *pool, const bp_node *node);

/* Whether COUNTS is the same in each lane of LANE bits.  */
bool bp_is_uniform (const bp_node *counts, unsigned lane);

/* Whether there is an instruction for HOW on lanes of LANE bits.  */
bool bp_has_operation (const bp_machine *vectors, bp_operator how,
                       unsigned lane, bool is_uniform);

/* The same where a word holds the count of a shift.  Bytes can then be shifted
   in pairs, and masked.  */
bool bp_has_shift_by_word (const bp_machine *vectors, bp_operator how,
                           unsigned lane);

/* The row that looks up its second input in its first, or null.  */
const bp_insn *bp_find_lookup (const bp_machine *vectors, bool *is_reversed);

/* prices.c */

/* Add to COST a load or a store: of one of VECTORS, unless that is null.  */
void bp_charge_access (const bp_machine *words, const bp_machine *vectors,
                       bp_cost *cost, bp_class kind);
void bp_charge_price (const bp_machine *machine, bp_cost *cost,
                      bp_price price);

/* Fill in the cost and weight of NODE, which is legal.  */
void bp_price_node (const bp_pool *pool, bp_node *node);

/* Fill in all that follows the acts and results of ROUTINE.  */
void bp_price_routine (const bp_pool *pool, bp_routine *routine);

/* check.c */

typedef enum
{
  BP_NO_BREACH,
  /* A byte or a result ends with the wrong bits.  */
  BP_WRONG_VALUE,
  /* It stores to a byte that the code does not.  */
  BP_STRAY_STORE,
  /* It loads from beyond the bytes that the code surely touches.  */
  BP_STRAY_LOAD,
  /* It may read a byte after storing to it, or two of its stores may clash. */
  BP_WRONG_ORDER
} bp_breach;

/* The checker: how ROUTINE fails to do TRANSFER, if it does.  */
bp_breach bp_check_routine (const bp_transfer *transfer,
                            const bp_routine *routine);

/* Whether STORE may change what LOAD reads.  */
bool bp_may_disturb (const bp_transfer *transfer, const bp_act *store,
                     const bp_node *load);

/* dump.c */

void bp_dump_routine (FILE *file, const bp_pool *pool,
                      const bp_routine *routine);

/* tiles.c */

/* Find the cheapest ROUTINE for the pool's transfer, with vectors of at most
   WIDTH bits, and check it.  */
bool bp_plan_routine (bp_pool *pool, unsigned width, bp_routine *routine);

/* How many times a stream's fast loop should do TRANSFER, which took OLD_OPS,
   in one turn, for registers of WIDTH bits.  0 if once is too much.  */
unsigned bp_periods_per_turn (const bp_transfer *transfer, unsigned old_ops,
                              unsigned width);

#endif
