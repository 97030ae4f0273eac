/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Plans for rotates and funnel shifts, with the count as an input.  */

#ifndef BITPERM_ROTATE_RECIPES_H
#define BITPERM_ROTATE_RECIPES_H

#include "core/plan/builder.h"

typedef struct
{
  bp_builder *builder;
  const bp_machine *machine;
  unsigned width;
  bool left;
  /* The words of both operands, from the lowest of the low one up.  */
  bp_reg word[4];
  bp_reg count;
  /* Cut the count down to the width first.  */
  bool masks;
} bp_funnel_operands;

/* A recipe need not be right for every count: it is used only where it is.  */
typedef struct
{
  const char *name;
  bp_reg (*add) (const bp_funnel_operands *turn);
  /* It is worth trying when one bit of the result is wanted.  */
  bool suits_one_bit;
} bp_recipe;

/* The list ends with a null entry.  */
extern const bp_recipe bp_recipes[];

/* Word WHICH of a double word, by RECIPE for each word, or else with no
   selects if that has no function.  */
bp_reg bp_funnel_double_word (const bp_funnel_operands *turn,
                              const bp_recipe *recipe, unsigned which);

/* A machine whose instructions are GIMPLE's operations on each of LANES lanes
   of VECTORS, or on a scalar if there are none.  */
bp_machine bp_lane_machine (const bp_machine *vectors, unsigned lanes,
                            unsigned lane);
/* Make STEP the instruction that does OP, which GIMPLE lacks, in the lanes of
   such a MACHINE.  */
bool bp_find_lane_step (const bp_machine *machine, bp_op op, bp_step *step);

#endif
