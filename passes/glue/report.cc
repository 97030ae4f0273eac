/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report: one note for each construct that the user wrote.

   A loop may first become shifts and masks, and those a plan.  Nobody wrote
   the code in between, so the notes are held until their function is done,
   and those for one line are joined.  */

#include "glue/glue.h"

namespace bitperm
{
namespace
{

struct construct
{
  int function;
  /* Without its scope, which the garbage collector may free.  */
  location_t location;
  expanded_location place;
  const opt_pass *pass;
  /* The change that saves most, and the others beside it.  */
  note chief;
  unsigned n_others, others_save;
  /* The part of the chief's code that no later pass has replaced, and the
     most instructions that one has.  */
  figures intact;
  unsigned most_replaced;
};

vec<construct> pending;

/* LATER replaces some of the code that the chief change made.  */
void
refine (construct &own, const note &later)
{
  note &chief = own.chief;
  if (!chief.before.ops && !chief.after.ops)
    own.intact = chief.after = chief.before = later.before;
  figures gone = { MIN (own.intact.ops, later.before.ops),
                   MIN (own.intact.cycles, later.before.cycles) };
  if (gone.ops == own.intact.ops)
    gone = own.intact;
  own.intact = { own.intact.ops - gone.ops, own.intact.cycles - gone.cycles };
  chief.after = { chief.after.ops - gone.ops + later.after.ops,
                  chief.after.cycles - gone.cycles + later.after.cycles };
  if (later.before.ops > own.most_replaced)
    {
      own.most_replaced = later.before.ops;
      chief.with = later.with;
    }
}

void
add_beside (construct &own, note other)
{
  if (own.pass == current_pass)
    {
      own.n_others++;
      if (other.saved () > own.chief.saved ())
        std::swap (other, own.chief);
    }
  own.others_save += other.saved ();
}

void
print (const construct &each)
{
  char *text = each.chief.text ();
  if (each.n_others)
    inform (each.location,
            "bitperm: %s; %u more on this line, saving %u instructions", text,
            each.n_others, each.others_save);
  else
    inform (each.location, "bitperm: %s", text);
  free (text);
}

} // namespace

void
add_to_report (location_t location, const note &change)
{
  expanded_location place = expand_location (location);
  construct added = { cfun->funcdef_no, LOCATION_LOCUS (location), place,
                      current_pass, change };
  added.intact = change.after;

  /* One from another function is from an early pass, and has been inlined.  */
  for (construct &own : pending)
    if (own.place.file == place.file && !own.chief.is_for_level
        && !change.is_for_level
        && (unsigned)(place.line - own.place.line) <= own.chief.further_lines
        && (own.function == added.function || own.pass != current_pass))
      {
        own.function = added.function;
        return own.n_others || own.pass == current_pass
                   ? add_beside (own, change)
                   : refine (own, change);
      }
  pending.safe_push (added);
}

void
print_own_report (void *, void *)
{
  unsigned kept = 0;
  for (const construct &each : pending)
    if (each.function == cfun->funcdef_no)
      print (each);
    else
      pending[kept++] = each;
  pending.truncate (kept);
}

void
print_report (void *, void *)
{
  for (const construct &each : pending)
    print (each);
}

} // namespace bitperm
