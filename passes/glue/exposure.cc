/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which functions are *exposed*: a rewrite may have brought their scalar data
   into vector registers, or have let GCC do so.

   Whether GCC has is known only once registers are allocated.  Until then we
   keep the locations of *suspects*, since vector code inherits the location of
   the scalar code that it replaces.  */

#include "glue/glue.h"

namespace bitperm
{

/* The space keeps it from programs.  */
static const char mark[] = "bitperm exposed";

/* The number of the last function that was exposed.  */
static int last_exposed = -1;
static bool has_marks;

location_set suspects, word_kernels;

void
expose_function ()
{
  last_exposed = cfun->funcdef_no;
}

bool
is_exposed (function *fn)
{
  return fn->funcdef_no == last_exposed;
}

bool
location_set::is_empty () const
{
  return !members || owner != cfun->funcdef_no;
}

void
location_set::add (location_t location)
{
  if (is_empty ())
    {
      delete members;
      members = new table;
      owner = cfun->funcdef_no;
    }
  if (LOCATION_LOCUS (location) != UNKNOWN_LOCATION)
    members->add (LOCATION_LOCUS (location));
}

bool
location_set::has (location_t location) const
{
  return !is_empty () && LOCATION_LOCUS (location) != UNKNOWN_LOCATION
         && members->contains (LOCATION_LOCUS (location));
}

void
expose_copies_of_function ()
{
  /* Nothing of ours goes into an LTO object.  */
  if (flag_generate_lto || flag_generate_offload)
    return;
  tree &attributes = DECL_ATTRIBUTES (current_function_decl);
  if (!lookup_attribute (mark, attributes))
    attributes = tree_cons (get_identifier (mark), NULL_TREE, attributes);
  has_marks = true;
}

bool
is_exposed_copy (const gimple *stmt)
{
  return has_marks
         && (lookup_attribute (mark, DECL_ATTRIBUTES (current_function_decl))
             || is_inlined_from (gimple_block (stmt), mark));
}

} // namespace bitperm
