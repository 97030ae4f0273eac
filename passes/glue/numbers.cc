/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's numbers as the core's.  */

#include "glue/glue.h"

unsigned
bitperm::count_lanes (const_tree type)
{
  return VECTOR_TYPE_P (type) ? TYPE_VECTOR_SUBPARTS (type).to_constant () : 1;
}

bp_mask
bitperm::mask_of_number (const wide_int_ref &number)
{
  if (number.get_precision () <= HOST_BITS_PER_WIDE_INT)
    return bp_mask_of (number.to_uhwi ());
  bp_mask mask = {};
  if (!BP_ASSUME (number.get_precision () <= BP_MAX_WIDTH))
    return mask;
  mpz_t value;
  mpz_init (value);
  wi::to_mpz (number, value, UNSIGNED);
  mpz_export (mask.limb, NULL, -1, sizeof (mp_limb_t), 0, 0, value);
  mpz_clear (value);
  return mask;
}

tree
bitperm::constant_of_mask (tree type, const bp_mask *mask)
{
  if (VECTOR_TYPE_P (type))
    return build_vector_from_val (type,
                                  constant_of_mask (TREE_TYPE (type), mask));
  HOST_WIDE_INT words[] = { (HOST_WIDE_INT)bp_mask_word (mask, 0, 64),
                            (HOST_WIDE_INT)bp_mask_word (mask, 64, 64) };
  return wide_int_to_tree (type, wide_int::from_array (words, 2, 128));
}
