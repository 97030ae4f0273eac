/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GIMPLE's arithmetic on affine forms.

   Sums and products by constants hold modulo the width of their type.  To
   widen or divide, a value must not have wrapped.  Where signed arithmetic
   does not promise that, a range is assumed, and tested when the code runs:

     (size_t) (unsigned) (n - T)  ->  n - T,  if 0 <= n - T < 2^32
     (8 * T + 3) / 8              ->  T,      if 0 <= T < 2^29  */

#include "buffers/values.h"

namespace bitperm
{

/* Symbols are searched in turn, and compared to their full depth.  */
static const unsigned max_symbols = 256, max_depth = 10;

static bool
has_forms (const_tree type)
{
  return is_number (type) && IN_RANGE (traced_width (type), 1, 64);
}

const bp_affine *
value_table::keep (bp_affine form, const traced *owner)
{
  if (!owner->is_exact)
    bp_affine_wrap (&form, owner->width);
  bp_affine *kept = BP_NEW (&origins->arena, bp_affine, 1);
  *kept = form;
  return kept;
}

void
value_table::rely_on (traced *x)
{
  needed_ranges |= x->assumes;
  x->is_late |= x->assumes != 0;
  x->assumes = 0;
}

uint32_t
value_table::ranges_in_doubt (int32_t last) const
{
  uint32_t doubted = 0;
  for (unsigned n = 0; n < ranges.length (); n++)
    {
      const assumed_range &range = ranges[n];
      if (range.form.n_terms || range.low > 0 || range.high < 0
          || !IN_RANGE (range.form.step * last, range.low, range.high))
        doubted |= 1U << n;
    }
  return doubted & needed_ranges;
}

/* Have X assume that FORM lies from LOW to HIGH.  */
bool
value_table::assume (traced *x, bp_affine form, int64_t low, int64_t high)
{
  /* With small steps, a form that is in range at both ends is so between.  */
  if (!IN_RANGE (form.constant, INT32_MIN, UINT32_MAX)
      || !IN_RANGE (form.step, -INT32_MAX, INT32_MAX))
    return false;
  assumed_range range = { form, low - form.constant, high - form.constant };
  range.form.constant = 0;
  unsigned n = 0;
  while (n < ranges.length ()
         && !bp_affine_equal (&ranges[n].form, &range.form))
    n++;
  if (n == 8 * sizeof needed_ranges)
    return false;
  if (n == ranges.length ())
    ranges.safe_push (range);
  if (range.low > ranges[n].high || range.high < ranges[n].low)
    return false;
  ranges[n].low = MAX (ranges[n].low, range.low);
  ranges[n].high = MIN (ranges[n].high, range.high);
  x->assumes |= 1U << n;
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

bool
value_table::make_exact (traced *x)
{
  x->is_exact = x->is_exact
                || assume (x, *x->form, least (x->type), greatest (x->type));
  rely_on (x);
  return x->is_exact;
}

/* FORM would be a multiple of DIVISOR, but for its constant, with a longer
 * period.  */
void
value_table::want_period (const bp_affine *form, uint64_t divisor)
{
  if (!form->step || !IN_RANGE (divisor, 1, INT32_MAX))
    return;
  for (unsigned n = 0; n < form->n_terms; n++)
    if (form->term[n].factor % (int64_t)divisor)
      return;
  int64_t period = least_common_multiple (
      wanted_period,
      (int64_t)divisor
          / gcd ((int64_t)divisor, form->step % (int64_t)divisor));
  if (period <= BP_MAX_PERIOD)
    wanted_period = (unsigned)period;
}

bool
value_table::derive_conversion (traced *x)
{
  const traced *a = x->operand[0];
  /* A pointer has to keep its provenance.  */
  if (POINTER_TYPE_P (x->type) && !POINTER_TYPE_P (a->type))
    return false;
  if (x->width <= a->width)
    {
      x->is_exact = a->is_exact && x->width == a->width
                    && TYPE_SIGN (x->type) == TYPE_SIGN (a->type);
      /* A byte cut from an invariant is meant to wrap.  */
      return a->steps () || x->width >= MIN (a->width, 32U);
    }
  x->is_exact = TYPE_UNSIGNED (a->type) || !TYPE_UNSIGNED (x->type);
  return !POINTER_TYPE_P (a->type)
         && (a->is_exact
             || assume (x, *a->form, least (a->type), greatest (a->type)));
}

bool
value_table::derive_quotient (traced *x, bp_affine *form)
{
  int64_t divisor = x->operand[1]->form->constant, remainder;
  if (x->code == RSHIFT_EXPR)
    divisor = IN_RANGE (divisor, 0, MIN (x->width - 1, 30))
                  ? (int64_t)1 << divisor
                  : 0;
  if (divisor <= 0 || !bp_affine_divide (form, divisor, &remainder))
    {
      want_period (form, divisor);
      return false;
    }
  if (!assume (x, *form, 0, greatest (x->type) / divisor - 1))
    return false;
  if (x->code == TRUNC_MOD_EXPR)
    *form = { remainder };
  return x->is_exact = true;
}

bool
value_table::derive_comparison (traced *x, bp_affine *form)
{
  const traced *a = x->operand[0], *b = x->operand[1];
  if (!b || !bp_affine_add (form, b->form, -1))
    return false;
  bool is_ordered = x->code != EQ_EXPR && x->code != NE_EXPR,
       are_exact = a->is_exact && b->is_exact;
  if (!are_exact)
    bp_affine_wrap (form, a->width);
  if (!bp_affine_is_constant (form)
      || (is_ordered && !are_exact && !(a->base && a->base == b->base)))
    return false;
  *form = { integer_nonzerop (
      fold_build2 (x->code, boolean_type_node,
                   ssize_int ((form->constant > 0) - (form->constant < 0)),
                   ssize_int (0))) };
  return true;
}

/* Give X the form that follows from those of its operands, if any does.  */
bool
value_table::derive (traced *x)
{
  const traced *a = x->operand[0], *b = x->operand[1];
  if (x->code == MULT_EXPR && a->is_constant ())
    std::swap (a, b);
  bp_affine form = *a->form, zero = {};
  bool has_constant = b && b->is_constant (), is_affine = false;
  int64_t constant = has_constant ? b->form->constant : 0;
  x->assumes = a->assumes | (b ? b->assumes : 0);
  x->is_exact = INTEGRAL_TYPE_P (a->type) && TYPE_OVERFLOW_UNDEFINED (x->type)
                && a->is_exact && (!b || b->is_exact);
  switch (x->code)
    {
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      is_affine = b && bp_affine_add (&form, b->form, 1);
      break;
    case MINUS_EXPR:
    case POINTER_DIFF_EXPR:
      is_affine = b && bp_affine_add (&form, b->form, -1);
      break;
    case LSHIFT_EXPR:
      x->is_exact = false;
      has_constant &= IN_RANGE (constant, 0, x->width - 1);
      constant = (int64_t)(UINT64_C (1) << (constant & 63));
      gcc_fallthrough ();
    case MULT_EXPR:
      is_affine
          = has_constant && bp_affine_add (&(form = zero), a->form, constant);
      break;
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
      is_affine = bp_affine_add (&(form = { -(x->code == BIT_NOT_EXPR) }),
                                 a->form, -1);
      break;
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
      x->is_exact = false;
      constant = sext_hwi (constant, x->width);
      is_affine
          = has_constant && !POINTER_TYPE_P (x->type)
            && bp_affine_mask (&form, op_of (x->code, x->type), constant);
      if (has_constant && !is_affine)
        want_period (&form,
                     UINT64_C (1)
                         << (bp_length (constant < 0 ? ~constant : constant)
                             & 63));
      break;
    case TRUNC_DIV_EXPR:
    case EXACT_DIV_EXPR:
    case TRUNC_MOD_EXPR:
    case RSHIFT_EXPR:
      is_affine = has_constant && derive_quotient (x, &form);
      break;
    CASE_CONVERT:
      is_affine = derive_conversion (x);
      if (!is_affine && x->width < 8)
        want_period (&form, 1U << x->width);
      break;
    default:
      is_affine = TREE_CODE_CLASS (x->code) == tcc_comparison
                  && derive_comparison (x, &form);
    }
  if (!is_affine)
    {
      x->assumes = 0;
      return false;
    }
  x->form = keep (form, x);
  x->base = POINTER_TYPE_P (x->type) ? a->base : 0;
  if (x->is_constant () || POINTER_TYPE_P (x->type) || x->depth > max_depth)
    rely_on (x);
  if (x->is_constant ())
    {
      x->form = number (x->type, x->form->constant)->form;
      x->is_exact = true;
    }
  x->depth = x->is_plain () ? 0 : x->depth;
  return true;
}

const bp_affine *
value_table::form_of (traced *x)
{
  if (x->form || !x->is_invariant || !has_forms (x->type))
    return x->form;
  traced *a = x->operand[0], *b = x->operand[1];
  if (a && x->code != MEM_REF && form_of (a) && (!b || form_of (b)))
    {
      x->is_late |= a->is_late || (b && b->is_late);
      if (derive (x))
        return x->form;
    }
  unsigned n = 0;
  while (n < symbols.length () && !is_computed_alike (symbols[n], x))
    n++;
  if (n == max_symbols)
    return NULL;
  if (n == symbols.length ())
    symbols.safe_push (x);
  x->is_exact = true;
  x->base = POINTER_TYPE_P (x->type) ? n + 1 : 0;
  x->depth = 0;
  return x->form = keep (bp_affine_symbol (n), x);
}

traced *
value_table::leaf (tree x)
{
  traced *own = make (TREE_TYPE (x));
  own->code = TREE_CODE (x);
  own->leaf = x;
  own->is_invariant = own->is_scalar = true;
  if (INTEGRAL_TYPE_P (own->type) && own->width <= 64)
    own->zeros = ~get_nonzero_bits (x).to_uhwi ();
  form_of (own);
  return own;
}

traced *
value_table::counter (traced *start, int64_t step, bool is_exact)
{
  if (!step)
    return start;
  traced *x = make (start->type);
  bp_affine form = *start->form;
  form.step = step;
  x->is_exact = is_exact && start->is_exact;
  x->form = keep (form, x);
  x->base = start->base;
  x->assumes = start->assumes;
  return x;
}

traced *
value_table::fold (tree_code code, tree type, traced *a, traced *b)
{
  tree x = build_int_cst (a->type, a->form->constant);
  tree result = b ? fold_binary (code, type, x,
                                 build_int_cst (b->type, b->form->constant))
                  : fold_unary (code, type, x);
  return result && TREE_CODE (result) == INTEGER_CST
             ? number (type, (int64_t)TREE_INT_CST_LOW (result))
             : NULL;
}

/* Whether CODE can be computed in front of the code, where it may not have
 * run.  */
static bool
is_harmless (tree_code code, const traced *b)
{
  bool divides = code == TRUNC_DIV_EXPR || code == EXACT_DIV_EXPR
                 || code == TRUNC_MOD_EXPR;
  if (divides)
    return b && b->is_constant () && b->form->constant > 0;
  return TREE_CODE_CLASS (code) == tcc_comparison || CONVERT_EXPR_CODE_P (code)
         || op_of (code, sizetype) != BP_OP_COUNT || code == POINTER_PLUS_EXPR
         || code == POINTER_DIFF_EXPR || code == MIN_EXPR || code == MAX_EXPR;
}

traced *
value_table::combine (tree_code code, tree type, traced *a, traced *b)
{
  traced *other = b ? b : a;
  if (!has_forms (type) || !has_forms (a->type) || !has_forms (other->type)
      || !(a->is_invariant || a->steps ())
      || !(other->is_invariant || other->steps ()))
    return NULL;
  if (a->is_constant () && other->is_constant ())
    return fold (code, type, a, b);
  if (!is_harmless (code, b))
    return NULL;

  traced *x = make (type);
  x->code = code;
  x->operand[0] = a;
  x->operand[1] = b;
  bool steps = a->steps () || other->steps (),
       is_wanted = steps || POINTER_TYPE_P (a->type);
  bool is_derivable
      = is_wanted ? form_of (a) && form_of (other) : a->form && other->form;
  x->depth = 1 + MAX (a->depth, other->depth);
  x->is_late = a->is_late || other->is_late;
  if (!(is_derivable && derive (x)) && (steps || x->depth > max_depth))
    return NULL;
  /* A difference of two counters has only its form to be computed from.  */
  if (steps && !x->steps ())
    rely_on (x);
  x->is_invariant = !x->steps ();
  x->is_scalar
      = x->is_constant ()
        || (x->is_invariant && (steps || (a->is_scalar && other->is_scalar)));
  return x;
}

tree
value_table::object_of (const traced *pointer) const
{
  const traced *base = pointer->base ? symbols[pointer->base - 1] : NULL;
  return base && base->code == ADDR_EXPR ? TREE_OPERAND (base->leaf, 0)
                                         : NULL_TREE;
}

} // namespace bitperm
