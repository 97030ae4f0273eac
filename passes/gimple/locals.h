/* What a function's small arrays, structures and unions hold, bit by bit.  */

#ifndef BITPERM_GIMPLE_LOCALS_H
#define BITPERM_GIMPLE_LOCALS_H

#include "gimple/gimple-passes.h"
#include "gimple/tables.h"

namespace bitperm
{

/* Bit N stands for the Nth variable that was met.  */
typedef uint32_t local_set;

class local_memory
{
public:
  local_memory (function *fn, bp_arena *arena)
      : fn (fn), arena (arena), tables (arena)
  {
  }

  /* Each fails unless REFERENCE is a known part of such a variable.  A
     constant object can be read as well.  */
  bool read (tree reference, bp_map *map);
  bool write (tree reference, const bp_map *map);
  /* VALUE is an aggregate, or a clobber.  */
  bool initialise (tree reference, tree value);

  void forget ();
  void forget_clobbered_by (gimple *stmt);
  local_set used_by (gimple *stmt) const;

  /* These are the variables that were read and written since.  */
  void
  begin ()
  {
    reads = writes = 0;
    is_full = false;
  }
  local_set reads = 0, writes = 0;
  /* Since then, a variable was too large, or one too many.  */
  bool is_full = false;
  /* Those that would fit a register.  */
  local_set small = 0;

private:
  /* In the order of memory.  */
  struct extent
  {
    bp_bit *bits;
    unsigned size;
  };
  struct variable
  {
    tree decl;
    extent contents;
  };

  extent locate (tree reference, local_set *touched, bool may_add);
  extent add (tree decl);

  function *fn;
  bp_arena *arena;
  auto_vec<variable> variables;
  table_images tables;
};

} // namespace bitperm

#endif
