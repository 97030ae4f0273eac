/* Proving that an expression with C's shifts has no meaning.  */

#ifndef BITPERM_ROTATE_POISON_H
#define BITPERM_ROTATE_POISON_H

#include "rotate/funnel.h"

/* Whether the expression of QUERY is undefined for every value of the bits
   that SCOPE leaves unknown.  */
bool bp_is_poison (const bp_funnel_query *query, const bp_scope *scope);

#endif
