/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading constant objects.  */

#ifndef BITPERM_GIMPLE_TABLES_H
#define BITPERM_GIMPLE_TABLES_H

#include "glue/glue.h"

namespace bitperm
{

/* The constant that REFERENCE reads, or null.  It is null for an object with
   bit-fields too, since GCC's folder misplaces the bytes of those on
   big-endian targets.  */
tree fold_constant_load (tree reference);

/* Whether GCC made OBJECT of a switch.  It then tests the index, and reads
 * nothing past the end.  */
bool is_switch_table (tree object);

/* Constant objects, laid out as the assembler will.  */
class table_images
{
public:
  explicit table_images (bp_arena *arena) : arena (arena) {}
  /* Store the SIZE bits of REFERENCE in BITS, in the order of memory.  Fails
     if they are not that many, or not constant.  */
  bool read (tree reference, unsigned size, bp_bit *bits);
  /* The same for the bits of OBJECT from OFFSET on.  */
  bool read (tree object, HOST_WIDE_INT offset, unsigned size, bp_bit *bits);
  bool
  is_constant (tree object)
  {
    return find (object).bytes;
  }

private:
  struct image
  {
    const unsigned char *bytes;
    HOST_WIDE_INT size;
  };
  image encode (tree object);
  image find (tree object);

  bp_arena *arena;
  hash_map<tree, image> images;
};

} // namespace bitperm

#endif
