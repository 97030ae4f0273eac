/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a kernel is worth having in place of the code for its effects.  */

#ifndef BITPERM_KERNEL_PROFIT_H
#define BITPERM_KERNEL_PROFIT_H

#include "core/region/profit.h"
#include "kernel/kernel.h"

/* What the old code runs on its data.  Work on counters and addresses is left
   out, since GCC removes most of it.  */
typedef struct
{
  /* All but its loads and stores.  */
  bp_cost work;
  unsigned loads, stores;
  /* Statements of some kinds.  */
  unsigned arithmetic, shifts, lookups, shuffles;
} bp_old_code;

static inline unsigned
bp_old_ops (const bp_old_code *old)
{
  return old->work.ops + old->loads + old->stores;
}

typedef enum
{
  BP_NO_STALL,
  /* Narrow stores have only just filled what the kernel loads.  */
  BP_STALL,
  /* They may have, in a loop that waits for the kernel's own stores in
     turn.  */
  BP_CARRIED_STALL
} bp_stall;

/* How far what the code stores may go.  */
typedef enum
{
  BP_ESCAPES,
  /* Only to local variables, so something is about to wait for them.  */
  BP_STAYS_IN_FRAME,
  /* Only to those that GCC could keep in registers.  */
  BP_STAYS_IN_REGISTERS
} bp_escape;

/* What a rewrite changes beside the work itself.  */
typedef struct
{
  /* Instructions that the old code spends on its loops.  */
  unsigned overhead;
  /* Tests that each run of the kernel has to pass.  */
  unsigned n_guards;
  /* The old code, or one turn of a stream, has no loop.  */
  bool is_straight;
  bp_stall stall;
  bp_escape escape;
  /* It is a block, and will be priced again after GCC's vectorisers.  */
  bool competes;
  /* It is in a function of its own.  */
  bool is_called;
} bp_context;

/* Code that computes more is not traced further.  */
static inline bool
bp_mostly_moves (const bp_old_code *old)
{
  return 3 * old->arithmetic <= bp_old_ops (old);
}

/* Why no kernel for MACHINE's registers of WIDTH bits could beat OLD, if that
   can be seen without planning one.  */
bp_reason bp_may_pay (const bp_effects *effects, const bp_old_code *old,
                      const bp_machine *vectors, unsigned width);

/* No kernel with more instructions is looked for.  */
unsigned bp_most_ops (const bp_old_code *old, bp_context around);

/* The cost of OLD as it stands.  */
bp_cost bp_old_cost (const bp_machine *machine, const bp_old_code *old);

bp_reason bp_judge_kernel (const bp_pool *pool, const bp_kernel *kernel,
                           const bp_old_code *given, bp_context around);

/* One run of KERNEL, with its guards and its wipes.  */
bp_cost bp_whole_cost (const bp_pool *pool, const bp_kernel *kernel,
                       unsigned n_guards);

typedef struct
{
  bp_cost cost;
  double runs;
  /* Those of its instructions that compute in scalar GIMPLE, which GCC has yet
     to combine.  */
  unsigned loose_ops;
} bp_weighted_cost;

/* One way to do some work: its pieces, and how often each runs.  */
typedef struct
{
  const bp_weighted_cost *part;
  unsigned count;
} bp_course;

typedef enum
{
  BP_OF_NESTS,
  BP_OF_FIXED_WORK,
  BP_OF_OPEN_LOOPS
} bp_choice_kind;

/* The proposal of FAST in place of OLD, which is as GCC's vectorisers have
   left it.  Only the ratio of its costs means anything.  */
bp_proposal bp_weigh (bp_course old, bp_course fast, bp_choice_kind kind);

/* A kernel for a later CPU, which has to be called.  */
typedef struct
{
  bp_weighted_cost kernel;
  /* It is a loop; and one whose count is not known.  */
  bool is_stream, is_open;
  /* What a turn's worth of elements costs more if they are left over for its
     tail.  */
  bp_cost tail;
} bp_variant;

/* Whether VARIANT beats OLD, and from how many TURNS it pays for its call.  */
bp_reason bp_judge_variant (const bp_machine *machine, bp_course old,
                            const bp_variant *variant, unsigned *turns);

/* Whether a kernel that takes the time HIGHER is worth having beside one for
 * the level below, which takes LOWER.  */
bool bp_is_worth_a_level (unsigned lower, unsigned higher);

/* Add the wait of a wide load for narrower stores.  */
void bp_charge_stall (const bp_machine *machine, bp_cost *cost);

/* Whether KERNEL loads words, and has its general registers wiped.  */
bool bp_wipes_words (const bp_pool *pool, const bp_kernel *kernel);

/* The fewest periods for which a turn of KERNEL that is cut short beats the
   OLD loop, or 0 if it is not worth having.  Both do PERIODS.  */
unsigned bp_least_cut (const bp_pool *pool, const bp_kernel *kernel,
                       const bp_old_code *old, unsigned periods);

#endif
