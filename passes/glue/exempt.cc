/* SPDX-License-Identifier: GPL-3.0-or-later */
/* __attribute__ ((no_bitperm)).  */

#include "glue/glue.h"

static const attribute_spec no_bitperm
    = BITPERM_FUNCTION_ATTRIBUTE ("no_bitperm");

void
bitperm::register_exempting_attribute (void *, void *)
{
  register_attribute (&no_bitperm);
}

bool
bitperm::is_exempt (tree function)
{
  return lookup_attribute (no_bitperm.name, DECL_ATTRIBUTES (function));
}

bool
bitperm::is_exempt_scope (tree scope)
{
  return is_inlined_from (scope, no_bitperm.name);
}

bool
bitperm::is_inlined_from (tree scope, const char *attribute)
{
  for (; scope && TREE_CODE (scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT (scope))
    {
      tree origin = block_ultimate_origin (scope);
      if (origin && TREE_CODE (origin) == FUNCTION_DECL
          && lookup_attribute (attribute, DECL_ATTRIBUTES (origin)))
        return true;
    }
  return false;
}
