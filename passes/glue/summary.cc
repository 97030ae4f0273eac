/* SPDX-License-Identifier: GPL-3.0-or-later */
/* report=summary: a line for each function that gained, largest first.  */

#include "glue/glue.h"

namespace bitperm
{

struct gain
{
  int function;
  char *name;
  location_t location;
  unsigned rewrites, saved;
};

static vec<gain> gains;

void
add_to_summary (unsigned saved)
{
  if (!options.summary)
    return;
  /* Early passes go through all the functions before the later ones start.  */
  unsigned n = gains.length ();
  while (n && gains[n - 1].function != cfun->funcdef_no)
    n--;
  gain &own = n ? gains[n - 1]
                : *gains.safe_push ({ cfun->funcdef_no,
                                      xstrdup (function_name (cfun)),
                                      DECL_SOURCE_LOCATION (cfun->decl) });
  own.rewrites++;
  own.saved += saved;
}

void
print_summary (void *, void *)
{
  std::sort (gains.begin (), gains.end (), [] (const gain &a, const gain &b) {
    return a.saved != b.saved ? a.saved > b.saved : a.function < b.function;
  });
  for (const gain &each : gains)
    {
      expanded_location where = expand_location (each.location);
      fnotice (stderr,
               "%s:%d: bitperm: `%s`: %u fewer instructions, by %u %s\n",
               where.file, where.line, each.name, each.saved, each.rewrites,
               each.rewrites > 1 ? "rewrites" : "rewrite");
    }
}

} // namespace bitperm
