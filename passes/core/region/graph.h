/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The flow of values through a straight run of insns.

   Every definition of a register is a new value, numbered in order of
   execution.  A statement is a value whose expression is known; any other is
   an input.  A value escapes if anything but a statement reads it.  */

#ifndef BITPERM_REGION_GRAPH_H
#define BITPERM_REGION_GRAPH_H

#include "core/plan/cost.h"

#include <limits.h>

/* The position of whatever follows the graph.  */
#define BP_AFTER_GRAPH UINT_MAX

/* Atoms have room to number this many values, with plenty to spare.  */
enum
{
  BP_MAX_VALUES = 1 << 20,
  /* Lighter values wait for the RTL pass.  A select weighs this much alone. */
  BP_EARLY_WEIGHT = 10
};

typedef struct bp_use
{
  struct bp_value *user;
  const struct bp_use *earlier;
} bp_use;

/* Notes that the search for regions keeps on a value.  */
typedef struct
{
  /* The growth for which the next five hold.  */
  unsigned growth;
  bool is_member, dies;
  unsigned dying_users;
  bp_reg in_trace;
  const bp_bit *bits;
  /* The region in which it must be a source.  */
  unsigned cut_in;
  unsigned evaluations;
  /* The size of the last region around it that was planned in vain.  */
  unsigned planned_within;
} bp_marks;

typedef struct bp_value
{
  unsigned id, width;
  /* Positions number insns from 1; 0 is before the graph.  */
  unsigned position;
  /* Where its register or memory is next written.  */
  unsigned overwritten_at;
  /* The last position at which it escapes, or 0.  */
  unsigned escapes_at;
  bp_storage storage;
  /* The hard registers from which and to which it is copied.  */
  int arrives_in, leaves_in;
  bp_mask known_zeros, known_ones, demanded;

  const bp_expr *expr;
  /* What the statement costs, once that is known.  */
  bp_price price;
  bool is_priced;
  /* No plan can produce it: it is only a step within some other statement.  */
  bool is_internal;
  bool is_float, is_in_loop, is_argument;
  /* It is in a loop that makes no call.  */
  bool is_in_quiet_loop;
  /* Other statements need its constant too, so that is as good as hoisted.  */
  bool shares_constant;
  /* Values that feed one another round a loop have the same number, not 0.  */
  unsigned recurrence;
  /* It is a select that GIMPLE spells with a branch.  */
  bool is_branch;
  /* If not 0, it stands for each of this many lanes of a vector.  */
  unsigned lanes;
  /* Roughly how many statements that move bits lead to it; see
     BP_EARLY_WEIGHT.  */
  unsigned weight;
  /* Enough of it moves bits to be worth seeing through.  */
  bool is_transparent;
  /* Some of its bits are opaque even so.  */
  bool has_opaque_bits;
  unsigned n_operands;
  struct bp_value *operand[BP_ACTION_INPUTS];
  /* The list, latest first, may hold users that have since been retired.  */
  unsigned n_users;
  const bp_use *uses;
  bp_marks marks;
} bp_value;

/* All zeros is an empty graph.  */
typedef struct
{
  bp_arena arena;
  unsigned n_values, capacity;
  bp_value **value;
  /* Counters for bp_marks.  */
  unsigned growths, regions;
  /* It is of GIMPLE words, whose prices are only estimates.  */
  bool is_early;
  /* A double word has its high half in the lower-numbered register.  */
  bool words_big_endian;
  /* Prices statements, if the target cannot from their expressions.  */
  struct
  {
    bp_price (*price) (void *context, const bp_machine *machine,
                       const bp_value *value);
    void *context;
  } pricer;
} bp_graph;

void bp_graph_clear (bp_graph *graph);
bp_value *bp_graph_add_input (bp_graph *graph, unsigned width,
                              unsigned position);
bp_value *bp_graph_add_statement (bp_graph *graph, const bp_expr *expr,
                                  unsigned position);
/* The same, without its known and demanded bits, which take time.  */
bp_value *bp_graph_link_statement (bp_graph *graph, const bp_expr *expr,
                                   unsigned position);
/* Something at POSITION reads the WIDTH bits of VALUE from OFFSET up.  */
void bp_value_escape (bp_value *value, unsigned position, unsigned offset,
                      unsigned width);
/* The statement VALUE is deleted or replaced, and so no longer uses
   anything.  */
void bp_value_retire (bp_value *value);
/* Whether VALUE adds two operands that never have a one in the same place.  */
bool bp_is_disjoint_sum (const bp_graph *graph, const bp_value *value);

/* The marks of VALUE, cleared if they are from an earlier growth.  */
bp_marks *bp_marks_of (const bp_graph *graph, bp_value *value);
/* Begin a growth.  To the COUNT values of LIST, which die, add each that only
   dying statements read and that MAY_DIE accepts.  Returns the new count.  */
unsigned bp_find_dying (bp_graph *graph, bp_value **list, unsigned count,
                        bool (*may_die) (const void *context, bp_value *value,
                                         unsigned count),
                        const void *context);
/* Into order of execution.  */
void bp_sort_values (bp_value **list, unsigned count);

/* The map of VALUE as a source, with its known bits.  */
void bp_value_map (const bp_value *value, bp_map *map);

#endif
