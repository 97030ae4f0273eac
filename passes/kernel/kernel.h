/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel is new code with the same effects as the old: wide loads, plans
   between registers, and wide stores.  For out[i] = in[15 - i] over 16 bytes
   it is

     n1 = load 16 bytes of "in"
     n2 = the plan for a reversal, on n1
     store n2 to 16 bytes of "out"

   Its values are nodes.  Each node's bits are evaluated when it is made, from
   what it does and not from what a planner hopes, and equal nodes are one.  */

#ifndef BITPERM_KERNEL_KERNEL_H
#define BITPERM_KERNEL_KERNEL_H

#include "core/plan/plan.h"
#include "effects/effects.h"
#include "vector/vector.h"

#include <stdio.h>

enum
{
  BP_KERNEL_BITS = 512,
  /* A turn is mostly sized for registers of at most this width, so that short
     buffers gain too, unless it can be cut short.  */
  BP_TURN_BITS = 256
};

typedef enum
{
  BP_NODE_CONSTANT,
  /* If it is smaller than its vector, its row says what the rest is.  */
  BP_NODE_LOAD,
  BP_NODE_SCALAR,
  /* A word in every lane.  */
  BP_NODE_SPLAT,
  /* Two vectors side by side.  */
  BP_NODE_JOIN,
  /* OP in each lane.  A word is one lane.  A comparison fills its lane, or may
     be negated.  A shift's count may be a word.  */
  BP_NODE_ARITHMETIC,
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
  /* A load's window, or a scalar's term.  For a lookup, the set of the bits in
     a byte that are to be seen as constants, if they are.  */
  unsigned number;
  bp_range range;
  bp_op op;
  /* For a step, whose inputs number this node's; or a constant.  */
  bp_step step;
  bp_mask constant;
  /* Of the node's width, or its lane's.  Its atoms number the inputs.  */
  const bp_bit *goal;

  /* The rest follows from the above.  */
  unsigned id, term;
  /* For a vector that is no plan, step or constant.  */
  const bp_insn *row;
  /* Its operands are first cleared of NaNs, lest it raise a flag.  */
  bool is_quieted;
  const bp_bit *bits;
  /* It differs from one turn of a stream to the next.  */
  bool varies;
  unsigned n_steps;
  const bp_step *steps;
  bp_reg result;
  /* Its cost is a guess, and it has yet to be planned in earnest.  */
  bool is_estimate;
  bp_cost cost;
  /* One number for that, by which to compare.  */
  unsigned weight;
  /* Notes for walks over the nodes.  */
  unsigned visited, chosen;
  struct bp_node *next_in_bucket;
} bp_node;

static inline unsigned
bp_planned_width (const bp_node *node)
{
  return !node->goal                       ? 0
         : node->kind == BP_NODE_LANE_PLAN ? node->lane
                                           : node->width;
}

/* All the nodes that are tried for one kernel.  */
typedef struct
{
  bp_effects *effects;
  /* VECTORS is null if there are none to use.  */
  const bp_machine *words, *vectors;
  /* It is the turn of a loop; or that, or a block within one.  */
  bool is_stream, is_in_loop;
  /* What is stored will be loaded as a vector, which would stall on words.  */
  bool fills_vector;
  /* No longer kernel would be used.  */
  unsigned most_ops;
  /* If not null, receives each kernel that is tried.  */
  FILE *dump;
  unsigned n_nodes, walks;
  bp_node *node[4096], *bucket[1021];
  /* A node with a goal of each hash.  */
  const bp_node *twin[509];
} bp_pool;

/* The node that equals WANTED, of which only the first fields count.  Null if
   an input is null, if the machine cannot do it, or if the pool is full.  */
bp_node *bp_add_node (bp_pool *pool, const bp_node *wanted);

/* Whether the machine can load or store RANGE of window NUMBER at once.  */
static inline bool
bp_can_access (const bp_pool *pool, unsigned number, bp_range range)
{
  return range.end - range.first <= 8
         || bp_is_aligned (pool->effects, number, range,
                           pool->vectors->least_alignment);
}

/* One thing that a kernel does: it computes NODE or, if RANGE is not empty,
   stores there the bytes of NODE from OFFSET up.  */
typedef struct
{
  bp_node *node;
  unsigned window;
  bp_range range;
  unsigned offset;
  /* Bit N is set if byte N of the range is left out.  */
  uint64_t gaps;
  /* It covers a byte that the code may not touch, which may be of any type. */
  bool covers_others;
} bp_operation;

static inline bool
bp_is_store (const bp_operation *operation)
{
  return operation->range.first != operation->range.end;
}

static inline bool
bp_stores_at (const bp_operation *operation, int position)
{
  return position >= operation->range.first && position < operation->range.end
         && !(operation->gaps >> (position - operation->range.first) & 1);
}

/* It stands alone: its parameters are a pointer for each window that it loads
   or stores, and its scalar nodes.  */
