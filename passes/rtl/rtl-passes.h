/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading, pricing and emitting RTL: what the files share.  */

#ifndef BITPERM_RTL_RTL_PASSES_H
#define BITPERM_RTL_RTL_PASSES_H

#include "glue/insns.h"
#include "glue/plan-table.h"
#include "glue/target-hooks.h"
#include "verify/verify.h"

namespace bitperm
{

/* What a value of the graph is in the insn stream.  */
struct origin
{
  /* Its register, or its memory.  */
  rtx place;
  /* The insn of a statement.  */
  rtx_insn *insn;
  /* The debug insns that read it.  */
  std::vector<rtx_insn *> debug_readers;
  /* For an input, the insn of the block that sets it, if any.  */
  rtx_insn *setter;
};

struct block_graph
{
  basic_block block;
  /* Where to load constants, or null to load them in place.  */
  basic_block preheader;
  bp_machine machine;
  bp_graph graph = {};
  /* Indexed by a value's number.  */
  std::vector<origin> origins;
  block_facts facts;

  origin &
  origin_of (const bp_value *value)
  {
    return origins[value->id];
  }

  ~block_graph () { bp_graph_clear (&graph); }
};

/* facts.cc */

/* Fill in what is known of VALUE, which is in REG.  DEFINITION set it, or is
   null if it was set in another block.  */
void learn_about_input (bp_value *value, rtx reg, rtx_insn *definition);

/* read.cc.  Fails if the block is too long.  */
bool read_block (block_graph *block);

/* emit.cc */
/* Emit STEP as an asm, from INPUTS, of which the second may be null.  */
bool emit_asm_step (rtx result, const bp_machine *machine, const bp_step *step,
                    const rtx *inputs);
/* Emit STEP, whose inputs index REGS, and return its result, or null.  The
   result may be put in the register SPARE, unless that is null.  */
rtx emit_step (const bp_machine *machine, const bp_step *step, const rtx *regs,
               rtx spare);

/* loops.cc */
bool makes_call (basic_block bb);
/* On x86, a plain insn may call the dynamic linker for a thread's variable. */
bool is_any_call (const rtx_insn *insn);
void find_loops ();
void forget_loops ();
bool is_in_loop (basic_block block);
/* Whether it is in a loop that makes no call.  */
bool is_in_quiet_loop (basic_block block);
/* Say in BLOCK where constants can go, and how many.  */
void find_room_for_constants (block_graph *block);
/* The register that holds the constant STEP from the end of PREHEADER on, or
   null.  */
rtx find_hoisted (const bp_step *step, basic_block preheader);
/* INSNS put that constant in REG.  */
void hoist (const bp_step *step, block_graph *block, rtx_insn *insns, rtx reg);

/* carried.cc */

/* Note which recurrences the values of BLOCK are part of.  */
void place_in_loop (block_graph *block);

/* ties.cc */
/* The number of the operand that INSN must overwrite, or 0.  Extracts INSN. */
int tied_operand (rtx_insn *insn);
/* Each of the clean-ups returns whether it changed INSN.  */
bool expose_tie (rtx_insn *insn);

/* constants.cc */
bool load_built_constant (rtx_insn *insn);

/* saves.cc */
void save_around_satellites (function *fn);

/* swaps.cc */
bool rotate_for_swap (rtx_insn *insn);

/* commit.cc */
/* Whether NEW_INSNS would clobber the flags, or the carry, while in use.  */
bool clobbers_live_register (const insertion &new_insns);
/* For a bp_host whose CONTEXT is a block_graph.  */
bool commit_rewrite (void *context, const bp_rewrite *rewrite);

/* vector-step.cc */
/* Emit STEP, whose inputs index REGS, and return its result, or null.  */
rtx emit_vector_step (const bp_machine *machine, const bp_step *step,
                      const rtx *regs);

/* trial.cc */
/* While one exists, insns are emitted only to be looked at.  */
class trial
{
public:
  trial ();
  ~trial ();

private:
  bool used_constant_pool, used_pic_table;
};

/* What GCC itself would make of the vector statement STMT.  */
bp_price price_of_expansion (const bp_machine *machine, gassign *stmt);

/* plan-builtin.cc */
/* A call that sets a new name of TYPE to the register LOW of STEPS, with HIGH
   as its upper word unless that is BP_NO_REG.  Null if this GCC cannot emit
   it.  */
gcall *build_plan_builtin (tree type, const bp_machine *machine,
                           const bp_step *steps, bp_reg low, bp_reg high,
                           const vec<tree> &sources);
/* Whether a plan with vectors has been expanded in the current function.  */
bool has_vector_plans ();

/* doloop.cc */
void repair_loop_counts (function *fn);

/* pass.cc */
void shield_insns (function *fn);
void repair_insns (function *fn);
void rewrite_insns (function *fn);

} // namespace bitperm

#endif
