/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "trace/objects.h"

namespace bitperm
{

static const traced *
base_of (const tracer &trace, const bp_window &window)
{
  return trace.values.symbols[window.base];
}

tree
object_of (const tracer &trace, const bp_window &window)
{
  return trace.values.object_of (base_of (trace, window));
}

/* Whether POINTER comes from outside the code, or from memory.  One that the
   code computes, as by a minimum or from an integer, may point even to a
   variable whose address is not taken.  */
static bool
is_given (const traced *pointer)
{
  return pointer->code == SSA_NAME || pointer->code == MEM_REF;
}

/* Whether POINTER cannot point into OBJECT, which may be null.  */
static bool
cannot_reach (const traced *pointer, tree object)
{
  return object && DECL_P (object) && is_given (pointer)
         && (!may_be_aliased (object)
             || (VAR_P (object) && is_local (object)
                 && pointer->code == SSA_NAME
                 && SSA_NAME_IS_DEFAULT_DEF (pointer->leaf)));
}

bool
are_apart (const tracer &trace, const bp_window &first,
           const bp_window &second)
{
  const traced *a = base_of (trace, first), *b = base_of (trace, second);
  tree x = object_of (trace, first), y = object_of (trace, second);
  if (a == b)
    return false;
  if (x && y)
    return !DECL_P (x) || !DECL_P (y) || !compare_base_decls (x, y);
  return cannot_reach (a, y) || cannot_reach (b, x)
         || ((x || a->code == SSA_NAME) && (y || b->code == SSA_NAME)
             && !ptr_derefs_may_alias_p (a->leaf, b->leaf));
}

/* Whether window NUMBER is a variable that the code OWN fills and reads for
   itself.  The old code may run later, and must not miss what was not stored,
   so it has to touch the same bytes whether the guards hold or not.  */
static bool
is_scratch (const tracer &trace, unsigned number, statement_set &own)
{
  const bp_effects &effects = trace.effects;
  const bp_window &window = effects.window[number];
  tree object = object_of (trace, window);
  if (!is_local (object) || window.has_inputs || window.address.step
      || trace.is_doubtful[number] || trace.may_stray)
    return false;
  for (unsigned n = 0; n < effects.n_windows; n++)
    {
      tree other = object_of (trace, effects.window[n]);
      if (n != number
          && (other ? other == object
                    : !is_given (base_of (trace, effects.window[n]))))
        return false;
    }
  return trace.cache.locals.is_confined (object, own);
}

bool
may_point_into (const traced *pointer, tree object)
{
  bp_spend (BP_WORK_VISIT, 1);
  return !cannot_reach (pointer, object)
         && (pointer->code != SSA_NAME
             || ptr_derefs_may_alias_p (pointer->leaf,
                                        build_fold_addr_expr (object)));
}

/* What POINTER is an offset from.  */
static tree
root_of_pointer (tree pointer)
{
  while (TREE_CODE (pointer) == SSA_NAME && bp_has_budget ()
         && is_gimple_assign (SSA_NAME_DEF_STMT (pointer))
         && gimple_assign_rhs_code (SSA_NAME_DEF_STMT (pointer))
                == POINTER_PLUS_EXPR)
    {
      bp_spend (BP_WORK_VISIT, 1);
      pointer = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (pointer));
    }
  return TREE_CODE (pointer) == ADDR_EXPR
             ? get_base_address (TREE_OPERAND (pointer, 0))
             : pointer;
}

static bool
share_root (const traced *a, const traced *b)
{
  return a == b
         || (a->code == SSA_NAME && b->code == SSA_NAME
             && root_of_pointer (a->leaf) == root_of_pointer (b->leaf));
}

void
consult_oracle (tracer &trace, statement_set &own)
{
  trace.cache.locals.list ();
  bp_effects &effects = trace.effects;
  for (unsigned i = 0; i < effects.n_windows; i++)
    {
      bp_window &window = effects.window[i];
      window.is_dead = is_scratch (trace, i, own);
      window.buffer = 1;
      while (!share_root (base_of (trace, window),
                          base_of (trace, effects.window[window.buffer - 1])))
        window.buffer++;
      for (unsigned j = 0; j < i; j++)
        if (window.is_dead || effects.window[j].is_dead
            || are_apart (trace, window, effects.window[j]))
          effects.relation[i][j] = effects.relation[j][i] = BP_APART;
    }
}

tree
root_of (tree reference)
{
  tree root = get_base_address (reference);
  return TREE_CODE (root) == MEM_REF ? root_of_pointer (TREE_OPERAND (root, 0))
                                     : root;
}

} // namespace bitperm
