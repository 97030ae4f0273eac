/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A shift is poison if its count is surely out of range, and poison spreads to
   whatever surely uses it.  With n negative:

     x << n | y >> (32 - n)        poison
     n < 0 ? 0 : x << n            not: that arm is not chosen
     x << n & -(n >= 0)            not: GCC makes such masks of guards
     x >> -n | y << (32 + n)       not: -n is in range for some such n

   "Not poison" is always a safe answer.  */

#include "rotate/funnel.h"

typedef struct
{
  const bp_funnel_query *query;
  const bp_scope *scope;
} question;

static bool
are_equal (const bp_expr *a, const bp_expr *b)
{
  if (!a || !b)
    return a == b;
  bool same
      = a->op == b->op && a->width == b->width && a->value == b->value
        && (!a->constant
            || !mpn_cmp (a->constant->limb, b->constant->limb, BP_MASK_LIMBS));
  for (unsigned n = 0; same && n < BP_MAX_OPERANDS; n++)
    same = are_equal (a->operand[n], b->operand[n]);
  return same;
}

static bool
contains (const bp_expr *expr, const bp_expr *part)
{
  for (unsigned n = 0; n < BP_MAX_OPERANDS && expr->operand[n]; n++)
    if (contains (expr->operand[n], part))
      return true;
  return are_equal (expr, part);
}

/* Whether the count of SHIFT is too large even if its unknown bits are zero.
   A negative one is read as unsigned.  */
static bool
is_out_of_range (const question *q, const bp_expr *shift)
{
  bp_map count;
  bp_evaluate (shift->operand[1], q->scope, &count);
  for (unsigned i = 64; i < count.width; i++)
    if (count.bit[i] == BP_ONE)
      return true;
  return bp_map_find_word (&count, BP_ONE) >= shift->width;
}

/* The arm that SELECT surely takes, or null.  */
static const bp_expr *
chosen_arm (const question *q, const bp_expr *select)
{
  bp_map condition;
  bp_evaluate (select->operand[0], q->scope, &condition);
  return bp_is_constant (condition.bit[0])
             ? select->operand[condition.bit[0] == BP_ONE ? 1 : 2]
             : NULL;
}

/* Whether EXPR is what is left of some data after a shift by the count.  Such
   a value is not the all-ones mask of a guard.  */
static bool
is_shifted_data (const question *q, const bp_expr *expr)
{
  const bp_expr *a = expr->operand[0], *b = expr->operand[1];
  unsigned count = q->query->count->id;
  if (bp_op_is (expr->op, BP_SHIFTS) && !bp_count_reads (a, count))
    return a->op != BP_CONSTANT && bp_count_reads (b, count);
  if (expr->op == BP_SELECT)
    return (a = chosen_arm (q, expr)) && is_shifted_data (q, a);
  if (expr->op == BP_AND)
    return is_shifted_data (q, a) || is_shifted_data (q, b);
  return (bp_op_is (expr->op, BP_SHIFTS) || expr->op == BP_PART
          || expr->op == BP_ZEXT || expr->op == BP_SEXT)
         && is_shifted_data (q, a);
}

/* Whether OTHER, as an operand of OP, might hide the poison beside it.  */
static bool
may_mask (const question *q, bp_op op, const bp_expr *other)
{
  if ((op != BP_AND && op != BP_MULT && op != BP_IOR)
      || (other->op != BP_CONSTANT
          && !bp_count_reads (other, q->query->count->id)))
    return false;
  bp_map map;
  bp_evaluate (other, q->scope, &map);
  bp_mask passing = bp_map_find (&map, op == BP_IOR ? BP_ZERO : BP_ONE);
  return !bp_mask_count (&passing)
         && !(op == BP_IOR && is_shifted_data (q, other));
}

/* A shift that makes EXPR poison, or null.  */
static const bp_expr *
find_poison (const question *q, const bp_expr *expr)
{
  /* The other readers of a value may cancel what it adds to this one.  */
  for (unsigned n = 0; n < q->query->n_shared; n++)
    if (q->query->shared[n] == expr)
      return NULL;
  if (bp_op_is (expr->op, BP_SHIFTS) && is_out_of_range (q, expr))
    return expr;
  if (expr->op == BP_SELECT)
    {
      const bp_expr *arm = chosen_arm (q, expr);
      return arm ? find_poison (q, arm) : NULL;
    }
  for (unsigned n = 0; n < 2 && expr->operand[n]; n++)
    {
      const bp_expr *shift = find_poison (q, expr->operand[n]),
                    *other = expr->operand[!n];
      /* It can also cancel, as in p ^ ((p ^ x) & mask).  */
      if (shift
          && (!other
              || !(contains (other, shift) || may_mask (q, expr->op, other))))
        return shift;
    }
  return NULL;
}

bool
bp_is_poison (const bp_funnel_query *query, const bp_scope *scope)
{
  return find_poison (&(question){ query, scope }, query->expr);
}
