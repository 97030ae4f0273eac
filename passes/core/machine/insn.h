/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows of a target's instruction table, and steps, which are uses of them.

   A row's formula is the instruction's meaning.  It is written like RTL:

     (ior (and (rol b i) j) (and a (not j)))

   a, b and n are the step's registers, i and j its immediates, c its constant
   vector and w its width.  In a vector's formula, a number fills every lane.
   Every term has the width of the one around it unless it gives its own, as in
   (zext a:8); :h is half of w.  The checker evaluates the formula, and unless
   the row says otherwise the emitter hands GCC that very shape.  */

#ifndef BITPERM_MACHINE_INSN_H
#define BITPERM_MACHINE_INSN_H

#include "core/expr/expr.h"
#include "core/machine/cpu.h"

/* The number of a source or of a step's result.  */
typedef int bp_reg;

enum
{
  BP_NO_REG = -1,
  BP_STEP_INPUTS = 3,
  BP_MAX_SYNTAX = 120
};

/* Which input an instruction overwrites.  */
typedef enum
{
  BP_UNTIED,
  BP_TIED_FIRST,
  BP_TIED_SECOND,
  BP_TIED_EITHER
} bp_tie;

typedef struct
{
  /* Of its instructions, DEPTH are of KIND and run one after another.  The
     rest are simple, and nothing waits for them.  */
  unsigned char ops, depth;
  unsigned char bytes;
  bp_tie tie;
  bp_class kind;
  /* Constants that it needs, and whether any is read from memory.  */
  unsigned char loads;
  bool is_pooled;
  /* Cycles beyond those of its instructions.  */
  unsigned char delay;
  /* Another instruction of the same cost is better.  */
  bool is_awkward;
} bp_price;

enum
{
  /* At 32 bits, there is a form that clears the upper half as well.  */
  BP_EXTENDS = 1,
  /* GCC has no pattern, so the syntax is emitted as an asm.  */
  BP_NEEDS_ASM = 2,
  /* No input can be in memory.  */
  BP_NEEDS_REGISTERS = 4,
  /* GCC knows it as the vec_select of the lanes that it takes.  */
  BP_AS_SELECT = 8,
  /* GCC's pattern takes a and b in the order of their elements.  */
  BP_IN_ELEMENT_ORDER = 16,
  /* It overwrites its first input even in a three-operand encoding.  */
  BP_ALWAYS_TIED = 32,
  /* It runs in the floating-point domain, or in both.  */
  BP_FLOAT_DOMAIN = 64,
  BP_ANY_DOMAIN = 128,
  /* It has too many variants to try as one step among others.  */
  BP_ONLY_ALONE = 256,
  /* It saturates; see BP_PACK.  */
  BP_PACKS = 512,
  BP_PACKS_SIGNS = 1024,
  /* Its input, or its result, is a word in a general register.  */
  BP_FROM_SCALAR = 2048,
  BP_TO_SCALAR = 4096,
  /* It is for rotate/recipes.c.  Only such a row can have a third input.  */
  BP_TAKES_COUNT = 8192,
  /* The target's gcc.cc emits it.  */
  BP_BY_TARGET = 16384,
  /* It raises a flag for a quiet NaN, where scalar code does not.  */
  BP_IS_LOUD = 32768,
  /* The search for shuffles cannot use it.  */
  BP_NO_SHUFFLE
  = BP_TAKES_COUNT | BP_PACKS_SIGNS | BP_FROM_SCALAR | BP_TO_SCALAR
};

typedef struct bp_step bp_step;

/* The lane of a and b that lane N of STEP takes.  */
typedef int bp_lane_function (const bp_step *step, unsigned n);

/* The operand from which each lane of a control comes.  */
typedef enum
{
  BP_NO_CONTROL,
  BP_FROM_A,
  BP_FROM_EITHER,
  /* From a in the lower half of each group, and from b in the upper.  */
  BP_BY_HALVES
} bp_side;

/* Where a control's indices are.  */
typedef enum
{
  /* Packed into i.  */
  BP_IN_IMMEDIATE,
  /* In the lanes of c, where a set top bit gives zero if the row allows.  */
  BP_IN_INDICES,
  /* The same, complemented.  */
  BP_IN_COMPLEMENTS,
  /* In c, whose lanes are all ones to take b, or to keep a lone a.  */
  BP_IN_MASK
} bp_encoding;

/* A control fills each lane from anywhere in the aligned group of lanes
   around it.  From this one description follow both its meaning and how to
   encode a shuffle for it.  Sizes are in bits.  */
typedef struct
{
  bp_side side;
  /* 0 for the whole vector.  */
  unsigned short group;
  bp_encoding encoding;
  /* The indices repeat at this distance, unless it is 0.  */
  unsigned short period;
  bool zeroes;
  /* 1 or 2 if that half of each period stays in place.  */
  unsigned char idle_half;
} bp_lane_control;

typedef struct
{
  /* An asm template: %0 is the result, %1 and %2 are a and b, and %3 is n or
     c.  @i and @j are the immediates, and the target defines other letters. */
  const char *syntax;
  const char *formula;
  /* The sum of the widths at which it exists.  */
  unsigned widths;
  /* The machine must have all these features.  */
  unsigned features;
  bp_price price;
  unsigned flags;
  /* Whether the immediates can be encoded; null if any can.  */
  bool (*fits) (const bp_step *step);
  /* For a shape unlike the formula, GCC's names for it: at 32 and 64 bits, or
     at 128, 256 and 512.  Spaces separate the names in different releases.  */
  const char *pattern[3];

  /* The rest is for vectors.  Without a formula, the meaning is the control's,
     or else TAKE's.  */
  unsigned lane;
  bp_lane_control control;
  bp_lane_function *take;
  /* The pattern's inputs, as letters: a, b, n, c, i, z for zeros, or a field
     of the syntax.  A masked pattern is given a full mask.  */
  const char *operands;
  /* GCC's builtins for it, less their prefix.  They take the same inputs.  */
  const char *builtins;
} bp_insn;

struct bp_step
{
  const bp_insn *insn;
  unsigned width;
  /* The result is zero-extended from 32 to 64 bits.  */
  bool extended;
  bp_reg input[BP_STEP_INPUTS];
  uint64_t i, j;
  const bp_mask *constant;
};

static inline unsigned
bp_step_result_width (const bp_step *step)
{
  return step->extended ? 64 : step->width;
}

static inline unsigned
bp_step_lanes (const bp_step *step)
{
  return step->width / step->insn->lane;
}

static inline bool
bp_step_reads (const bp_step *step, bp_reg reg)
{
  return step->input[0] == reg || step->input[1] == reg
         || step->input[2] == reg;
}

/* The lane of a and b that lane N of the control STEP takes.  */
int bp_controlled_lane (const bp_step *step, unsigned n);

static inline int
bp_step_lane (const bp_step *step, unsigned n)
{
  return step->insn->take ? step->insn->take (step, n)
                          : bp_controlled_lane (step, n);
}

/* For a row's FITS.  Whether i is a count by which a word, or a lane, can be
   shifted; the number of a lane; and that of any but the first.  */
bool bp_has_count (const bp_step *step);
bool bp_has_lane (const bp_step *step);
bool bp_has_lane_count (const bp_step *step);

bool bp_reads_constant (const bp_insn *insn);
/* The formula of STEP, whose values are numbered as its registers.  */
const bp_expr *bp_step_expr (const bp_step *step, bp_arena *arena);

#endif
