/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choosing inputs for old and new code, and judging the outcomes.  */

#ifndef BITPERM_VERIFY_TRIALS_H
#define BITPERM_VERIFY_TRIALS_H

#include "verify/verify.h"

namespace bitperm
{

inline uint64_t
stir (uint64_t a, uint64_t b)
{
  uint64_t x = (a ^ a >> 31) * 0x9e3779b97f4a7c15 + b + 1;
  x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
  x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
  return x ^ x >> 32;
}

/* A number of PRECISION bits that depends only on SEED.  */
wide_int random_number (uint64_t seed, unsigned precision);

/* The inputs of one trial after another.  Within a trial, the same question
   always has the same answer.  */
class input_source
{
public:
  ~input_source () { free (description); }

  /* LANE of the input that KEY stands for.  KEY is not 0.  */
  wide_int draw (uintptr_t key, unsigned lane, unsigned precision);
  /* An address.  With MAY_ALIAS it can be near another input, or the same.  */
  wide_int draw_address (uintptr_t key, bool may_alias);
  /* Whether ADDRESS is near those drawn for pointers that may alias.  */
  static bool is_shared (uint64_t address);
  /* For bits that should not matter.  */
  uint64_t
  noise (uint64_t key) const
  {
    return stir (trial, key);
  }
  unsigned char memory_byte (uint64_t key) const;

  /* Later trials give each input in turn CONSTANT and its neighbours.  */
  void add_edges (const offset_int &constant);
  /* The same for the counts at which a shift of WIDTH bits changes.  */
  void add_count_edges (unsigned width);

  /* Add to the text that names this trial's inputs.  */
  void describe (const char *name, const wide_int_ref &value);

  /* Fails if there is no trial NUMBER.  N_RANDOM come before the edges.  */
  bool start (unsigned number, unsigned n_random);

  /* Numbers are mostly small, of any order of size.  */
  bool is_for_buffers = false;
  /* Null unless the inputs are being described.  */
  char *description = NULL;
  /* The statements or insns that all the trials have run.  */
  unsigned long work = 0;

private:
  unsigned number_of (uintptr_t key);

  enum
  {
    ZEROS,
    ONES,
    RANDOM,
    /* Some inputs are small, as counts and indices have to be.  */
    MIXED,
    ONE_EDGE
  } style
      = ZEROS;
  unsigned trial = 0, edge_input = 0, edge = 0, n_described = 0;
  hash_map<int_hash<uintptr_t, 0>, unsigned> numbers;
  auto_vec<offset_int> edges;
};

enum trial_outcome
{
  TRIAL_AGREES,
  TRIAL_DIFFERS,
  /* The old code has no meaning for these inputs.  */
  TRIAL_UNDEFINED,
  /* They differ, but the inputs may be impossible, or part was not run.  */
  TRIAL_DOUBTFUL
};

/* One comparison of old code with new.  A shallow trial gives any values to
   what the new code reads.  That is quick and reaches every edge, but it
   forgets where those values come from, so a difference proves nothing.  A
   deep trial computes them.  */
using experiment = std::function<trial_outcome (input_source &, bool is_deep)>;

/* Run the trials of TEST.  Warns and fails if old and new differ.  */
bool confirm (location_t location, const experiment &test);
/* The same for a fault that needs no input.  Frees WHY.  */
bool refute (location_t location, char *why);
/* The same for the trial that INPUTS describes.  */
bool refute_for (location_t location, const input_source &inputs);
/* Count a rewrite as checked or, unless HAS_RUN, as one that could not be.  */
void count_verified (location_t location, bool has_run);

} // namespace bitperm

#endif
