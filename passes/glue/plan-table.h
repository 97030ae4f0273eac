/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plans that are on their way from GIMPLE to RTL, each as a builtin.  */

#ifndef BITPERM_GLUE_PLAN_TABLE_H
#define BITPERM_GLUE_PLAN_TABLE_H

#include "glue/glue.h"

namespace bitperm
{

struct stored_plan
{
  bp_machine machine, vectors;
  unsigned n_steps;
  bp_step *steps;
  /* The result, and its upper word or BP_NO_REG.  */
  bp_reg low, high;
};

tree declare_plan_builtin (const stored_plan &plan, tree result_type,
                           const vec<tree> &arguments);
const stored_plan &plan_of (const_tree builtin);
bool is_plan_builtin (const_tree function);
/* For a bp_scope whose context is an array of MAPS.  */
void lookup_register (const void *maps, unsigned reg, bp_map *map);
/* What the builtin CALL gives for ARGUMENTS.  */
void evaluate_plan_builtin (const gcall *call, const vec<bp_map> &arguments,
                            bp_map *result);

} // namespace bitperm

#endif