typedef struct
{
  /* What it is planned for.  VECTORS may be null.  */
  const bp_machine *words, *vectors;
  /* Its nodes' numbers are below N_NODES.  */
  unsigned n_nodes, n_operations, n_results;
  bp_operation operation[4 * BP_MAX_KERNEL_OPS];
  /* One for each result of the effects.  */
  bp_node *result[BP_MAX_RESULTS];
  /* For a stream, that of one turn.  */
  bp_cost cost;
  unsigned weight, n_accesses, vector_bits;
  /* It does more than copy, or compute in lanes that stay where they are.  */
  bool moves;
} bp_kernel;

/* plans.c */

/* Give NODE, which has a goal, its steps and their cost, or an estimate.  */
bool bp_find_steps (bp_pool *pool, bp_node *node, unsigned goal_hash);

/* Replace any estimate for NODE by a plan.  Fails if there is none.  */
bool bp_settle_estimate (const bp_pool *pool, bp_node *node);

/* rows.c */

/* Whether each input is as wide as NODE takes it to be.  */
bool bp_has_fitting_inputs (const bp_node *node);

/* Give NODE its row, if it is of a kind that has one.  Fails if the machine
   cannot do it.  Any plan for it has been found.  */
bool bp_choose_row (const bp_pool *pool, bp_node *node);

/* Each of these is the cheapest row, or null.  The first is for OP on lanes of
   LANE bits, and IS_UNIFORM says that all have one count.  The others move
   BITS between memory and a vector of WIDTH bits, from its lane number
   LANE.  */
const bp_insn *bp_find_operation (const bp_machine *vectors, bp_op op,
                                  unsigned lane, bool is_uniform);
const bp_insn *bp_find_load (const bp_machine *vectors, unsigned width,
                             unsigned bits);
const bp_insn *bp_find_store (const bp_machine *vectors, unsigned width,
                              unsigned bits, unsigned lane);

/* The same for a shift by a count in a word.  Bytes can then be
   shifted in pairs, and masked.  */
const bp_insn *bp_find_shift_by_word (const bp_machine *vectors, bp_op op,
                                      unsigned lane);

/* Whether a lookup counts from the top of its table.  */
bool bp_reverses_table (const bp_machine *vectors);

/* Whether one instruction can take any byte of a register to any other.  */
bool bp_crosses_freely (const bp_machine *vectors);

/* Whether NODE, which compares, fills the lanes for which that fails.  */
bool bp_is_negated (const bp_node *node);

/* Whether the load NODE fills its vector with more of the same, and not with
   zeros.  */
static inline bool
bp_repeats (const bp_node *node)
{
  return node->row && node->row->take == bp_take_repeated;
}

/* prices.c */

/* The price of a load or a store, as KIND says, with the arguments of
   bp_find_store.  One of 64 bits or fewer is of a word.  */
bp_price bp_price_access (const bp_machine *vectors, bp_class kind,
                          unsigned width, unsigned bits, unsigned lane);

/* Fill in the cost and weight of NODE, which is legal.  */
void bp_price_node (const bp_pool *pool, bp_node *node);

/* The PRICE of KERNEL, as it compares with those of other widths.  At 512
   bits, Intel's cores have two vector ports of their three, but load and
   permute as often.  Zen 4 does worse than that, and Zen 5 better.  */
static inline unsigned
bp_for_width (const bp_kernel *kernel, unsigned price)
{
  return kernel->vector_bits > 256 ? price + price / 3 : price;
}

/* Fill in all that follows the operations and results of KERNEL.  */
void bp_price_kernel (const bp_pool *pool, bp_kernel *kernel);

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

/* The checker: how KERNEL fails to do EFFECTS, if it does.  */
bp_breach bp_check_kernel (const bp_effects *effects, const bp_kernel *kernel);

/* Fill in what KERNEL, which has passed, needs in order to stand alone.  */
void bp_detach_kernel (const bp_pool *pool, bp_kernel *kernel);

/* Whether STORE may change what LOAD reads.  */
bool bp_may_disturb (const bp_effects *effects, const bp_operation *store,
                     const bp_node *load);

/* cuts.c */

/* Whether each of the PERIODS of EFFECTS has its own bytes in each window that
   moves, and those rise from one period to the next.  */
bool bp_has_own_bytes (const bp_effects *effects, unsigned periods);

/* Whether KERNEL, a turn of PERIODS, can do just the first of them if its
   accesses stop at the last byte of those.  One period has its own bytes.  */
bool bp_can_cut (const bp_effects *effects, const bp_kernel *kernel,
                 unsigned periods);

/* That limit is this position of WINDOW, plus its step for each period.  */
static inline int
bp_limit_of_none (const bp_window *window, unsigned periods)
{
  return window->reach.end - (int)(periods * window->address.step);
}

/* dump.c */

void bp_dump_kernel (FILE *file, const bp_pool *pool, const bp_kernel *kernel);

/* tiles.c */

/* Find the cheapest KERNEL for the pool's effects, with vectors of at most
   WIDTH bits, and check it.  */
bool bp_plan_kernel (bp_pool *pool, unsigned width, bp_kernel *kernel);

/* How many times a stream's fast loop should do EFFECTS, which took OLD_OPS,
   in one turn, for registers of WIDTH bits.  0 if once is too much.  */
unsigned bp_periods_per_turn (const bp_effects *effects, unsigned old_ops,
                              unsigned width);

#endif
