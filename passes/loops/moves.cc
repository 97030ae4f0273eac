/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "loops/moves.h"

namespace bitperm
{

/* Whether any symbol of VALUES is computed from a load.  */
static bool
has_loaded_symbol (const value_table &values)
{
  hash_set<const traced *> seen;
  auto_vec<const traced *> pending;
  for (const traced *symbol : values.symbols)
    pending.safe_push (symbol);
  while (!pending.is_empty ())
    {
      const traced *x = pending.pop ();
      if (!x || seen.add (x))
        continue;
      bp_spend (BP_WORK_VISIT, 1);
      if (x->load)
        return true;
      pending.safe_push (x->operand[0]);
      pending.safe_push (x->operand[1]);
    }
  return false;
}

/* The source that stands for the scalar X, or 0.  */
unsigned
move_reader::number_of (tracer &trace, traced *x)
{
  if (!width_of_type (x->type))
    return 0;
  if (x->code == SSA_NAME)
    /* A callee's own names mean nothing here.  */
    return SSA_NAME_VERSION (x->leaf) < first_load
                   && ssa_name (SSA_NAME_VERSION (x->leaf)) == x->leaf
               ? SSA_NAME_VERSION (x->leaf)
               : 0;
  if (unsigned *known = numbers.get (x))
    return *known;
  if (!x->load || lone_loads.contains (x->load) || !bp_has_budget ()
      || has_loaded_symbol (trace.values))
    return 0;
  /* A loop that steps through a buffer is for a kernel, as is one around
     it.  */
  int64_t offset;
  if (!value_table::find_offset (x->operand[0], &offset) && !loads.is_empty ()
      && loads.last ().value->load == x->load)
    return 0;
  numbers.put (x, first_load + loads.length ());
  loads.safe_push ({ &trace, x });
  return *numbers.get (x);
}

bool
move_reader::read (tracer &trace, traced *x, bp_map *map)
{
  if (!x || !width_of_type (x->type))
    return false;
  const bp_terms *terms = &trace.effects.terms;
  std::copy_n (trace.values.bits_of (x), map->width = x->width, map->bit);
  for (bp_bit *bit = map->bit; bit < map->bit + map->width; bit++)
    {
      if (bp_is_constant (*bit))
        continue;
      if (!bp_comes_from (terms, *bit, BP_TERM_SCALAR))
        return false;
      const scalar_part &part
          = trace.values.scalars[bp_term_of (terms, *bit)->number];
      unsigned number = number_of (trace, part.value);
      if (!number)
        return false;
      *bit = bp_atom (number, part.offset + bp_atom_index (*bit))
             | bp_is_inverted (*bit);
    }
  return true;
}

unsigned
move_reader::source_width (unsigned number)
{
  return number < first_load ? width_of_type (TREE_TYPE (ssa_name (number)))
                             : loads[number - first_load].value->width;
}

bool
needs_no_guard (const tracer &trace)
{
  const bp_window *first = trace.effects.window,
                  *end = first + trace.effects.n_windows;
  for (const bp_window *window = first; window < end; window++)
    for (const bp_window *other = first; bp_has_stores (window) && other < end;
         other++)
      if (other != window && !window->is_closed && !other->is_closed
          && !are_apart (trace, *window, *other))
        return false;
  return !trace.values.ranges.count;
}

} // namespace bitperm
