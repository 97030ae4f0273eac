/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding GIMPLE's references among the bits of memory/locals.h.  */

#ifndef BITPERM_GIMPLE_LOCALS_H
#define BITPERM_GIMPLE_LOCALS_H

#include "gimple/gimple-passes.h"
#include "gimple/tables.h"

namespace bitperm
{

class local_memory
{
public:
  local_memory (function *fn, bp_arena *arena)
      : fn (fn), arena (arena), tables (arena)
  {
    bits.is_big_endian = BYTES_BIG_ENDIAN;
  }

  /* Each fails unless REFERENCE is a known part of such a variable.  A
     constant object can be read as well.  */
  bool read (tree reference, bp_map *map);
  bool write (tree reference, const bp_map *map);
  /* VALUE is an aggregate, or a clobber.  */
  bool initialise (tree reference, tree value);

  void
  forget ()
  {
    bp_locals_forget (&bits, ~0U);
  }
  void forget_clobbered_by (gimple *stmt);
  bp_local_set used_by (gimple *stmt) const;

  /* These are the variables that were read and written since.  */
  void
  begin ()
  {
    reads = writes = 0;
    is_full = false;
  }
  bp_local_set reads = 0, writes = 0;
  /* Since then, a variable was too large, or one too many.  */
  bool is_full = false;
  bp_locals bits = {};

private:
  bp_extent locate (tree reference, bp_local_set *touched, bool may_add);
  bool add (tree decl);

  function *fn;
  bp_arena *arena;
  auto_vec<tree> decls;
  table_images tables;
};

} // namespace bitperm

#endif
