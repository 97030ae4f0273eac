/* What expressions mean, as arithmetic on numbers.  It shares no code with the
   evaluator.  */

#ifndef BITPERM_REFERENCE_H
#define BITPERM_REFERENCE_H

#include "core/expr/expr.h"

enum
{
  N_INPUTS = 2
};

typedef struct
{
  unsigned width;
  mpz_t value[N_INPUTS];
} input_values;

void random_number (mpz_t result, unsigned width);

/* Bits that EXPR leaves undefined are random, so any claim to know them will
   soon be wrong.  */
void compute (mpz_t result, const bp_expr *expr, const input_values *inputs);

#endif
