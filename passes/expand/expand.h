/* Carrying plans from GIMPLE to RTL.  */

#ifndef BITPERM_EXPAND_H
#define BITPERM_EXPAND_H

#include "plugin.h"

namespace bitperm
{

/* vector-step.cc */
/* Emit STEP, whose inputs index REGS, and return its result, or null.  */
rtx emit_vector_step (const bp_machine *machine, const bp_step *step,
                      const rtx *regs);

/* Emit the first that this GCC has of the patterns FORMAT, in which each %s is
   the mode of the INPUTS.  Returns the result, or null.  */
rtx emit_for_mode (const char *format, const vec<rtx> &inputs);

/* expression.cc */
/* Emit EXPR, whose values are VALUES, and return its result, or null.  */
rtx expand_expression (const bp_expr *expr, const rtx *values);

/* trial.cc */
/* While one exists, insns are emitted only to be looked at.  */
class trial
{
public:
  trial ();
  ~trial ();

private:
  bool used_constant_pool, used_pic_table;
};

/* What GCC itself would make of the vector statement STMT.  */
bp_price price_of_expansion (const bp_machine *machine, gassign *stmt);

/* carrier.cc */
/* A call that sets a new name of TYPE to the register RESULT of PLAN, or null
   if this GCC cannot emit it.  */
gcall *build_carrier (tree type, const bp_problem *problem,
                      const bp_plan *plan, bp_reg result,
                      const vec<tree> &sources);

/* The same for a recipe's expression.  For vectors only its outermost
   operation counts, and VALUES are the operands of that.  */
gcall *build_expression_carrier (tree type, const bp_expr *expr,
                                 const vec<tree> &values);
bool is_carrier (const_tree function);
/* What the carrier CALL gives for ARGUMENTS.  */
void evaluate_carrier (const gcall *call, const vec<bp_map> &arguments,
                       bp_map *result);
/* Whether a plan with vectors has been expanded in the current function.  */
bool has_vector_plans ();

} // namespace bitperm

#endif
