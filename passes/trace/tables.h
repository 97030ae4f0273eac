/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading constant objects.  */

#ifndef BITPERM_TRACE_TABLES_H
#define BITPERM_TRACE_TABLES_H

#include "glue/glue.h"

namespace bitperm
{

/* The constant of TYPE at OFFSET bytes into OBJECT, or null.  GCC's folder
   misplaces the bytes of bit-fields on big-endian targets, and takes for zero
   a load that begins in an omitted element, so it is given only whole scalars.
 */
tree fold_constant_load (tree object, int64_t offset, tree type);

/* Whether GCC made OBJECT of a switch.  It then tests the index, and reads
   nothing past the end.  */
bool is_switch_table (tree object);

/* Constant objects, laid out as the assembler will.  */
class table_images
{
public:
  explicit table_images (bp_arena *arena) : arena (arena) {}
  /* Store in BITS the SIZE bits of OBJECT from OFFSET on, in the order of
     memory.  Fails if they are not that many, or not constant.  */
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
