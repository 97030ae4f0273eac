#include "scalar/portable.h"

#include "scalar/layout.h"
#include "scalar/scalar.h"

/* clang-format off */
#define ROW(syntax, formula) { syntax, formula, 8 + 16 + 32 + 64, 0, { 1, 1, 4, BP_UNTIED }, BP_EXTENDS }

static const bp_insn with_constant[BP_OP_COUNT] = {
  [BP_CONSTANT] = ROW ("mov %0,@j", "j"),
  [BP_SHL] = ROW ("shl %0,%1,@j", "(shl a j)"),
  [BP_SHR] = ROW ("shr %0,%1,@j", "(shr a j)"),
  [BP_SAR] = ROW ("sar %0,%1,@j", "(sar a j)"),
  [BP_AND] = ROW ("and %0,%1,@j", "(and a j)"),
  [BP_IOR] = ROW ("or %0,%1,@j", "(ior a j)"),
  [BP_XOR] = ROW ("xor %0,%1,@j", "(xor a j)"),
};

static const bp_insn with_register[BP_OP_COUNT] = {
  [BP_IOR] = ROW ("or %0,%1,%2", "(ior a b)"),
  [BP_XOR] = ROW ("xor %0,%1,%2", "(xor a b)"),
};
/* clang-format on */

static bp_reg
apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
       uint64_t operand)
{
  width = bp_usable_width (builder, width);
  return op == BP_CONSTANT
             ? bp_add_constant (builder, &with_constant[op], width, operand)
             : bp_add_unary (builder, &with_constant[op], width, x, 0,
                             operand);
}

static bp_reg
combine (bp_builder *builder, bp_op op, unsigned width, bp_reg a, bp_reg b)
{
  return bp_add_binary (builder, &with_register[op],
                        bp_usable_width (builder, width), a, b, 0, 0);
}

/* The bits BITS of GOAL, all from one source at one distance.  */
static bp_reg
build_group (bp_builder *builder, const bp_map *goal, unsigned width,
             uint64_t bits, uint64_t cared)
{
  unsigned at = bp_lowest (bits), from = bp_atom_index (goal->bit[at]);
  bp_reg x = (bp_reg)bp_atom_source (goal->bit[at]);
  uint64_t possible = ~bp_known_zeros (builder, x) & bp_ones (width);
  if (at != from)
    x = apply (builder, at > from ? BP_SHL : BP_SHR, width, x,
               at > from ? at - from : from - at);
  possible = at > from ? possible << (at - from) : possible >> (from - at);
  return possible & cared & ~bits ? apply (builder, BP_AND, width, x, bits)
                                  : x;
}

static void
plan_groups (bp_builder *builder, const bp_map *goal)
{
  unsigned width = bp_goal_width (goal, false);
  uint64_t cared = bp_ones (goal->width) & ~bp_map_find_word (goal, BP_ANY);
  uint64_t filled = cared & ~bp_map_find_word (goal, BP_ZERO);
  bp_bit stride = bp_atom (0, 1) - bp_atom (0, 0);
  bp_reg result = BP_NO_REG;
  for (uint64_t left = filled, bits = 0; left; left &= ~bits)
    {
      unsigned first = bp_lowest (left);
      if (bp_is_inverted (goal->bit[first]))
        return;
      bits = 0;
      for (unsigned i = first; i < goal->width; i++)
        bits |= (uint64_t)(goal->bit[i]
                           == goal->bit[first] + (i - first) * stride)
                << i;
      bp_reg group = build_group (builder, goal, width, bits, cared);
      result = left == filled
                   ? group
                   : combine (builder, BP_IOR, width, result, group);
    }
  bp_offer (builder, result);
}

static void
keep_price (const bp_machine *machine, const bp_step *step, bp_price *price)
{
  (void)machine, (void)step, (void)price;
}

/* Narrow rotates and funnel shifts at the top of 32 bits, where the vectoriser
   cannot narrow them again to lanes that have no shift by a vector.  */
#define AT_TOP                                                                \
  "(ior (shl (zext a:w) (minus 32 w)) (shl (zext b:w) (minus (minus 32 w) "   \
  "w)))"

static const bp_recipe recipes[] = {
  { "(part (shl:32 " AT_TOP " (and n i)) (minus:32 32 w))", 8 + 16, true, 1 },
  { "(part (shr:32 " AT_TOP " (and n i)) (minus:32 (minus 32 w) w))", 8 + 16,
    false, 1 },
};

static const bp_planner planners[] = { { "groups", plan_groups },
                                       BP_PEELING_PLANNERS,
                                       BP_WHOLE_WORD_PLANNERS };

#define TARGET(N_PLANNERS)                                                    \
  {                                                                           \
    .recipes = recipes, .n_recipes = BP_COUNT (recipes),                      \
    .planners = planners, .n_planners = N_PLANNERS, .cycles_per_op = 8,       \
    .adjust_price = keep_price, .apply = apply, .combine = combine            \
  }

/* The quick one leaves out the planners for whole words.  */
static const bp_target quick = TARGET (5),
                       thorough = TARGET (BP_COUNT (planners));

bp_machine
bp_portable_machine (bool is_thorough)
{
  return (bp_machine){ is_thorough ? &thorough : &quick, 64,
                       .scratch_registers = BP_MAX_STEPS };
}

bool
bp_is_portable (const bp_machine *machine)
{
  return machine->target->apply == apply;
}

bp_op
bp_portable_op (const bp_step *step)
{
  return (
      bp_op)(step->insn
             - (step->input[1] == BP_NO_REG ? with_constant : with_register));
}
