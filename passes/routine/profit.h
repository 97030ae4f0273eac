/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a routine is worth having in place of the code for its transfer.  */

#ifndef BITPERM_ROUTINE_PROFIT_H
#define BITPERM_ROUTINE_PROFIT_H

#include "core/util/reason.h"
#include "routine/routine.h"

/* What the old code runs, less all that only counts or addresses.  */
typedef struct
{
  /* The rest are among these.  */
  unsigned ops;
  unsigned arithmetic, shifts, accesses, stores, lookups, shuffles;
} bp_old_code;

typedef enum
{
  BP_NO_STALL,
  /* Narrow stores have only just filled what the routine loads.  */
  BP_STALL,
  /* They may have, in a loop that waits for the routine's own stores in turn.
   */
  BP_CARRIED_STALL
} bp_stall;

typedef enum
{
  BP_STORES_ANYWHERE,
  /* Only to local variables, so something is about to wait for them.  */
  BP_STORES_LOCALLY,
  /* Only to those that GCC could keep in registers.  */
  BP_STORES_PRIVATELY
} bp_privacy;

/* What a rewrite changes beside the work itself.  */
typedef struct
{
  /* Instructions that the old code spends on its loops.  */
  unsigned overhead;
  /* Tests that each run of the routine has to pass.  */
  unsigned n_guards;
  /* The old code, or one turn of a stream, has no loop.  */
  bool is_straight;
  bp_stall stall;
  bp_privacy privacy;
} bp_setting;

static inline bool
bp_mostly_moves (const bp_old_code *old)
{
  return 3 * old->arithmetic <= old->ops;
}

/* A quick test before planning, for registers of WIDTH bits, whose stores may
 * have MASKS.  */
bp_reason bp_may_pay (const bp_transfer *transfer, const bp_old_code *old,
                      unsigned width, bool masks);

/* One turn of a loop, and the bytes that it stores.  */
typedef struct
{
  bp_cost cost;
  unsigned stored;
} bp_turn;

/* Whether a FAST loop is worth having in front of the OLD, which GCC has
 * vectorised.  */
bp_reason bp_judge_turns (const bp_machine *machine, bp_turn old,
                          bp_turn fast);

/* No routine with more instructions would pay.  */
unsigned bp_most_ops (const bp_old_code *old, bp_setting setting);

/* Whether ROUTINE is in words, and has its general registers wiped.  */
bool bp_wipes_words (const bp_pool *pool, const bp_routine *routine);

bp_reason bp_judge_routine (const bp_pool *pool, const bp_routine *routine,
                            const bp_old_code *given, bp_setting setting);

#endif
