/* Rotates and funnel shifts by a variable count.

   Code with a variable count is a short list of maps, one for each value that
   the count can take.  If a recipe has the same map for each of them, it can
   replace the code, however that was spelled.  */

#ifndef BITPERM_ROTATE_FUNNEL_H
#define BITPERM_ROTATE_FUNNEL_H

#include "core/expr/formula.h"
#include "core/region/describe.h"

/* The numbers of the values in a recipe's expression.  */
enum
{
  BP_FUNNEL_HIGH,
  BP_FUNNEL_LOW,
  BP_FUNNEL_COUNT
};

typedef struct
{
  const bp_expr *expr;
  /* The number and width of the value on which its counts depend.  */
  unsigned count, count_width;
  /* Its parts that do not depend on the count, innermost first.  */
  unsigned n_parts;
  const bp_expr *const *part;
  /* Its terms that other code reads too.  */
  unsigned n_shared;
  const bp_expr *const *shared;
  /* For a vector, the number of lanes, of which EXPR is one; else 0.  */
  unsigned lanes;
  /* One count serves all the lanes.  */
  bool is_uniform;
  /* If a guard skips the count zero, the bits that the count may have.  */
  uint64_t guarded_bits;
  /* If not null, the recipe's count is this function of the query's.  */
  const bp_expr *amount;
  /* To explain a near miss: pretend that an amount of zero is undefined.  */
  bool skips_zero;
} bp_funnel_query;

/* The query's value is the recipe's, perhaps inverted, zero-extended and
   masked.  */
typedef struct
{
  /* Which parts are the two operands.  */
  unsigned high, low;
  const bp_expr *expr;
  /* With the inversion, the mask and a splat of the count.  */
  unsigned ops;
  bool is_inverted, is_masked;
  bp_mask mask;
  bp_description description;
} bp_funnel;

/* Find the cheapest recipe that equals QUERY wherever that is defined.  Its
   shifts are C's: one by too large a count has no meaning.  */
bool bp_find_funnel (const bp_machine *machine, const bp_funnel_query *query,
                     bp_arena *arena, bp_funnel *funnel);

/* What a funnel would replace.  */
typedef struct
{
  unsigned ops, variable_shifts;
} bp_funnel_code;

bool bp_is_funnel_better (const bp_machine *machine, const bp_funnel *funnel,
                          bp_funnel_code old);

/* If EXPR is the value numbered VALUE rotated left, name it in DESCRIPTION and
   return the count.  Otherwise 0.  */
unsigned bp_constant_rotate (const bp_expr *expr, unsigned value,
                             bp_description *description);

/* Whether multiplying or dividing by MERGED is to do so by FACTOR, and then to
   shift by what SHIFT leaves of WIDTH.  */
bool bp_is_merged_half (unsigned width, uint64_t shift, uint64_t factor,
                        uint64_t merged, bool multiplies);

/* Whether EXPR only moves the bits of its values.  */
bool bp_only_moves_bits (const bp_expr *expr);

/* Recipes that suit any target.  In their formulas a is the high operand, b
   the low, and n the count.  */
extern const bp_recipe bp_general_recipes[];
extern const unsigned bp_n_general_recipes;

#endif
