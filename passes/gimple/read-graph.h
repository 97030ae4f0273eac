/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GIMPLE as a graph.  A vector is read as any one of its lanes.  */

#ifndef BITPERM_GIMPLE_READ_GRAPH_H
#define BITPERM_GIMPLE_READ_GRAPH_H

#include "gimple/gimple-passes.h"

namespace bitperm
{

class graph_reader final : public translator
{
public:
  graph_reader () : translator (&graph.arena) { graph.is_early = true; }
  ~graph_reader () override { bp_graph_clear (&graph); }
  /* Its scalars.  No value passes from one loop to another, so no rewrite
     moves work into a loop.  */
  void read_function (function *fn);
  /* The nearest statements that lead to ROOT, without their known bits.  A
     value is internal if it cannot be an operand in the place of ROOT.  */
  void read_around (tree root);
  /* Null unless X is set by a statement that was read.  */
  bp_value *
  value_of (tree x)
  {
    return statements.get (x) ? *statements.get (x) : NULL;
  }

  bp_graph graph = {};
  /* For each value.  */
  auto_vec<tree> names;

private:
  const bp_expr *name (tree name) final;
  const bp_expr *translate_definition (tree name, gcond **guard);
  void read_definition (tree name);
  void note_escapes ();

  hash_map<tree, bp_value *> statements, inputs;
  hash_set<gimple *> readers;
  /* The loop being read; null in read_around.  */
  class loop *loop = NULL;
  /* For read_around: the names yet to be read, and their queue while it
     grows.  */
  hash_set<tree> unread;
  vec<tree> *queue = NULL;
  unsigned position = 0;
};

} // namespace bitperm

#endif
