/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Refusing a compiler that the plugin was not built for.  GCC's own check also
   compares configure options, and so refuses some compilers that would do.  */

#include "plugin.h"

#include "plugin-version.h"

/* A description of VERSION that differs wherever the plugin ABI may.  */
static char *
describe (const plugin_gcc_version *version)
{
  const char *option = strstr (version->configuration_arguments, "--target=");
  const char *target = option ? strchr (option, '=') + 1 : "native";
  return xasprintf ("%s (%s, %.*s)", version->basever, version->datestamp,
                    (int)strcspn (target, " "), target);
}

bool
bitperm::check_version (const plugin_name_args *plugin,
                        const plugin_gcc_version *host)
{
  char *built_for = describe (&gcc_version), *loaded_in = describe (host);
  bool same = !strcmp (built_for, loaded_in);
  if (!same)
    error ("%s was built for GCC %s, but this is GCC %s; rebuild it with "
           "%<./configure TARGET_CC=COMPILER && make clean all%>, naming this "
           "compiler",
           plugin->full_name, built_for, loaded_in);
  free (built_for);
  free (loaded_in);
  return same;
}
