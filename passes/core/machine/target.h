/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a target provides, and the machine that a function is compiled for.  */

#ifndef BITPERM_MACHINE_TARGET_H
#define BITPERM_MACHINE_TARGET_H

#include "core/machine/insn.h"

typedef struct bp_builder bp_builder;
typedef struct bp_machine bp_machine;

/* Offers the builder ways to compute GOAL, if it knows any.  */
typedef void bp_planner_function (bp_builder *builder, const bp_map *goal);

typedef struct
{
  const char *name;
  bp_planner_function *plan;
  /* It is asked only about scattered goals, and not about the last parts of
     one, since it divides its own.  */
  bool takes_whole_words;
  /* On a machine for vectors, it alone is asked about a goal that is a
     word.  */
  bool leaves_vectors;
} bp_planner;

/* FLAGS would add FEATURES to a machine that has NEEDS.  */
typedef struct
{
  const char *flags;
  unsigned features, needs;
} bp_upgrade;

typedef struct
{
  /* For report=missed.  The list ends with a null entry.  */
  const bp_upgrade *upgrades;
  const bp_insn *insns;
  unsigned n_insns;
  /* The rows that GCC itself emits for plain GIMPLE, which kernels use and
     planners do not.  The list is null, or ends with a null entry.  */
  const bp_insn *plain_insns;
  const bp_planner *planners;
  unsigned n_planners;

  /* Where latency is not favoured, how many cycles are worth an operation.  */
  unsigned cycles_per_op;
  unsigned copy_bytes;
  /* GCC expands a double-word addition into insns that cannot be read.  */
  bool hides_carries;
  /* Most instructions overwrite an input, and few see narrow values
     extended.  */
  bool has_two_operands;
  /* Correct the table's PRICE for STEP's operands and the CPU, or null.  */
  void (*adjust_price) (const bp_machine *machine, const bp_step *step,
                        bp_price *price);
  /* The price of an insn that GCC chose.  It may err low, never high.  */
  bp_price (*price_existing) (const bp_machine *machine, const bp_expr *expr);
  /* The number that @LETTER stands for in the syntax of STEP.  */
  uint64_t (*syntax_field) (const bp_step *step, char letter);

  /* The prefix of the builtins that the table names.  */
  const char *builtin_prefix;
  /* Builtins that are a VEC_PERM_EXPR of 16 bytes, or null.  */
  const char *byte_permutes;
  /* Those that are a BP_GATHER and a BP_SCATTER, or null.  */
  const char *gathers, *scatters;

  /* For planners that suit any target: OP of X and the constant OPERAND, or
     BP_NO_REG.  BP_CONSTANT ignores X, BP_BSWAP ignores OPERAND, and BP_SEXT
     extends from OPERAND bits.  */
  bp_reg (*apply) (bp_builder *builder, bp_op op, unsigned width, bp_reg x,
                   uint64_t operand);
  /* The rows for AND, OR and XOR of two registers, in that order.  */
  const bp_insn *logic;
} bp_target;

/* Where in the program a plan will go.  */
typedef struct
{
  /* Constants will be loaded outside the enclosing loop.  */
  bool hoists_constants;
  /* Words have this many registers for that, and these constants are in others
     already.  */
  unsigned free_registers, n_hoisted;
  const uint64_t *hoisted;
  /* It is in no loop that is free of calls, so each run of a plan for words
     pays to clear the vector registers that it has used.  */
  bool pays_for_clears;
  bool for_size;
  /* The vectors in question hold floating-point numbers.  */
  bool for_floats;
  /* No lane changes its size in the loop around it.  */
  bool keeps_lanes;
  /* These vectors are only borrowed, by a plan for words.  */
  bool is_borrowed;
  /* The plan is one of very many that are tried, so its search is to be
     short.  */
  bool is_hurried;
  /* If not 0, the plan is for each of LANES lanes of LANE bits.  */
  unsigned lanes, lane;
} bp_place;

/* One register file of a CPU, at a place.  */
struct bp_machine
{
  const bp_target *target;
  /* The width of the widest register.  */
  unsigned word_bits;
  /* Instruction sets and tunings, as the target's header numbers them.  */
  unsigned features;
  /* The registers that a function can use without saving them.  */
  unsigned scratch_registers;
  /* A variable count has to be copied to one particular register.  */
  bool shifts_need_copy;
  /* The table has the mnemonics of AVX, and this machine those of SSE.  */
  bool omits_v;
  /* If not null, a plan for words may go via these registers.  */
  const bp_machine *vectors;
  bp_place place;
  const bp_tuning *tuning;
  /* The widest registers that a plan may bring in where the code had none.  */
  unsigned preferred_bits;
  /* What it may take, once in a function, to address constants in memory.  */
  unsigned pool_ops;
  /* One instruction does any logic on three vectors.  */
  bool has_ternary_logic;
  /* A whole vector can be loaded and stored at any multiple of this.  */
  unsigned least_alignment;
};

/* The part of MACHINE that runs INSN.  */
static inline const bp_machine *
bp_machine_for (const bp_machine *machine, const bp_insn *insn)
{
  return insn->lane && machine->vectors ? machine->vectors : machine;
}

static inline bool
bp_has (const bp_machine *machine, unsigned features)
{
  return (machine->features & features) == features;
}

/* Whether the machine has an instruction for STEP.  */
bool bp_step_is_valid (const bp_machine *machine, const bp_step *step);
/* This compiler cannot emit STEP, so from now on no step like it is valid.  */
void bp_withdraw (const bp_step *step);
unsigned bp_count_withdrawn (void);

bp_price bp_step_price (const bp_machine *machine, const bp_step *step);
/* What PRICE comes to on the slowest of the machine's CPUs.  */
bp_timing bp_worst_timing (const bp_machine *machine, bp_price price);
/* Let plans for WORDS use VECTORS, if there are any.  */
void bp_lend_vectors (bp_machine *words, bp_machine *vectors);

/* Give STEP a valid BP_TAKES_COUNT row whose outermost operation is OP.  */
bool bp_find_count_row (const bp_machine *machine, bp_op op, bp_step *step);
/* Roughly what GCC makes of the outermost operation of the GIMPLE in EXPR.  */
bp_price bp_estimate_price (const bp_machine *machine, const bp_expr *expr);
/* The asm template of STEP, with its immediates filled in.  */
void bp_step_syntax (const bp_machine *machine, const bp_step *step,
                     char text[BP_MAX_SYNTAX]);

#endif
