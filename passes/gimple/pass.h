/* The GIMPLE passes: what their files share.  */

#ifndef BITPERM_GIMPLE_PASS_H
#define BITPERM_GIMPLE_PASS_H

#include "plugin.h"

namespace bitperm
{

/* translate.cc */
/* The width of a value of TYPE if maps can hold it, else 0.  */
unsigned width_of_type (const_tree type);

/* The same, but also for each lane of a vector.  A comparison's has one bit.
 */
unsigned width_of_lane (const_tree type);

/* The inverse of op_of, or ERROR_MARK.  */
tree_code tree_code_of (bp_op op);

/* The operation CODE on values of TYPE, or BP_OP_COUNT.  */
bp_op op_of (tree_code code, const_tree type);

/* Whether STMT shifts or rotates by a count that is not constant.  */
bool is_variable_shift (const gimple *stmt);

/* Turns GIMPLE into expressions.  That of a vector is for any one lane.  */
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
  /* Each is null if that cannot be said.  */
  const bp_expr *compare (tree_code code, tree a, tree b, unsigned width);
  const bp_expr *choose (const bp_expr *condition, tree a, tree b);
  bp_arena *arena;

private:
  const bp_expr *rotate (bool left, tree x, tree count);
  const bp_expr *convert (tree x, unsigned width);
  const bp_expr *translate_assignment (gassign *stmt, unsigned width);
};

/* roots.cc */
/* Collect the results of the statements that IS_SEED accepts, and the few
   names computed from each alone, outermost first.  */
void find_roots (function *fn, bool (*is_seed) (const gimple *),
                 vec<tree> &roots);
/* False for a root within a result that has been replaced.  */
bool is_needed (tree name);
bool is_available_at (tree name, gimple *stmt);
/* Make NAME the VALUE that SEQ computes.  */
void replace_definition (tree name, gimple_seq seq, tree value);

void remove_statement (gimple *stmt);

} // namespace bitperm

#endif
