/* The RTL pass: what its files share.  */

#ifndef BITPERM_RTL_PASS_H
#define BITPERM_RTL_PASS_H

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
  vec<rtx_insn *> debug_readers;
};

struct block_graph
{
  basic_block block;
  /* Where to load constants, or null to load them in place.  */
  basic_block preheader;
  bp_machine machine;
  bp_graph graph;
  /* Indexed by a value's number.  */
  auto_vec<origin> origins;
  block_facts facts;

  origin &
  origin_of (const bp_value *value)
  {
    return origins[value->id];
  }

  ~block_graph ()
  {
    for (origin &each : origins)
      each.debug_readers.release ();
    bp_graph_clear (&graph);
  }
};

/* The operations that RTL and bp_expr have in common.  */
const struct
{
  rtx_code code;
  bp_op op;
} shared_operations[] = {
  { ASHIFT, BP_SHL },
  { LSHIFTRT, BP_SHR },
  { ASHIFTRT, BP_SAR },
  { ROTATE, BP_ROL },
  { ROTATERT, BP_ROR },
  { AND, BP_AND },
  { IOR, BP_IOR },
  { XOR, BP_XOR },
  { NOT, BP_NOT },
  { PLUS, BP_PLUS },
  { MINUS, BP_MINUS },
  { NEG, BP_NEG },
  { MULT, BP_MULT },
  { BSWAP, BP_BSWAP },
  { ZERO_EXTEND, BP_ZEXT },
  { SIGN_EXTEND, BP_SEXT },
  { ZERO_EXTRACT, BP_ZEXTRACT },
  { SIGN_EXTRACT, BP_SEXTRACT },
};

/* facts.cc */

/* Fill in what is known of VALUE, which is in REG.  DEFINITION set it, or is
   null if it was set in another block.  */
void learn_about_input (bp_value *value, rtx reg, rtx_insn *definition);

/* read.cc.  Fails if the block is too long.  */
bool read_block (block_graph *block);

/* emit.cc */
/* Emit PATTERN with the clobbers that it needs, if the target has it.  */
bool emit_if_recognised (rtx pattern);
/* Whether the registers that INSNS need are not all reserved, as by
   -ffixed-rcx.  */
bool can_allocate (rtx_insn *insns);
rtx_code code_of (bp_op op);
/* The first pattern that this GCC has of NAMES, separated by spaces, or
   null.  */
const insn_data_d *find_pattern (const char *names);
/* Emit an asm that sets RESULT.  OUTPUT is its constraint, and CONSTRAINTS has
   a letter for each of INPUTS.  */
bool emit_asm (rtx result, const char *syntax, const char *output,
               const char *constraints, const rtx *inputs);
/* Emit STEP as an asm, from INPUTS, of which the second may be null.  */
bool emit_asm_step (rtx result, const bp_machine *machine, const bp_step *step,
                    const rtx *inputs);
/* The low bits of X, a register or memory, or X with garbage above.  */
rtx view_as (machine_mode mode, rtx x);
/* Emit STEP, whose inputs index REGS, and return its result, or null.  The
   result may be put in the register SPARE, unless that is null.  */
rtx emit_step (const bp_machine *machine, const bp_step *step, const rtx *regs,
               rtx spare);

/* loops.cc */
void find_loops ();
void forget_loops ();
basic_block preheader_for (basic_block block);
/* The register that holds the constant STEP from the end of PREHEADER on, or
   null.  */
rtx find_hoisted (const bp_step *step, basic_block preheader);
/* INSNS put that constant in REG.  */
void hoist (const bp_step *step, basic_block preheader, rtx_insn *insns,
            rtx reg);

/* ties.cc */
/* The number of the operand that INSN must overwrite, or 0.  Extracts INSN. */
int tied_operand (rtx_insn *insn);
/* Each of the clean-ups returns the last insn that it changed, or null.  */
rtx_insn *expose_ties (function *fn);

/* constants.cc */
rtx_insn *load_built_constants (function *fn);

/* commit.cc */
bool commit_rewrite (block_graph *block, const bp_rewrite *rewrite);

/* The target's own file.  */
bp_machine current_machine ();
/* Its word_bits is 0 if the function may use no vectors.  */
bp_machine current_vector_machine ();
/* A shift that only this target has, of X by Y or by COUNT, or null.  */
rtx expand_hardware_shift (bp_op op, rtx x, rtx y, rtx count);
/* The same for each lane of vectors.  */
rtx expand_lane_shift (bp_op op, const vec<rtx> &operands);

/* A register or memory that holds CONSTANT.  */
rtx place_vector_constant (rtx constant);
/* Whether to load a vector constant that GCC would build from a scalar.  */
bool prefers_loaded_constants ();

/* Whether instructions can read the stack slots of arguments directly.  */
extern const bool reads_argument_slots;
/* Hide INSN from the optimisers if its pattern misdescribes it.  */
void shield_insn (rtx_insn *insn);
/* Undo that, or replace INSN if GCC would compile it wrongly.  */
void repair_insn (rtx_insn *insn);

} // namespace bitperm

#endif
