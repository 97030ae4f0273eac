/* The GIMPLE passes: what their files share.  */

#ifndef BITPERM_GIMPLE_PASS_H
#define BITPERM_GIMPLE_PASS_H

#include "plugin.h"

namespace bitperm
{

/* translate.cc */
/* The width of a value of TYPE if maps can hold it, else 0.  */
unsigned width_of_type (const_tree type);

/* The operation CODE on values of TYPE, or BP_OP_COUNT.  */
bp_op op_of (tree_code code, const_tree type);

/* Turns GIMPLE into expressions.  */
class translator
{
public:
  explicit translator (bp_arena *arena) : arena (arena) {}
  virtual ~translator () {}
  /* What STMT assigns, or null if that cannot be said.  */
  const bp_expr *translate (gimple *stmt);
  const bp_expr *operand (tree x);

protected:
  /* The expression that stands for the SSA name NAME.  */
  virtual const bp_expr *name (tree name) = 0;
  bp_arena *arena;

private:
  const bp_expr *convert (tree x, unsigned width);
  const bp_expr *translate_assignment (gassign *stmt, unsigned width);
};

} // namespace bitperm

#endif
