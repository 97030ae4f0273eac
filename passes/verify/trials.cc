/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "verify/trials.h"

namespace bitperm
{

/* A wrong bit shows in every other random trial, so few are needed.  Deep
   trials have more, since their edges seldom reach a count unchanged.  */
static const unsigned shallow_trials = 32, deep_trials = 96;
/* These keep one rewrite to about a second.  */
static const unsigned max_trials = 2048, max_edges = 96;
static const unsigned long max_work = 4UL * BP_MAX_VERIFIED_STATEMENTS;

/* A warning names no more inputs than this.  */
static const unsigned max_described = 8;

/* Pointers that may alias share the first region of addresses.  */
static const uint64_t first_region = 0x10000000, region_size = 1 << 23;

static unsigned long n_checked, n_not_run;

wide_int
random_number (uint64_t seed, unsigned precision)
{
  HOST_WIDE_INT words[]
      = { (HOST_WIDE_INT)stir (seed, 0), (HOST_WIDE_INT)stir (seed, 1) };
  return wide_int::from (wide_int::from_array (words, 2, 128), precision,
                         UNSIGNED);
}

bool
input_source::start (unsigned number, unsigned n_random)
{
  trial = number;
  n_described = 0;
  style = number < 2           ? (number ? ONES : ZEROS)
          : number >= n_random ? ONE_EDGE
          : number % 2         ? MIXED
                               : RANDOM;
  if (style != ONE_EDGE)
    return true;
  unsigned n_inputs = MAX (numbers.elements (), 1);
  edge_input = (number - n_random) % n_inputs;
  edge = (number - n_random) / n_inputs;
  return edge < edges.length () && number < max_trials;
}

/* Numbering them keeps the values independent of the host's addresses.  */
unsigned
input_source::number_of (uintptr_t key)
{
  bool is_known;
  unsigned &number = numbers.get_or_insert (key, &is_known);
  if (!is_known)
    number = numbers.elements () - 1;
  return number;
}

wide_int
input_source::draw_address (uintptr_t key, bool may_alias)
{
  unsigned number = number_of (key);
  uint64_t own = noise (number),
           region = !may_alias || (trial % 4 && own % 3) ? number % 64 + 1 : 0;
  return wi::uhwi (first_region + region * region_size
                       + (own >> 32) % (1U << own / 3 % 13),
                   POINTER_SIZE);
}

bool
input_source::is_shared (uint64_t address)
{
  return address - first_region + region_size / 2 < region_size;
}

wide_int
input_source::draw (uintptr_t key, unsigned lane, unsigned precision)
{
  unsigned number = number_of (key);
  uint64_t own = noise (number), seed = stir (own, lane);
  if (is_for_buffers && own % 3)
    return wi::uhwi (seed % (4U << own / 3 % 11), precision);
  if (is_for_buffers)
    return random_number (seed, precision);
  if (style == ZEROS || style == ONES)
    return wi::shwi (-(style == ONES), precision);
  if (style == ONE_EDGE && number == edge_input)
    return wide_int::from (edges[(edge + lane) % edges.length ()], precision,
                           SIGNED);
  if (style == MIXED && own % 2)
    return wi::uhwi (seed % (4 << own / 2 % 5), precision);
  return random_number (seed, precision);
}

unsigned char
input_source::memory_byte (uint64_t key) const
{
  return style == ZEROS ? 0 : style == ONES ? 0xff : noise (key);
}

void
input_source::add_edges (const offset_int &constant)
{
  for (int step : { 0, -1, 1 })
    if (style != ONE_EDGE && edges.length () < max_edges
        && !edges.contains (constant + step))
      edges.safe_push (constant + step);
}

void
input_source::add_count_edges (unsigned width)
{
  if (edges.contains (-offset_int (width)))
    return;
  for (int halves : { 0, 1, 2, 4, 8, -2 })
    add_edges (halves * (int)width / 2);
}

void
input_source::describe (const char *name, const wide_int_ref &value)
{
  if (n_described++ > max_described)
    return;
  char digits[80];
  print_hex (value, digits);
  description
      = n_described > max_described
            ? reconcat (description, description, ", ...", NULL)
            : reconcat (description, description, *description ? ", " : "",
                        name, " = ", digits, NULL);
}

/* What the trials come to.  Stops at the first difference, with INPUTS set to
   that trial.  */
static trial_outcome
run_trials (const experiment &test, input_source &inputs, bool is_deep)
{
  unsigned agreed = 0, doubted = 0,
           n_random = is_deep ? deep_trials : shallow_trials;
  for (unsigned n = 0; inputs.work < max_work && inputs.start (n, n_random);
       n++)
    {
      trial_outcome outcome = test (inputs, is_deep);
      if (outcome == TRIAL_DIFFERS || (outcome == TRIAL_DOUBTFUL && !is_deep))
        return outcome;
      agreed += outcome == TRIAL_AGREES;
      doubted += outcome == TRIAL_DOUBTFUL;
    }
  /* All zeros and all ones can agree by chance.  */
  return agreed > 2 + 2 * doubted ? TRIAL_AGREES : TRIAL_DOUBTFUL;
}

bool
refute (location_t location, char *why)
{
  warning_at (location_or_function (location), 0,
              "bitperm: a rewrite %s, so this code is unchanged; please "
              "report this" BITPERM_REPORT_TO,
              why);
  free (why);
  return false;
}

bool
refute_for (location_t location, const input_source &inputs)
{
  return refute (location,
                 xasprintf ("gives a wrong result for %s",
                            *inputs.description ? inputs.description
                                                : "random bytes in memory"));
}

void
count_verified (location_t location, bool has_run)
{
  (has_run ? n_checked : n_not_run)++;
  if (!has_run)
    note_missed (location, xstrdup ("verify could not run this code"));
}

bool
confirm (location_t location, const experiment &test)
{
  unbilled_scope unbilled;
  input_source shallow, deep;
  trial_outcome outcome = run_trials (test, shallow, false);
  if (outcome != TRIAL_AGREES)
    outcome = run_trials (test, deep, true);
  if (outcome == TRIAL_DIFFERS)
    {
      deep.description = xstrdup ("");
      test (deep, true);
      return refute_for (location, deep);
    }
  count_verified (location, outcome == TRIAL_AGREES);
  return true;
}

void
report_verified (void *, void *)
{
  if (options.report && n_checked + n_not_run)
    inform (UNKNOWN_LOCATION,
            "bitperm: verify: %lu rewrites checked, %lu could not be run",
            n_checked, n_not_run);
}

} // namespace bitperm
