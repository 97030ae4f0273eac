/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of the entry point.  */

#ifndef BITPERM_PLUGIN_H
#define BITPERM_PLUGIN_H

#include "glue/glue.h"

namespace bitperm
{

/* arguments.cc */
const char *help_text ();
bool parse_arguments (const plugin_name_args *plugin);

/* version.cc */
bool check_version (const plugin_name_args *plugin,
                    const plugin_gcc_version *host);

/* pipeline.cc */
void register_passes (const char *plugin_name);

} // namespace bitperm

#endif
