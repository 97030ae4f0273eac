/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cutting a function into chains: code that runs from its start to its end,
   with no way in or out between, and no barrier.  */

#ifndef BITPERM_BUFFERS_CHAINS_H
#define BITPERM_BUFFERS_CHAINS_H

#include "buffers/buffers.h"

namespace bitperm
{

/* One statement, or else a piece of control flow.  That starts as the source
   of ENTRY is left or, if it is not null, on the one edge into the loop
   HEADER.  It ends with the PHIs of TO or, if it is not null, on the edge
   EXIT.  */
struct link
{
  gimple *stmt;
  edge entry;
  basic_block header;
  basic_block to;
  edge exit;
  /* Its statements and PHIs, among the chain's.  */
  unsigned first, end;
  bool has_loop;
};

struct chain
{
  auto_vec<link> links;
  auto_vec<gimple *> statements;
};

/* The caller deletes them.  */
void find_chains (memory_pass &pass, vec<chain *> &chains);

} // namespace bitperm

#endif
