/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The search for a node that meets a goal.

   A goal is a map of one register.  Its atoms may be of any term, and each
   strategy brings it nearer to one that the planners for registers can meet.
   To unpack nibbles into bytes, the goal

     [m0[3:0] m0[7:4] m1[3:0] ...]

   becomes, by bp_by_layers, the OR of two masked shifts of [m0 m0 m1 m1 ...].
   bp_by_loads makes that a shuffle of a load, which bp_by_plan solves.  */

#ifndef BITPERM_KERNEL_SEARCH_H
#define BITPERM_KERNEL_SEARCH_H

#include "core/map/word.h"
#include "kernel/kernel.h"

typedef struct bp_search bp_search;

/* Returns null if it does not suit GOAL, or fails.  */
typedef bp_node *bp_strategy (bp_search *search, const bp_map *goal);

struct bp_search
{
  bp_pool *pool;
  bp_terms *terms;
  /* Tries each strategy that may suit, and takes the cheapest.  */
  bp_strategy *meet;
  /* The widest vectors to use.  */
  unsigned vector_bits;
  /* Work for other goals is preferred to what is cheapest for one alone.  */
  bool shares;
  /* Whether that has changed, or would have changed, any choice.  */
  bool could_share;
  /* A word has been gathered from a vector.  */
  bool has_gathered;
  /* Fields have been given a lane each, to be packed from there.  */
  bool has_unpacked;
  /* The most instructions that the current tile may add, and whether any
     node for it has been dropped for taking more.  */
  unsigned most_ops;
  bool was_too_long;
  /* The mark of the nodes that the kernel has already.  */
  unsigned attempt;
  /* For the goals within the current one: how deep it is, and whether their
     segments, or their bits within bytes, are to be left as they are.  */
  unsigned depth;
  bool keeps_segments, keeps_sources;
  unsigned work;
  struct
  {
    uint64_t hash;
    bp_node *node;
  } memo[1024];
  /* The strategy that did best for a goal of each shape.  */
  struct
  {
    uint64_t shape;
    bp_strategy *strategy;
  } precedent[256];
};

/* goals.c */

/* The node that the atom BIT reads, or null.  */
bp_node *bp_node_of (const bp_search *search, bp_bit bit);

/* BIT without any node: what that holds there.  */
bp_bit bp_resolve (const bp_search *search, bp_bit bit);
bool bp_node_meets (const bp_search *search, const bp_node *node,
                    const bp_map *goal);
bool bp_goal_has (const bp_search *search, const bp_map *goal,
                  bp_term_kind kind);
bool bp_moves_bytes (const bp_map *goal);
/* Whether it cares only about the top bit of each byte.  */
bool bp_wants_only_signs (const bp_map *goal);

/* The bit 0 of the byte that holds ATOM.  */
static inline bp_bit
bp_byte_holding (bp_bit atom)
{
  return atom & ~(8U * BP_NEXT_ATOM - 1);
}

/* Have GOAL take the byte BYTE at byte AT.  */
void bp_take_byte (bp_map *goal, unsigned at, bp_bit byte);

/* The nodes that the bits of GOAL from FIRST to END read; stops at MOST.  */
unsigned bp_list_nodes (const bp_search *search, const bp_map *goal,
                        unsigned first, unsigned end, bp_node **nodes,
                        unsigned most);

/* Whether bit B follows bit A in some value.  */
bool bp_continues (const bp_search *search, bp_bit a, bp_bit b);

/* NODE, which may be null, if the current tile can afford it.  */
bp_node *bp_unless_too_long (bp_search *search, bp_node *node);

/* Of A and B, either of which may be null, the one that adds less.  */
bp_node *bp_cheaper_node (bp_search *search, bp_node *a, bp_node *b);

bp_node *bp_constant_node (bp_search *search, unsigned width,
                           const bp_mask *value);
bp_node *bp_arithmetic_node (bp_search *search, bp_op op, unsigned lane,
                             bp_node *a, bp_node *b);
/* OP of X and the constant VALUE.  */
bp_node *bp_apply_constant (bp_search *search, bp_op op, unsigned lane,
                            bp_node *x, const bp_mask *value);

/* X with zeros for all but the bits KEPT.  */
bp_node *bp_keep_bits (bp_search *search, bp_node *x, const bp_mask *kept);

/* ROW, which may be null, on A and B, or on A and CONSTANT.  */
bp_node *bp_step_node (bp_search *search, const bp_insn *row, bp_node *a,
                       bp_node *b, const bp_mask *constant);

/* A node of KIND for a GOAL that reads only nodes.  For BP_NODE_LANE_PLAN that
   is the goal of each lane.  */
bp_node *bp_plan_node (bp_search *search, bp_node_kind kind,
                       const bp_map *goal);

/* The OR of SUM, which is null at first, and of X with only the bits OWN of
   those that GOAL cares about.  Null if X is.  */
bp_node *bp_add_layer (bp_search *search, const bp_map *goal, bp_node *sum,
                       bp_node *x, const bp_mask *own);

/* fetch.c */

/* Make FETCHED a GOAL that reads nodes in place of memory and scalars.  With
   IS_LINEAR, its loads fill a register, whichever segment needs their
   bytes.  */
bool bp_fetch (bp_search *search, const bp_map *goal, bool is_linear,
               bp_map *fetched);
bp_strategy bp_by_loads;

/* lanes.c */
bp_strategy bp_by_gates, bp_by_arithmetic, bp_by_inversion;

/* regroup.c */
bp_strategy bp_by_plan, bp_by_zipping, bp_by_narrowing, bp_by_dealing;

/* fields.c */
bp_strategy bp_by_layers, bp_by_bit_tests, bp_by_sign_shift;

/* packing.c */
bp_strategy bp_by_unpacking, bp_by_shifting_first, bp_by_pair_sums,
    bp_by_common_lane;

/* signs.c */
bp_strategy bp_by_signs;

/* spread.c */
bp_strategy bp_by_spreading;

/* search.c */
bp_strategy bp_meet;

#endif
