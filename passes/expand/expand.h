/* Carrying vector plans from GIMPLE to RTL.  */

#ifndef BITPERM_EXPAND_H
#define BITPERM_EXPAND_H

#include "plugin.h"

namespace bitperm
{

/* vector-step.cc */
/* Emit STEP, whose inputs index REGS, and return its result, or null.  */
rtx emit_vector_step (const bp_machine *machine, const bp_step *step,
                      const rtx *regs);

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
/* A call that sets RESULT by REWRITE's plan from SOURCES, or null if this GCC
   cannot emit that plan.  */
gcall *build_carrier (tree result, const bp_rewrite *rewrite,
                      const vec<tree> &sources);
/* Drop the plans of the previous function.  */
void forget_carried_plans ();

} // namespace bitperm

#endif
