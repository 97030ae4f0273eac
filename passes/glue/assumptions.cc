/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a broken assumption does to a compilation.  */

#include "glue/glue.h"

bitperm::user_options bitperm::options;

/* The number of the last function in which one broke.  */
static int distrusted = -1;

bool
bitperm::has_broken_assumption ()
{
  return cfun->funcdef_no == distrusted;
}

void
bp_broken_assumption (const char *file, int line, const char *text)
{
  if (distrusted == cfun->funcdef_no)
    return;
  distrusted = cfun->funcdef_no;
  char *message = xasprintf (
      "bitperm: `%s` does not hold at %s:%d, so the rest of "
      "this function is unchanged; please report this" BITPERM_REPORT_TO,
      text, lbasename (file), line);
  location_t location = DECL_SOURCE_LOCATION (cfun->decl);
  if (flag_checking)
    error_at (location, "%s", message);
  else if (bitperm::options.verify)
    warning_at (location, 0, "%s", message);
  else if (bitperm::options.report)
    inform (location, "%s", message);
  free (message);
}
