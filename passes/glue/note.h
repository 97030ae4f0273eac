/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is said of a change, and the report that gathers it.  */

#ifndef BITPERM_GLUE_NOTE_H
#define BITPERM_GLUE_NOTE_H

#include "glue/gcc-compat.h"

extern "C"
{
#include "core/plan/dump.h"
#include "core/region/removal.h"
#include "core/region/rewrite.h"
}

namespace bitperm
{

/* note.cc */

/* All zeros if they are not known.  */
struct figures
{
  unsigned ops;
  double cycles;
};
figures figures_of (const bp_machine *machine, const bp_cost &cost);
/* Those of OPS plain instructions.  */
figures figures_of (const bp_machine *machine, unsigned ops);

struct note
{
  unsigned
  saved () const
  {
    return before.ops - MIN (before.ops, after.ops);
  }
  bool
  is_scalar () const
  {
    return !is_clean_up && !is_of_vectors && !is_for_level;
  }
  /* The caller frees it.  */
  char *text () const;

  char what[160], detail[160];
  figures before, after;
  bp_mnemonics with;
  /* The lines after its own that the code takes, where that matters.  */
  unsigned further_lines;
  /* It only improves the code of other changes.  */
  bool is_clean_up;
  /* The old code worked on vectors; or it did not, and its plan does.  */
  bool is_of_vectors, enters_vectors;
  /* Its code is in a function of its own, for a later CPU.  */
  bool is_for_level;
};

note describe_as (const char *format, ...) ATTRIBUTE_PRINTF_1;
note describe_rewrite (const bp_rewrite *rewrite);
/* WHAT becomes plain shifts and masks for MAP, or for nothing if that is
   null.  */
note describe_removal (const char *what, const bp_map *map,
                       const bp_removal *removal);

/* report.cc */

void add_to_report (location_t location, const note &change);
/* The first is for the current function, and the second for all.  */
void print_own_report (void *, void *);
void print_report (void *, void *);

/* summary.cc */

void add_to_summary (unsigned saved);
void print_summary (void *, void *);

} // namespace bitperm

#endif
