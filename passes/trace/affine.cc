/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GIMPLE's arithmetic on affine expressions.

   Sums and products by constants hold modulo the width of their type.  To
   widen or divide, a value must not have wrapped.  Where signed arithmetic
   does not promise that, a range is assumed, and tested when the code runs:

     (size_t) (unsigned) (n - T)  ->  n - T,  if 0 <= n - T < 2^32
     (8 * T + 3) / 8              ->  T,      if 0 <= T < 2^29  */

#include "trace/values.h"

namespace bitperm
{

/* Values without a sure expression are compared, and written, to their full
   depth.  */
static const unsigned max_depth = 10;

static bool
can_be_affine (const_tree type)
{
  return is_number (type) && IN_RANGE (traced_width (type), 1, 64);
}

const bp_affine *
value_table::keep (bp_affine affine, const traced *owner)
{
  if (!owner->is_exact)
    bp_affine_wrap (&affine, owner->width);
  bp_affine *kept = BP_NEW (&terms->arena, bp_affine, 1);
  *kept = affine;
  return kept;
}

/* What rests on both A and B, either of which may be null.  */
assumption *
value_table::join (assumption *a, assumption *b)
{
  a = a && !a->is_guarded ? a : NULL;
  b = b && !b->is_guarded ? b : NULL;
  if (!a || !b || a == b)
    return a ? a : b;
  assumption *both = BP_NEW (&terms->arena, assumption, 1);
  both->earlier[0] = a;
  both->earlier[1] = b;
  both->lowest_bit = MIN (a->lowest_bit, b->lowest_bit);
  return both;
}

bool
value_table::guard (assumption *premise)
{
  if (premise && !premise->is_guarded)
    premise->is_guarded = guard (premise->earlier[0])
                          && guard (premise->earlier[1])
                          && (!premise->has_range
                              || bp_require_range (&ranges, &premise->range));
  return !premise || premise->is_guarded;
}

const bp_affine *
value_table::guarded_affine (traced *x)
{
  return find_affine (x) && guard (x->assumes) ? x->expression : NULL;
}

/* Have the bits of X from LOWEST_BIT up rest on AFFINE lying from LOW to HIGH.
   What concerns T alone is no secret, and holds in the first turn.  */
bool
value_table::assume (traced *x, const bp_affine &affine, int64_t low,
                     int64_t high, unsigned lowest_bit)
{
  bp_interval range;
  if (!bp_make_interval (affine, low, high, &range))
    return false;
  if (!affine.n_addends)
    return bp_require_range (&ranges, &range);
  x->is_doubtful = true;
  if (bp_ranges_imply (&ranges, &range))
    return true;
  assumption *own = BP_NEW (&terms->arena, assumption, 1);
  *own = { true, false, range, {}, lowest_bit };
  x->assumes = join (x->assumes, own);
  return true;
}

/* Of TYPE, as far as a range can say.  */
static int64_t
greatest (const_tree type)
{
  return (int64_t)bp_ones (
      MIN (TYPE_PRECISION (type) - !TYPE_UNSIGNED (type), 62));
}

static int64_t
least (const_tree type)
{
  return TYPE_UNSIGNED (type) ? 0 : -greatest (type) - 1;
}

/* AFFINE would be a multiple of DIVISOR, but for its constant, with a longer
   period.  */
void
value_table::want_period (const bp_affine *affine, uint64_t divisor)
{
  if (!affine->step || !IN_RANGE (divisor, 1, INT32_MAX))
    return;
  for (unsigned n = 0; n < affine->n_addends; n++)
    if (affine->addend[n].factor % (int64_t)divisor)
      return;
  int64_t period = least_common_multiple (
      wanted_period,
      (int64_t)divisor
          / gcd ((int64_t)divisor, affine->step % (int64_t)divisor));
  if (period <= BP_MAX_PERIOD)
    wanted_period = (unsigned)period;
}

bool
value_table::derive_conversion (traced *x, bp_affine *affine)
{
  const traced *a = x->operand[0];
  /* A pointer has to keep its provenance.  */
  if (POINTER_TYPE_P (x->type) && !POINTER_TYPE_P (a->type))
    return false;
  if (x->width <= a->width)
    {
      x->is_exact = a->is_exact && x->width == a->width
                    && TYPE_SIGN (x->type) == TYPE_SIGN (a->type);
      if (x->assumes && x->width < a->width
          && x->width <= x->assumes->lowest_bit)
        x->assumes = NULL;
      /* A byte cut from an invariant is meant to wrap.  */
      return a->is_counter () || x->width >= MIN (a->width, 32U);
    }
  x->is_exact = TYPE_UNSIGNED (a->type) || !TYPE_UNSIGNED (x->type);
  return !POINTER_TYPE_P (a->type)
         && (a->is_exact
             || ((reveals (a) || gather_addends (affine, a, 0))
                 && assume (x, *affine, least (a->type), greatest (a->type),
                            a->width)));
}

bool
value_table::derive_quotient (traced *x, bp_affine *affine)
{
  const traced *a = x->operand[0];
  int64_t divisor = x->operand[1]->constant (), remainder;
  if (x->code == RSHIFT_EXPR)
    divisor = IN_RANGE (divisor, 0, MIN (x->width - 1, 30))
                  ? (int64_t)1 << divisor
                  : 0;
  if (divisor <= 0 || !bp_affine_divide (affine, divisor, &remainder))
    {
      want_period (affine, divisor);
      return false;
    }
  /* Addends that may have wrapped keep their remainder only for a power of
     2.  */
  if (affine->n_addends && !a->is_exact
      && !(pow2p_hwi (divisor)
           && gather_addends (affine, a, exact_log2 (divisor))))
    return false;
  if (!assume (x, *affine, 0, greatest (x->type) / divisor - 1, x->width))
    return false;
  if (x->code == TRUNC_MOD_EXPR)
    *affine = { remainder };
  x->is_exact = true;
  return true;
}

/* Whether A is below B just if their expressions' difference is negative.  */
static bool
keep_order (const traced *a, const traced *b, bool may_wrap)
{
  if (POINTER_TYPE_P (a->type))
    return !may_wrap && !flag_wrapv_pointer && a->base && a->base == b->base;
  /* A range is tested modulo 2^64, which says nothing of the order there.  */
  return a->is_exact && b->is_exact
         && (a->width < 64
             || (!TYPE_UNSIGNED (a->type) && !a->is_doubtful
                 && !b->is_doubtful));
}

bool
value_table::derive_comparison (traced *x, bp_affine *affine)
{
  const traced *a = x->operand[0], *b = x->operand[1];
  if (!b || !bp_affine_add (affine, b->expression, -1))
    return false;
  if (!a->is_exact || !b->is_exact)
    bp_affine_wrap (affine, a->width);
  if (!bp_affine_is_constant (affine)
      || (affine->constant && x->code != EQ_EXPR && x->code != NE_EXPR
          && !(keep_order (a, b, x->is_speculative)
               && bp_affine_is_small (a->expression)
               && bp_affine_is_small (b->expression))))
    return false;
  *affine = { integer_nonzerop (
      fold_build2 (x->code, boolean_type_node,
                   ssize_int ((affine->constant > 0) - (affine->constant < 0)),
                   ssize_int (0))) };
  return true;
}

/* Find the AFFINE of X from those of its operands.  */
bool
value_table::derive_operation (traced *x, bp_affine *affine)
{
  const traced *a = x->operand[0], *b = x->operand[1];
  if (x->code == MULT_EXPR && a->is_constant ())
    std::swap (a, b);
  *affine = *a->expression;
  bool has_constant = b && b->is_constant ();
  int64_t constant = has_constant ? b->constant () : 0;
  auto is_whole = [] (const traced *each) {
    return !each || (each->is_exact && bp_affine_is_small (each->expression));
  };
  x->is_exact = !x->is_speculative && INTEGRAL_TYPE_P (a->type)
                && TYPE_OVERFLOW_UNDEFINED (x->type) && is_whole (a)
                && is_whole (b);
  switch (x->code)
    {
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return b && bp_affine_add (affine, b->expression, 1);
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      return b && bp_affine_add (affine, b->expression, -1);
    case LSHIFT_EXPR:
      x->is_exact = false;
      has_constant &= IN_RANGE (constant, 0, x->width - 1);
      constant = (int64_t)(UINT64_C (1) << (constant & 63));
      gcc_fallthrough ();
    case MULT_EXPR:
      *affine = {};
      return has_constant && bp_affine_add (affine, a->expression, constant);
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
      *affine = { -(x->code == BIT_NOT_EXPR) };
      return bp_affine_add (affine, a->expression, -1);
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
      x->is_exact = false;
      if (!has_constant || POINTER_TYPE_P (x->type))
        return false;
      constant = sext_hwi (constant, x->width);
      if (bp_affine_mask (affine, op_of (x->code, x->type), constant))
        return true;
      want_period (affine, UINT64_C (1) << (bp_length (constant < 0 ? ~constant
                                                                    : constant)
                                            & 63));
      return false;
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case RSHIFT_EXPR:
      return has_constant && derive_quotient (x, affine);
    CASE_CONVERT:
      if (derive_conversion (x, affine))
        return true;
      if (x->width < 8)
        want_period (affine, 1U << x->width);
      return false;
    default:
      return TREE_CODE_CLASS (x->code) == tcc_comparison
             && derive_comparison (x, affine);
    }
}

/* How many low bits of X follow from the low COUNT bits of its operands.  */
static unsigned
low_bits_from (const traced *x, unsigned count)
{
  tree_code code = x->code;
  bp_op op = op_of (code, sizetype);
  if (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR
      || code == NEGATE_EXPR || code == BIT_NOT_EXPR || op == BP_SHL
      || bp_is_logic (op) || CONVERT_EXPR_CODE_P (code))
    return count;
  /* These have expressions only if their second operand is constant.  */
  int shift = code == RSHIFT_EXPR ? (int)x->operand[1]->constant ()
              : code == TRUNC_DIV_EXPR && TYPE_UNSIGNED (x->type)
                  ? exact_log2 (x->operand[1]->constant ())
                  : -1;
  return IN_RANGE (shift, 0, count) ? count - shift : 0;
}

/* Give X the expression that follows from those of its operands.  If none
   does, X stays as it was.  */
bool
value_table::derive (traced *x)
{
  traced trial = *x;
  const traced *a = x->operand[0], *b = x->operand[1];
  trial.assumes = join (a->assumes, b ? b->assumes : NULL);
  trial.is_doubtful |= a->is_doubtful || (b && b->is_doubtful);
  bp_affine affine;
  if (!derive_operation (&trial, &affine))
    return false;
  if (assumption *earlier = trial.assumes)
    {
      unsigned lowest_bit = low_bits_from (x, earlier->lowest_bit);
      if (!earlier->is_guarded && lowest_bit != earlier->lowest_bit)
        {
          trial.assumes = BP_NEW (&terms->arena, assumption, 1);
          *trial.assumes = { false, false, {}, { earlier }, lowest_bit };
        }
    }
  trial.expression = keep (affine, &trial);
  trial.base = POINTER_TYPE_P (x->type) ? a->base : 0;
  /* An address is written as an offset from its base, which may have cancelled
     out.  */
  bp_affine base = bp_affine_symbol (trial.base - 1);
  if (trial.base && !bp_affine_add (&affine, &base, -1))
    return false;
  bool is_number = bp_affine_is_constant (trial.expression);
  if (is_number)
    {
      trial.expression
          = number (x->type, trial.expression->constant)->expression;
      trial.is_exact = true;
    }
  /* A constant is used as data without further ado.  */
  if (trial.affine ())
    trial.depth = 0;
  else if (is_number || trial.depth > max_depth)
    return false;
  *x = trial;
  return true;
}

bool
value_table::find_affine (traced *x)
{
  if (x->expression || !x->is_invariant || !can_be_affine (x->type))
    return x->expression;
  traced *a = x->operand[0], *b = x->operand[1];
  bool has_operands
      = a && x->code != MEM_REF && find_affine (a) && (!b || find_affine (b));
  /* Their expressions may have brought doubts that they lacked when X was
     made.  */
  x->is_doubtful |= has_operands && (a->is_doubtful || (b && b->is_doubtful));
  return (has_operands && derive (x)) || make_symbol (x);
}

traced *
value_table::counter (traced *start, int64_t step, bool is_exact)
{
  if (!step || !BP_ASSUME (start->affine ()))
    return start;
  traced *x = make (start->type);
  bp_affine affine = *start->affine ();
  affine.step = step;
  x->is_exact = is_exact && start->is_exact;
  x->expression = keep (affine, x);
  x->base = start->base;
  return x;
}

traced *
value_table::fold (tree_code code, tree type, traced *a, traced *b)
{
  tree x = build_int_cst (a->type, a->constant ());
  tree result = b ? fold_binary (code, type, x,
                                 build_int_cst (b->type, b->constant ()))
                  : fold_unary (code, type, x);
  return result && TREE_CODE (result) == INTEGER_CST
             ? number (type, (int64_t)TREE_INT_CST_LOW (result))
             : NULL;
}

/* Whether CODE can be computed in front of the code, where it may not have
   run.  */
static bool
is_harmless (tree_code code, const traced *b)
{
  bool divides = code == TRUNC_DIV_EXPR || code == EXACT_DIV_EXPR
                 || code == TRUNC_MOD_EXPR;
  if (divides)
    return b && b->is_constant () && b->constant () > 0;
  return TREE_CODE_CLASS (code) == tcc_comparison || CONVERT_EXPR_CODE_P (code)
         || op_of (code, sizetype) != BP_OP_COUNT || code == POINTER_PLUS_EXPR
         || code == POINTER_DIFF_EXPR || code == MIN_EXPR || code == MAX_EXPR;
}

traced *
value_table::combine (tree_code code, tree type, traced *a, traced *b)
{
  traced *other = b ? b : a;
  if (!can_be_affine (type) || !can_be_affine (a->type)
      || !can_be_affine (other->type) || !(a->is_invariant || a->is_counter ())
      || !(other->is_invariant || other->is_counter ()))
    return NULL;
  /* Only translator::rotate knows what a narrow one means past its width.  */
  if ((code == LROTATE_EXPR || code == RROTATE_EXPR) && other->is_constant ()
      && (uint64_t)other->constant () >= a->width)
    return NULL;
  if (a->is_constant () && other->is_constant ())
    return fold (code, type, a, b);
  if (!is_harmless (code, b))
    return NULL;

  traced *x = make (type);
  x->code = code;
  x->operand[0] = a;
  x->operand[1] = b;
  x->is_speculative = is_speculative;
  x->is_doubtful = a->is_doubtful || other->is_doubtful;
  bool counts = a->is_counter () || other->is_counter ();
  bool is_derivable = counts || POINTER_TYPE_P (a->type)
                          ? find_affine (a) && find_affine (other)
                          : a->expression && other->expression;
  x->depth = 1
             + MAX (a->affine () ? 0 : a->depth,
                    other->affine () ? 0 : other->depth);
  if (!(is_derivable && derive (x)) && (counts || x->depth > max_depth))
    return NULL;
  /* A difference of two counters has only its expression to be computed
     from.  */
  x->is_invariant = !counts || (x->affine () && !x->affine ()->step);
  x->is_scalar
      = x->is_constant ()
        || (x->is_invariant && (counts || (a->is_scalar && other->is_scalar)));
  return x;
}

} // namespace bitperm
