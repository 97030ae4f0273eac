#include "gimple/locals.h"

namespace bitperm
{

/* The position in memory of bit I of a value of SIZE bits.  */
static unsigned
position_of (unsigned i, unsigned size)
{
  return BYTES_BIG_ENDIAN ? size - 1 - i : i;
}

local_memory::extent
local_memory::add (tree decl)
{
  if (!VAR_P (decl) || !auto_var_in_fn_p (decl, fn->decl)
      || TREE_THIS_VOLATILE (decl) || DECL_HARD_REGISTER (decl)
      || DECL_NONLOCAL (decl) || !tree_fits_uhwi_p (DECL_SIZE (decl)))
    return {};
  is_full = tree_to_uhwi (DECL_SIZE_UNIT (decl)) > BP_MAX_LOCAL_BYTES
            || variables.length () == 8 * sizeof (local_set);
  if (is_full)
    return {};
  unsigned size = tree_to_uhwi (DECL_SIZE (decl));
  extent contents = { BP_NEW (arena, bp_bit, size), size };
  std::fill_n (contents.bits, size, BP_OPAQUE);
  small |= (local_set)(size <= 64) << variables.length ();
  return variables.safe_push ({ decl, contents })->contents;
}

local_memory::extent
local_memory::locate (tree reference, local_set *touched, bool may_add)
{
  HOST_WIDE_INT offset, size;
  bool is_reversed;
  tree base
      = get_ref_base_and_extent_hwi (reference, &offset, &size, &is_reversed);
  unsigned n = 0;
  while (n < variables.length () && variables[n].decl != base)
    n++;
  extent whole = n < variables.length () ? variables[n].contents
                 : base && may_add       ? add (base)
                                         : extent ();
  if (!whole.bits || is_reversed || offset < 0 || size > whole.size
      || offset > whole.size - size)
    return {};
  *touched |= 1U << n;
  return { whole.bits + offset, (unsigned)size };
}

bool
local_memory::read (tree reference, bp_map *map)
{
  extent part = locate (reference, &reads, false);
  map->width = width_of_type (TREE_TYPE (reference));
  bp_bit constant[BP_MAX_WIDTH];
  if (!part.bits && map->width
      && tables.read (reference, map->width, constant))
    part = { constant, map->width };
  if (!part.bits || !map->width || map->width > part.size)
    return false;
  for (unsigned i = 0; i < map->width; i++)
    map->bit[i] = part.bits[position_of (i, part.size)];
  return true;
}

bool
local_memory::write (tree reference, const bp_map *map)
{
  extent part = locate (reference, &writes, true);
  for (unsigned i = 0; i < part.size; i++)
    part.bits[position_of (i, part.size)]
        = i < map->width ? map->bit[i] : (bp_bit)BP_OPAQUE;
  return part.bits;
}

bool
local_memory::initialise (tree reference, tree value)
{
  /* The end of a variable's life leaves nothing that anyone may read.  */
  local_set dead = 0;
  bool is_clobber = TREE_CLOBBER_P (value);
  extent part = locate (reference, is_clobber ? &dead : &writes, !is_clobber);
  if (!part.bits || TREE_CODE (value) == CONSTRUCTOR)
    {
      std::fill_n (part.bits, part.size, is_clobber ? BP_OPAQUE : BP_ZERO);
      return part.bits || (is_clobber && DECL_P (reference));
    }
  extent source = locate (value, &reads, false);
  if (!source.bits || source.size != part.size)
    return tables.read (value, part.size, part.bits);
  memmove (part.bits, source.bits, part.size * sizeof (bp_bit));
  return true;
}

void
local_memory::forget ()
{
  for (const variable &each : variables)
    std::fill_n (each.contents.bits, each.contents.size, BP_OPAQUE);
}

void
local_memory::forget_clobbered_by (gimple *stmt)
{
  for (const variable &each : variables)
    if (stmt_may_clobber_ref_p (stmt, each.decl, false))
      std::fill_n (each.contents.bits, each.contents.size, BP_OPAQUE);
}

local_set
local_memory::used_by (gimple *stmt) const
{
  local_set used = 0;
  for (unsigned n = 0; n < variables.length (); n++)
    used
        |= (local_set)ref_maybe_used_by_stmt_p (stmt, variables[n].decl, false)
           << n;
  return used;
}

} // namespace bitperm
