/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Steps and offers that the planners for words share.  */

#include "scalar/scalar.h"

bp_reg
bp_apply (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
          uint64_t operand)
{
  if (!operand && bp_op_is (op, BP_SHIFTS))
    return x;
  return bp_builder_machine (builder)->target->apply (builder, op, width, x,
                                                      operand);
}

bp_reg
bp_combine (bp_builder *builder, bp_op op, unsigned width, bp_reg a, bp_reg b)
{
  const bp_insn *rows = bp_builder_machine (builder)->target->logic;
  unsigned n = op == BP_AND ? 0 : op == BP_IOR ? 1 : 2;
  return bp_add_binary (builder, &rows[n], bp_usable_width (builder, width), a,
                        b, 0, 0);
}

bp_reg
bp_isolate (bp_builder *builder, const bp_bit_table *table)
{
  bool is_clean = (table->origin | bp_known_zeros (builder, table->source)
                   | ~bp_ones (table->width))
                  == UINT64_MAX;
  return is_clean ? table->source
                  : bp_apply (builder, BP_AND, table->width, table->source,
                              table->origin);
}

void
bp_offer_widened (bp_builder *builder, const bp_bit_table *table,
                  bp_reg result)
{
  if (table->extends)
    {
      bp_reg extended = bp_add_extended (builder, result);
      result = extended != BP_NO_REG
                   ? extended
                   : bp_apply (builder, BP_AND, 64, result, UINT32_MAX);
    }
  bp_offer (builder, result);
}

void
bp_offer_parts (bp_builder *builder, const bp_map *goal, const bp_reg *parts,
                unsigned size)
{
  bp_map joined = *goal;
  for (unsigned at = 0; at < goal->width; at += size)
    {
      bp_reg part = parts[at / size];
      unsigned end = bp_min (at + size, goal->width), first = at;
      while (first < end && !bp_is_atom (goal->bit[first]))
        first++;
      if (first == end)
        continue;
      if (part == BP_NO_REG)
        return;
      bp_claim_zeros (builder, part, ~bp_ones (size));
      for (unsigned i = at; i < end; i++)
        if (goal->bit[i] != BP_ANY)
          joined.bit[i] = bp_atom ((unsigned)part, i - at);
    }
  bp_offer (builder, bp_solve (builder, &joined));
}

bp_reg
bp_improve_stage (bp_builder *builder, const bp_map *stage, bp_reg direct)
{
  if (direct == BP_NO_REG || bp_count_runs (stage) >= BP_SCATTERED_RUNS)
    return direct;
  return bp_cheaper (builder, direct, bp_solve (builder, stage));
}
