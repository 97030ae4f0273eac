/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counting the rewrites, and telling the user of them.  */

#include "glue/satellite.h"

namespace bitperm
{

static unsigned long n_rewrites, n_scalar_changes;
/* The number of the last function that was changed.  */
static int last_changed = -1;

bool
may_change (unsigned pending)
{
  return !has_broken_assumption ()
         && (!options.is_limited || n_rewrites + pending < options.limit);
}

bool
may_rewrite (bp_kind kind, unsigned pending)
{
  return !(options.excluded_kinds >> kind & 1) && may_change (pending);
}

bool
has_changed (function *fn)
{
  return fn->funcdef_no == last_changed;
}

unsigned long
count_scalar_changes ()
{
  return n_scalar_changes;
}

bool
wants_misses ()
{
  return options.report_missed || dump_enabled_p ();
}

location_t
location_or_function (location_t location)
{
  return LOCATION_LOCUS (location) != UNKNOWN_LOCATION
             ? location
             : DECL_SOURCE_LOCATION (current_function_decl);
}

/* Frees TEXT.  */
static void
remark (bool is_shown, dump_flags_t kind, location_t location, char *text)
{
  location = location_or_function (location);
  if (is_shown)
    inform (location, "bitperm: %s", text);
  if (dump_enabled_p ())
    dump_printf_loc (kind, dump_user_location_t::from_location_t (location),
                     "bitperm: %s\n", text);
  free (text);
}

void
count_change (location_t location, const note &change)
{
  n_rewrites++;
  last_changed = cfun->funcdef_no;
  /* With vectors=off, even what the register allocator parks there counts.  */
  if (change.enters_vectors || (options.avoids_vectors && change.is_scalar ()))
    expose_function ();
  /* Whoever bisects needs to see every step, in its turn.  */
  if (options.report && options.is_limited)
    remark (true, MSG_NOTE, location, change.text ());
}

void
report_change (location_t location, const note &change)
{
  n_scalar_changes += change.is_scalar ();
  /* Its caller has reported it.  */
  if (is_satellite (cfun->decl))
    return;
  add_to_summary (change.is_for_level ? 0 : change.saved ());
  if (options.report && !options.is_limited && !change.is_clean_up)
    add_to_report (location_or_function (location), change);
  if (dump_enabled_p ())
    remark (false, MSG_OPTIMIZED_LOCATIONS, location, change.text ());
}

void
note_change (location_t location, const note &change)
{
  count_change (location, change);
  report_change (location, change);
}

/* Several passes may see one expression, and so may the search for its
   parts.  */
static bool
is_repeated (location_t location, bp_reason reason)
{
  static hash_set<int_hash<int64_t, -1>> &seen
      = *new hash_set<int_hash<int64_t, -1>>;
  return seen.add (((int64_t)cfun->funcdef_no << 8 | reason) << 32
                   | LOCATION_LINE (location_or_function (location)));
}

void
note_missed (location_t location, char *text)
{
  if (is_repeated (location, BP_ACCEPTED))
    free (text);
  else
    remark (options.report_missed, MSG_MISSED_OPTIMIZATION, location, text);
}

bool
refuse (location_t location, const char *what, bp_reason reason)
{
  enum audience
  {
    BP_LIMIT,
    BP_MISSED,
    BP_DUMPED
  };
  static const std::pair<audience, const char *> reasons[] = {
#define BP_REASON(name, audience, text) { audience, text },
#include "core/util/reasons.def"
#undef BP_REASON
  };
  audience to = BP_ASSUME (reason) ? reasons[reason - 1].first : BP_DUMPED;
  if (!reason || (to == BP_DUMPED && !dump_file))
    return false;
  char *text = xasprintf ("%s left alone: %s%s", what,
                          to == BP_LIMIT ? "it passes the limit on " : "",
                          reasons[reason - 1].second);
  if (dump_file)
    fprintf (dump_file, "line %d: %s\n",
             LOCATION_LINE (location_or_function (location)), text);
  if (to == BP_DUMPED || is_repeated (location, reason))
    free (text);
  else
    remark (to == BP_LIMIT ? options.report : options.report_missed,
            MSG_MISSED_OPTIMIZATION, location, text);
  return false;
}

void
note_remark (location_t location, const bp_remark *remark)
{
  if (remark->reason)
    refuse (location, "expression", remark->reason);
  else
    note_missed (location, xstrdup (remark->text));
}

void
note_missing_pattern (const bp_step *step)
{
  bp_withdraw (step);
  if (dump_file)
    fprintf (dump_file, "this GCC has no pattern for %s at %u bits\n",
             step->insn->syntax, step->width);
}

} // namespace bitperm
