#include "vector/forms.h"

enum
{
  MAX_IMMEDIATE = 256
};

unsigned
bp_shuffle_cost (const bp_machine *machine, const bp_step *step)
{
  bp_price price = bp_step_price (machine, step);
  if (machine->for_size)
    return bp_max (BP_SHUFFLE_COST * price.ops, price.bytes)
           + (price.tie != BP_UNTIED);
  return BP_SHUFFLE_COST * price.ops + price.latency - 1 + 2 * price.loads
         + (price.tie != BP_UNTIED);
}

static void
lookup (const void *context, unsigned reg, bp_map *map)
{
  bp_map_source (map, *(const unsigned *)context, reg);
}

static bool
route_by_formula (const bp_step *step, bp_lanes *route)
{
  bp_arena arena = { 0 };
  bp_map map;
  bp_forget_sums ();
  bp_evaluate (bp_step_expr (step, &arena),
               &(bp_scope){ lookup, &step->width }, &map);
  bp_release (&arena);
  return bp_lanes_of (route, &map, step->width / 8);
}

static void
route_by_picks (const bp_step *step, bp_lanes *route)
{
  unsigned size = step->width / 8, lane = step->insn->lane / 8;
  route->size = size;
  for (unsigned at = 0; at < size; at++)
    {
      int pick = bp_step_pick (step, at / lane);
      unsigned from = (unsigned)pick * lane + at % lane;
      route->byte[at] = pick >= 0 ? bp_byte_of (from >= size, from % size)
                        : pick == BP_PICK_ZERO ? BP_BYTE_ZERO
                                               : BP_BYTE_ANY;
    }
}

static bool
make_form (bp_form *form, const bp_machine *machine, const bp_step *step)
{
  if (!bp_step_is_valid (machine, step))
    return false;
  *form = (bp_form){ *step, bp_shuffle_cost (machine, step) };
  if (!step->insn->formula)
    route_by_picks (step, &form->route);
  else if (step->i % 8 || !route_by_formula (step, &form->route))
    return false;
  for (unsigned at = 0; at < form->route.size; at++)
    if (form->route.byte[at] >= 0)
      form->reads[bp_byte_reg (form->route.byte[at])]
          |= UINT64_C (1) << bp_byte_index (form->route.byte[at]);
  form->grain = bp_lanes_grain (&form->route);
  return form->reads[0] || form->reads[1];
}

/* Count the forms of the rows that have FLAGS, and store them if FORMS is not
   null.  */
static unsigned
list_forms (const bp_machine *machine, unsigned width, unsigned flags,
            bp_form *forms)
{
  unsigned count = 0;
  for (unsigned n = 0; n < machine->target->n_insns; n++)
    {
      const bp_insn *insn = &machine->target->insns[n];
      if (insn->chooser.side || (insn->flags & BP_ONLY_ALONE) != flags
          || bp_reads_constant (insn) || insn->flags & BP_NO_SHUFFLE
          || insn->lane < 8)
        continue;
      for (unsigned i = 0; i < (insn->fits ? MAX_IMMEDIATE : 1); i++)
        {
          bp_step step = { insn, width, false, { 0, 1 }, i };
          count += forms ? make_form (&forms[count], machine, &step)
                         : bp_step_is_valid (machine, &step);
        }
    }
  return count;
}

static void
index_forms (bp_repertoire *repertoire, bp_arena *arena, size_t size)
{
  repertoire->n_words = (repertoire->n_forms + 63) / 64;
  repertoire->movers
      = BP_NEW (arena, uint64_t, size * size * repertoire->n_words);
  for (unsigned n = 0; n < repertoire->n_forms; n++)
    for (unsigned at = 0; at < size; at++)
      if (repertoire->form[n].route.byte[at] >= 0)
        bp_movers (repertoire, &repertoire->form[n].route, at)[n / 64]
            |= UINT64_C (1) << n % 64;
}

static void
list_choosers (bp_repertoire *repertoire, bp_arena *arena,
               const bp_machine *machine, unsigned width)
{
  static const bp_mask zeros;
  repertoire->chooser
      = BP_NEW (arena, bp_priced_chooser, machine->target->n_insns);
  repertoire->n_choosers = 0;
  for (unsigned n = 0; n < machine->target->n_insns; n++)
    {
      const bp_insn *insn = &machine->target->insns[n];
      bp_step step = { insn, width,
                       .constant = bp_reads_constant (insn) ? &zeros : NULL };
      if (insn->chooser.side && bp_has_width (insn->widths, width)
          && bp_has (machine, insn->features))
        repertoire->chooser[repertoire->n_choosers++]
            = (bp_priced_chooser){ insn, bp_shuffle_cost (machine, &step) };
    }
}

static void
compile (bp_repertoire *repertoire, bp_arena *arena, const bp_machine *machine,
         unsigned width)
{
  unsigned most = list_forms (machine, width, 0, NULL)
                  + list_forms (machine, width, BP_ONLY_ALONE, NULL);
  repertoire->form = BP_NEW (arena, bp_form, most);
  unsigned count = repertoire->n_composable
      = list_forms (machine, width, 0, repertoire->form);
  repertoire->n_forms
      = count
        + list_forms (machine, width, BP_ONLY_ALONE, repertoire->form + count);

  index_forms (repertoire, arena, width / 8);
  list_choosers (repertoire, arena, machine, width);
}

const bp_repertoire *
bp_repertoire_of (const bp_machine *machine, unsigned width)
{
  static struct
  {
    bp_machine machine;
    unsigned n_withdrawn;
    bp_arena arena;
    bp_repertoire repertoire;
  } cache[3][3][2], *entry;
  entry = &cache[width / 256][machine->is_visited ? 2 : machine->for_floats]
                [machine->hoists_constants];
  if (entry->machine.target != machine->target
      || entry->machine.features != machine->features
      || entry->machine.word_bits != machine->word_bits
      || entry->machine.for_size != machine->for_size
      || entry->n_withdrawn != bp_count_withdrawn ())
    {
      bp_release (&entry->arena);
      entry->machine = *machine;
      entry->n_withdrawn = bp_count_withdrawn ();
      compile (&entry->repertoire, &entry->arena, machine, width);
    }
  return &entry->repertoire;
}
