/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The experiment for code over memory.

   Most inputs fail a guard, or make a loop too long to run.  That shows early
   on the new path, so the trials are many, and only those that get through it
   run the old code too.  The two must store the same values to the same bytes,
   and the new may read only between bytes that the old touches.  */

#include "verify/executor.h"

namespace bitperm
{
namespace
{

/* These keep one rewrite to well under a second.  */
const unsigned max_trials = 1500, enough_trials = 12, few_turns = 4;
/* A wrong bit shows in every other trial, and one may overlap no buffers.  */
const unsigned min_trials = 4;
const unsigned long max_work = BP_MAX_VERIFIED_STATEMENTS;

struct outcome
{
  auto_vec<datum> values;
  std::vector<uint64_t> read, stored;
  std::vector<unsigned char> bytes;
  bool is_doubtful;
};

void
sort_addresses (std::vector<uint64_t> &addresses)
{
  std::sort (addresses.begin (), addresses.end ());
  addresses.resize (std::unique (addresses.begin (), addresses.end ())
                    - addresses.begin ());
}

class fast_path_experiment
{
public:
  explicit fast_path_experiment (const fast_path_shape &shape) : shape (shape)
  {
    memory.is_flat = inputs.is_for_buffers = true;
  }
  trial_outcome run (unsigned most_turns);

  input_source inputs;

private:
  bool follow (edge way, unsigned most_turns, outcome *result);
  bool strays (const outcome &before, const outcome &after) const;

  const fast_path_shape &shape;
  concrete_memory memory;
  hash_set<tree> cut;
};

/* Fails if WAY does not get to the exit as it is meant to.  */
bool
fast_path_experiment::follow (edge way, unsigned most_turns, outcome *result)
{
  executor machine (inputs, memory, cut, true);
  machine.controls = &shape.loads;
  machine.given = shape.levels;
  machine.given_value = shape.levels_found;
  machine.most_turns = most_turns;
  bool is_old = way == shape.fallback;
  for (unsigned turns = 0; way != shape.exit; way = machine.step (way))
    if (!way || inputs.work > max_work
        || (!is_old && way->dest == shape.fallback->dest)
        || (turns += way->dest == shape.body) > most_turns)
      return false;

  for (tree name : shape.names)
    result->values.safe_push (machine.value (name));
  result->read.assign (memory.bytes_read.begin (), memory.bytes_read.end ());
  for (uint64_t address : memory.bytes_stored)
    if (!shape.scratch.contains (memory.object_at ({ address, 0, 8 })))
      result->stored.push_back (address);
  sort_addresses (result->stored);
  wide_int byte;
  for (uint64_t address : result->stored)
    result->bytes.push_back (
        memory.read ({ address, 0, 8 }, &byte) ? byte.to_uhwi () : 0);
  result->is_doubtful = machine.is_doubtful;
  return true;
}

bool
fast_path_experiment::strays (const outcome &before,
                              const outcome &after) const
{
  std::vector<uint64_t> touched = before.read;
  touched.insert (touched.end (), before.stored.begin (),
                  before.stored.end ());
  sort_addresses (touched);
  for (uint64_t address : after.read)
    {
      auto above
          = std::lower_bound (touched.begin (), touched.end (), address);
      if (!memory.object_at ({ address, 0, 8 })
          && (above == touched.end ()
              || (*above != address
                  && (above == touched.begin ()
                      || *above - above[-1] > 4096))))
        return true;
    }
  return false;
}

trial_outcome
fast_path_experiment::run (unsigned most_turns)
{
  basic_block head = shape.fallback->src;
  outcome before, after;
  memory.presets.empty ();
  if (!follow (EDGE_SUCC (head, EDGE_SUCC (head, 0) == shape.fallback),
               most_turns, &after)
      || inputs.description || !follow (shape.fallback, 0, &before))
    return TRIAL_UNDEFINED;
  bool differs = before.stored != after.stored || before.bytes != after.bytes
                 || strays (before, after);
  for (unsigned n = 0; n < before.values.length (); n++)
    differs |= judge (before.values[n], after.values[n]) == TRIAL_DIFFERS;
  return !differs                                  ? TRIAL_AGREES
         : before.is_doubtful || after.is_doubtful ? TRIAL_DOUBTFUL
                                                   : TRIAL_DIFFERS;
}

} // namespace

bool
verify_fast_path (location_t location, const fast_path_shape &shape)
{
  if (!options.verify)
    return true;
  unbilled_scope unbilled;
  fast_path_experiment test (shape);
  unsigned agreed = 0, doubted = 0;
  for (unsigned n = 2;
       n < max_trials && agreed < enough_trials && test.inputs.work < max_work;
       n++)
    {
      test.inputs.start (n, max_trials);
      /* A count may be a large constant.  */
      unsigned most_turns
          = n > max_trials / 3 && agreed < min_trials && n % 16 == 0
                ? UINT_MAX
                : few_turns;
      trial_outcome outcome = test.run (most_turns);
      agreed += outcome == TRIAL_AGREES;
      doubted += outcome == TRIAL_DOUBTFUL;
      if (outcome != TRIAL_DIFFERS)
        continue;
      test.inputs.description = xstrdup ("");
      test.inputs.work = 0;
      test.run (most_turns);
      return refute_for (location, test.inputs);
    }
  count_verified (location, agreed >= min_trials && agreed > doubted / 4);
  return true;
}

} // namespace bitperm
