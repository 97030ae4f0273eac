/* Counting the rewrites, and telling the user of them.  */

#include "plugin.h"

static unsigned long n_rewrites;
static int last_changed = -1;

bool
bitperm::has_changed (function *fn)
{
  return fn->funcdef_no == last_changed;
}

bool
bitperm::may_rewrite (bp_kind kind)
{
  return !(options.excluded_kinds >> kind & 1)
         && (!options.is_limited || n_rewrites < options.limit);
}

static location_t
or_function (location_t location)
{
  return LOCATION_LOCUS (location) != UNKNOWN_LOCATION
             ? location
             : DECL_SOURCE_LOCATION (current_function_decl);
}

void
bitperm::note_change (location_t location, const char *what)
{
  n_rewrites++;
  last_changed = cfun->funcdef_no;
  location = or_function (location);
  if (options.report)
    inform (location, "bitperm: %s", what);
  if (dump_enabled_p ())
    dump_printf_loc (MSG_OPTIMIZED_LOCATIONS,
                     dump_user_location_t::from_location_t (location),
                     "bitperm: %s\n", what);
}

void
bitperm::note_estimated_change (location_t location, const bp_idiom *idiom,
                                unsigned ops_before, unsigned ops_after)
{
  char text[200];
  snprintf (text, sizeof text, "%s: instructions %u -> %u", idiom->text,
            ops_before, ops_after);
  note_change (location, text);
}

void
bitperm::note_rewrite (location_t location, const bp_rewrite *rewrite)
{
  bp_cost before = rewrite->region.cost, after = rewrite->plan.cost;
  char text[200];
  snprintf (text, sizeof text,
            "%s: instructions %u -> %u, cycles %u -> %u, bytes %u -> %u",
            rewrite->idiom.text, before.ops, after.ops, before.depth,
            after.depth, before.bytes, after.bytes);
  note_change (location, text);
}

void
bitperm::note_refuted_plan (location_t location)
{
  if (options.report || flag_checking)
    inform (or_function (location),
            "bitperm: a plan failed its proof, so this code is unchanged; "
            "please report this");
}

void
bitperm::note_map (location_t location, const char *what, const bp_map *map)
{
  char text[200];
  snprintf (text, sizeof text, "%s removed: %s", what,
            map ? bp_recognise_map (map).text
                : "what it stores is no longer read");
  note_change (location, text);
}

void
bitperm::note_missed (location_t location, const char *format, ...)
{
  if (!options.report)
    return;
  va_list arguments;
  va_start (arguments, format);
  char *text = xvasprintf (format, arguments);
  va_end (arguments);
  inform (or_function (location), "bitperm: %s", text);
  free (text);
}

void
bitperm::note_missing_pattern (const bp_step *step)
{
  bp_withdraw (step);
  if (dump_file)
    fprintf (dump_file, "this GCC has no pattern for %s at %u bits\n",
             step->insn->syntax, step->width);
}
