/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Looking through the parts of a type.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

bool
has_part (tree type, bool (*is_wanted) (const_tree part))
{
  /* Members often share a type, so this is a graph and not a tree.  */
  hash_set<tree> seen;
  auto_vec<tree, 8> waiting;
  waiting.quick_push (type);
  while (!waiting.is_empty ())
    {
      tree part = waiting.pop ();
      if (!AGGREGATE_TYPE_P (part) || seen.add (part))
        continue;
      if (is_wanted (part))
        return true;
      if (TREE_CODE (part) == ARRAY_TYPE)
        waiting.safe_push (TREE_TYPE (part));
      else
        for (tree field = TYPE_FIELDS (part); field;
             field = DECL_CHAIN (field))
          if (TREE_CODE (field) == FIELD_DECL)
            {
              bp_spend (BP_WORK_VISIT, 1);
              waiting.safe_push (TREE_TYPE (field));
            }
    }
  return false;
}

bool
is_reversed (const_tree type)
{
  return TYPE_REVERSE_STORAGE_ORDER (type);
}

} // namespace bitperm
