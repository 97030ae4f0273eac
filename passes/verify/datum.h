/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Concrete values of GIMPLE, as GCC's own constants.  */

#ifndef BITPERM_VERIFY_DATUM_H
#define BITPERM_VERIFY_DATUM_H

#include "verify/trials.h"

namespace bitperm
{

/* The first is the size of a datum's set of lanes, and the second that of
   GCC's widest integer mode.  */
const unsigned max_lanes = 64, max_precision = 128;

/* A scalar counts as one lane.  */
struct datum
{
  /* Of the type that bits_type gives; null if the value cannot be computed. */
  tree constant;
  /* Bit N is set if lane N has no meaning.  */
  uint64_t undefined;
  /* It is made of constants, comparisons and signs alone, as a guard's mask
     is.  */
  bool is_mask;
  /* The operation that gave it overflowed a signed type.  */
  bool has_wrapped;
};

/* The integer type, or vector of them, that holds the bits of TYPE, or null.
   As a float, a constant might not keep its bits.  */
tree bits_type (tree type);
/* A scalar stands for each lane, as the count of a vector's shift does.  */
tree lane_of_constant (tree constant, unsigned n);
bool takes_count (tree_code code);
/* The constant of TYPE, from bits_type, whose lanes are LANES.  */
tree build_lanes (tree type, const vec<wide_int> &lanes);

datum datum_of_constant (tree constant);
/* CODE of the first N_OPERANDS of OPERANDS, as a value of TYPE, from
   bits_type.  */
datum fold_data (tree_code code, tree type, const datum *operands,
                 unsigned n_operands);
/* Whether AFTER has each lane that is defined in BEFORE.  */
trial_outcome judge (datum before, datum after);

/* Between constants and the core's numbering of bits.  The bits of MAP that
   are not known are taken from NOISE.  */
void map_of_datum (datum value, bp_map *map);
tree constant_of_map (tree type, const bp_map *map, uint64_t noise);

} // namespace bitperm

#endif
