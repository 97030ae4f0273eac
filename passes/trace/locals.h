/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which local variables some code keeps to itself.  */

#ifndef BITPERM_TRACE_LOCALS_H
#define BITPERM_TRACE_LOCALS_H

#include "gimple/gimple-passes.h"

namespace bitperm
{

/* The statements and PHIs of some code.  */
typedef hash_set<gimple *> statement_set;

/* Whether OBJECT, which may be null, ends with the current function.  */
bool is_local (tree object);

/* A place where STMT names VARIABLE.  */
struct mention
{
  gimple *stmt;
  tree variable;
  /* It does more than load or store there.  */
  bool takes_address;
};

/* Add the mentions in STMT, which may be a PHI, to MENTIONS.  */
void list_mentions (gimple *stmt, vec<mention> &mentions);

/* The statements that name each local variable.  */
class local_uses
{
public:
  /* Find them, unless that has been done.  None may be deleted afterwards.  */
  void list ();
  /* Whether only OWN names the local VARIABLE, and no value that is computed
     from its address is stored, or is read by any other statement.  */
  bool is_confined (tree variable, statement_set &own);

  /* The structures among them, and among the globals whose addresses the
     function takes.  */
  auto_vec<tree> records;

private:
  bool is_listed = false;
  auto_vec<mention> mentions;
  /* For each of those, and for each variable, 1 more than the index of the
     variable's previous mention.  */
  auto_vec<unsigned> previous;
  hash_map<tree, unsigned> latest;
};

} // namespace bitperm

#endif
