/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "gimple/locals.h"

namespace bitperm
{

bool
local_memory::add (tree decl)
{
  if (!VAR_P (decl) || !auto_var_in_fn_p (decl, fn->decl)
      || TREE_THIS_VOLATILE (decl) || DECL_HARD_REGISTER (decl)
      || DECL_NONLOCAL (decl) || !tree_fits_uhwi_p (DECL_SIZE (decl)))
    return false;
  is_full = !bp_locals_add (&bits, tree_to_uhwi (DECL_SIZE (decl)), arena);
  if (!is_full)
    decls.safe_push (decl);
  return !is_full;
}

bp_extent
local_memory::locate (tree reference, bp_local_set *touched, bool may_add)
{
  HOST_WIDE_INT offset, size;
  bool is_reversed;
  tree base
      = get_ref_base_and_extent_hwi (reference, &offset, &size, &is_reversed);
  unsigned n = std::find (decls.begin (), decls.end (), base) - decls.begin ();
  if (!base || is_reversed
      || (n == decls.length () && !(may_add && add (base))))
    return {};
  bp_extent part = bp_locals_part (&bits, n, offset, size);
  *touched |= part.bits ? 1U << n : 0;
  return part;
}

bool
local_memory::read (tree reference, bp_map *map)
{
  bp_extent part = locate (reference, &reads, false);
  map->width = width_of_type (TREE_TYPE (reference));
  bp_bit constant[BP_MAX_WIDTH];
  if (!part.bits && map->width
      && tables.read (reference, map->width, constant))
    part = { constant, map->width };
  return bp_locals_read (&bits, part, map);
}

bool
local_memory::write (tree reference, const bp_map *map)
{
  bp_extent part = locate (reference, &writes, true);
  bp_locals_write (&bits, part, map);
  return part.bits;
}

bool
local_memory::initialise (tree reference, tree value)
{
  /* The end of a variable's life leaves nothing that anyone may read.  */
  bp_local_set dead = 0;
  bool is_clobber = TREE_CLOBBER_P (value);
  bp_extent part
      = locate (reference, is_clobber ? &dead : &writes, !is_clobber);
  if (!part.bits || TREE_CODE (value) == CONSTRUCTOR)
    {
      std::fill_n (part.bits, part.size, is_clobber ? BP_OPAQUE : BP_ZERO);
      return part.bits || (is_clobber && DECL_P (reference));
    }
  bp_extent source = locate (value, &reads, false);
  if (!source.bits || source.size != part.size)
    return tables.read (value, part.size, part.bits);
  memmove (part.bits, source.bits, part.size * sizeof (bp_bit));
  return true;
}

void
local_memory::forget_clobbered_by (gimple *stmt)
{
  for (unsigned n = 0; n < decls.length (); n++)
    if (stmt_may_clobber_ref_p (stmt, decls[n], false))
      bp_locals_forget (&bits, 1U << n);
}

bp_local_set
local_memory::used_by (gimple *stmt) const
{
  bp_local_set used = 0;
  for (unsigned n = 0; n < decls.length (); n++)
    used |= (bp_local_set)ref_maybe_used_by_stmt_p (stmt, decls[n], false)
            << n;
  return used;
}

} // namespace bitperm
