/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A fixed shuffle is an instruction with one value of its immediate, seen as a
   route for bytes.  They are worked out from the table, so any row that moves
   bytes takes part in the shuffle search, as these or as a lane control.  */

#ifndef BITPERM_VECTOR_FIXED_SHUFFLES_H
#define BITPERM_VECTOR_FIXED_SHUFFLES_H

#include "core/machine/target.h"
#include "vector/byte-map.h"

enum
{
  /* A simple instruction.  8 lets cycles, loads and ties count for less.  */
  BP_SHUFFLE_COST = 8
};

typedef struct
{
  bp_step step;
  unsigned cost;
  /* See bp_bytes_grain.  */
  unsigned grain;
  /* The result, as bytes of registers 0 and 1.  */
  bp_byte_map route;
  /* The set of bytes that it takes from each.  */
  uint64_t reads[2];
} bp_fixed_shuffle;

typedef struct
{
  const bp_insn *insn;
  /* With the cheapest immediate or constant.  */
  unsigned least_cost;
} bp_priced_control;

typedef struct
{
  /* Those flagged BP_ONLY_ALONE come after the first N_COMPOSABLE.  */
  unsigned n_fixed_shuffles, n_composable;
  bp_fixed_shuffle *fixed;
  /* For each position and each index, the set of fixed shuffles that put a
     byte with that index there.  A set has N_WORDS.  */
  uint64_t *movers;
  unsigned n_words;
  unsigned n_controls;
  bp_priced_control *control;
} bp_repertoire;

static inline uint64_t *
bp_movers (const bp_repertoire *repertoire, const bp_byte_map *bytes,
           unsigned at)
{
  size_t set = at * bytes->size + bp_byte_index (bytes->byte[at]);
  return repertoire->movers + set * repertoire->n_words;
}

/* What MACHINE can do with vectors of WIDTH bits.  Valid until the next call
   for the same width.  */
const bp_repertoire *bp_repertoire_of (const bp_machine *machine,
                                       unsigned width);
unsigned bp_shuffle_cost (const bp_machine *machine, const bp_step *step);

#endif
