/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loads and stores of the first bytes of a vector.

   Each is an asm whose memory has no known size.  GCC has functions for such
   accesses, but takes them to be as large as their vectors, and so to miss any
   smaller object.  */

#include "glue/target-hooks.h"
#include "versioning/writers.h"

namespace bitperm
{

/* X, or 0 if that is more.  GCC would find a maximum in a vector register. */
static tree
build_positive_part (gimple_seq *seq, tree x)
{
  tree word = word_type (64),
       sign
       = gimple_build (seq, RSHIFT_EXPR, ssizetype, x,
                       build_int_cst (integer_type_node, POINTER_SIZE - 1));
  return gimple_build (
      seq, BIT_AND_EXPR, word, gimple_convert (seq, word, x),
      gimple_build (seq, BIT_NOT_EXPR, word,
                    build_veil (seq, gimple_convert (seq, word, sign))));
}

tree
build_by_length (gimple_seq *seq, tree type, tree stored, tree pointer,
                 int offset, tree length)
{
  const length_access &how = access_by_length;
  length = build_positive_part (seq, length);
  asm_operand word = { "=&r", make_ssa_name (word_type (64)) },
              mask = { how.mask, make_ssa_name (word_type (64)) };
  tree address
      = build_move (seq, NULL_TREE,
                    gimple_build (seq, POINTER_PLUS_EXPR, TREE_TYPE (pointer),
                                  unshare_expr (pointer), size_int (offset))),
      loaded = stored ? NULL_TREE : make_ssa_name (type);
  auto memory = [=] {
    tree bytes = build_access (build_array_type (char_type_node, NULL_TREE),
                               address, 0, any_alias_type ());
    suppress_warnings (bytes);
    return bytes;
  };
  gasm *stmt
      = stored
            ? add_asm (seq, how.store, { { "=m", memory () }, word, mask },
                       { { "r", length },
                         { how.address, address },
                         { "m", memory () },
                         { how.input, stored } })
            : add_asm (seq, how.load, { { how.output, loaded }, word, mask },
                       { { "r", length },
                         { how.address, address },
                         { "m", memory () } });
  gimple_asm_set_volatile (stmt, false);
  suppress_warnings (stmt);
  return loaded;
}

} // namespace bitperm
