/* Proving that an expression with C's shifts has no meaning.  */

#ifndef BITPERM_POISON_H
#define BITPERM_POISON_H

#include "core/expr.h"

/* Whether EXPR is undefined for every value of the bits that SCOPE leaves
   unknown.  Its variable counts depend on the value numbered COUNT.  */
bool bp_is_poison (const bp_expr *expr, const bp_scope *scope, unsigned count);

#endif
