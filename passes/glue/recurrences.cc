/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "glue/recurrences.h"

namespace bitperm
{

bool
recurrences::is_stale () const
{
  return pass != current_pass || function_number != cfun->funcdef_no;
}

void
recurrences::begin (unsigned n_nodes)
{
  pass = current_pass;
  function_number = cfun->funcdef_no;
  dependences = new_graph ((int)n_nodes);
}

void
recurrences::feeds (unsigned from, unsigned to)
{
  add_edge (dependences, (int)from, (int)to);
}

void
recurrences::finish ()
{
  graphds_scc (dependences, NULL);
  numbers.truncate (0);
  const vertex *nodes = dependences->vertices;
  for (int n = 0; n < dependences->n_vertices; n++)
    {
      bool is_in_cycle = false;
      for (const graph_edge *each = nodes[n].succ; each;
           each = each->succ_next)
        is_in_cycle |= nodes[each->dest].component == nodes[n].component;
      numbers.safe_push (is_in_cycle ? nodes[n].component + 1 : 0);
    }
  free_graph (dependences);
}

} // namespace bitperm
