/* The rows of a target's instruction table, and steps, which are uses of them.

   A row's formula is the instruction's meaning.  It is written like RTL:

     (ior (and (rol b i) j) (and a (not j)))

   a and b are the step's registers, i and j its immediates, and w its width.
   Every term has the width of the one around it unless it gives its own, as in
   (zext a:8).  The checker evaluates the formula, and unless the row says
   otherwise the emitter hands GCC that very shape.  */

#ifndef BITPERM_INSN_H
#define BITPERM_INSN_H

#include "core/expr.h"

/* The number of a source or of a step's result.  */
typedef int bp_reg;

enum
{
  BP_NO_REG = -1,
  BP_STEP_INPUTS = 2,
  BP_MAX_SYNTAX = 80
};

/* Which input an instruction overwrites.  */
typedef enum
{
  BP_UNTIED,
  BP_TIED_FIRST,
  BP_TIED_EITHER
} bp_tie;

typedef struct
{
  unsigned char ops;
  unsigned char latency;
  unsigned char bytes;
  bp_tie tie;
} bp_price;

enum
{
  /* At 32 bits, there is a form that clears the upper half as well.  */
  BP_EXTENDS = 1,
  /* GCC has no pattern, so the syntax is emitted as an asm.  */
  BP_NEEDS_ASM = 2,
  /* No input can be in memory.  */
  BP_NEEDS_REGISTERS = 4
};

typedef struct bp_step bp_step;

typedef struct
{
  /* An asm template: %0 is the result, %1 and %2 are a and b.  @i and @j are
     the immediates, and the target defines other letters.  */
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
  /* For a shape unlike the formula, GCC's names for it at 32 and 64 bits.  */
  const char *pattern[2];
} bp_insn;

struct bp_step
{
  const bp_insn *insn;
  unsigned width;
  /* The result is zero-extended from 32 to 64 bits.  */
  bool extended;
  bp_reg input[BP_STEP_INPUTS];
  uint64_t i, j;
};

static inline unsigned
bp_step_result_width (const bp_step *step)
{
  return step->extended ? 64 : step->width;
}

/* The formula of STEP, whose values are numbered as its registers.  */
const bp_expr *bp_step_expr (const bp_step *step, bp_arena *arena);

#endif
