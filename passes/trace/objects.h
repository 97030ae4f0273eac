/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC knows of the objects that windows lie in.

   Only points-to sets are used.  They hold for whole objects, where GCC's
   answers for two references hold within one turn or one inlined call.

   A window's object is never inferred from its address.  It is that of the
   pointer which the source itself adds to, and if GCC has no name for that
   pointer, it may be any object at all.  */

#ifndef BITPERM_TRACE_OBJECTS_H
#define BITPERM_TRACE_OBJECTS_H

#include "trace/tracer.h"

namespace bitperm
{

/* The variable that WINDOW is in, or null.  */
tree object_of (const tracer &trace, const bp_window &window);
bool are_apart (const tracer &trace, const bp_window &first,
                const bp_window &second);
/* Mark the windows of TRACE that GCC knows to be apart, and those that only
   the code OWN reads.  */
void consult_oracle (tracer &trace, statement_set &own);
/* Whether POINTER, a symbol that is no variable's address, may point into
   OBJECT.  */
bool may_point_into (const traced *pointer, tree object);
/* The object, or else the pointer, from which REFERENCE is reached.  */
tree root_of (tree reference);

} // namespace bitperm

#endif
