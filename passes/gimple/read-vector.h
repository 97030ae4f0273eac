/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The vector statements of a block, as a graph.  */

#ifndef BITPERM_GIMPLE_READ_VECTOR_H
#define BITPERM_GIMPLE_READ_VECTOR_H

#include "gimple/gimple-passes.h"

namespace bitperm
{

class vector_reader : expr_maker
{
public:
  explicit vector_reader (const bp_machine *machine)
      : expr_maker{ &graph.arena }, machine (machine)
  {
  }
  ~vector_reader () { bp_graph_clear (&graph); }
  /* Fails if BLOCK has no vector statement, or too many.  */
  bool read (basic_block block);
  /* Null for a value that is only a step within a statement.  */
  tree
  name_of (const bp_value *value) const
  {
    return names[value->id];
  }

  bp_graph graph = {};

private:
  unsigned vector_width (const_tree x) const;
  unsigned width (const_tree x) const;
  bool is_operand (const_tree x) const;
  const bp_expr *operand (tree x);
  bp_price
  plain (bp_plain_statement kind) const
  {
    return bp_price_plain (machine, kind);
  }
  bp_value *add_statement (const bp_expr *expr, bp_plain_statement kind);
  const bp_expr *insert (const bp_expr *vector, tree element,
                         unsigned position);
  const bp_expr *permute (tree a, tree b, tree indices, unsigned lane,
                          unsigned count);
  const bp_expr *read_constructor (tree constructor);
  const bp_expr *read_arithmetic (gassign *stmt);
  bool joins_lanes (const gimple *stmt);
  const bp_expr *read_scalar (gassign *stmt);
  const bp_expr *read_assignment (gassign *stmt);
  const bp_expr *read_builtin (gcall *call, const char *name);
  const bp_expr *read_call (gcall *call);
  bool read_statement (gimple *stmt);
  void read_foreign (gimple *stmt);

  const bp_machine *machine;
  unsigned position = 0;
  /* What the statement being read costs, if price_of cannot say.  */
  bp_price price = {};
  auto_vec<tree> names;
  hash_map<tree, bp_value *> values;
};

} // namespace bitperm

#endif
