/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cutting a function into stretches: code that runs from its start to its end,
   with no way in or out between, and no barrier.  */

#ifndef BITPERM_VERSIONING_STRETCHES_H
#define BITPERM_VERSIONING_STRETCHES_H

#include "versioning/versioning.h"

namespace bitperm
{

/* One statement, or else a branching of control flow.  That starts as the
   source of ENTRY is left or, if it is not null, on the one edge into the loop
   HEADER.  It ends with the PHIs of TO or, if it is not null, on the edge
   EXIT.  */
struct piece
{
  gimple *stmt;
  edge entry;
  basic_block header;
  basic_block to;
  edge exit;
  /* Its statements and PHIs, among the stretch's.  */
  unsigned first, end;
  bool has_loop;
};

struct stretch
{
  auto_vec<piece> pieces;
  auto_vec<gimple *> statements;
};

/* The caller deletes them.  */
void find_stretches (versioner &pass, vec<stretch *> &stretches);

/* A quick test of whether LOOP may have a constant count.  */
bool may_be_counted (class loop *loop);

} // namespace bitperm

#endif
