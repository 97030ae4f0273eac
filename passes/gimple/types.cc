/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Looking through the parts of a type.  */

#include "gimple/gimple-passes.h"

namespace bitperm
{

bool
type_property::holds_within (const_tree type)
{
  if (!AGGREGATE_TYPE_P (type))
    return false;
  if (!answers)
    answers = new table;
  if (bool *known = answers->get (TYPE_UID (type)))
    return *known;
  bool holds
      = holds_of (type)
        || (TREE_CODE (type) == ARRAY_TYPE && holds_within (TREE_TYPE (type)));
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field && !holds;
         field = DECL_CHAIN (field))
      holds = TREE_CODE (field) == FIELD_DECL
              && holds_within (TREE_TYPE (field));
  answers->put (TYPE_UID (type), holds);
  return holds;
}

static bool
is_reversed (const_tree type)
{
  return TYPE_REVERSE_STORAGE_ORDER (type);
}

type_property reversed_order = { is_reversed };

} // namespace bitperm
