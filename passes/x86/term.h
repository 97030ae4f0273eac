/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A term is one rotation of one source, with zeros at some of the other bits.
   This finds the best few instructions for one.  */

#ifndef BITPERM_X86_TERM_H
#define BITPERM_X86_TERM_H

#include "scalar/beam.h"

enum
{
  /* A rotate and a mask make any term; a third may spare a 64-bit mask.  */
  X86_TERM_OPS = 3,
  /* This affects only compile time: at half or double, the scorecard's x86-64
     words are the same.  */
  X86_TERM_CACHE = 512,
  /* A flag in bp_move's variant: the source may be overwritten.  */
  X86_OWNS_SOURCE = 1
};

typedef struct
{
  /* With any copy of the source; see BP_OP_COST.  */
  unsigned cost;
  /* From last to first, for bp_apply.  */
  unsigned n_ops;
  struct x86_term_op
  {
    uint64_t operand;
    bp_op op;
    unsigned width;
  } op[X86_TERM_OPS];
} x86_term;

/* The data of one beam search.  Only FILLED needs clearing.  */
typedef struct
{
  /* A 32-bit result must be zero-extended.  */
  bool extends;
  /* No free bit lies below one that matters, so a sum can serve as an OR.  */
  bool is_exact;
  bool filled[X86_TERM_CACHE];
  struct
  {
    bp_move move;
    x86_term term;
  } cache[X86_TERM_CACHE];
} x86_beam_data;

/* The cost of loading a constant into a register.  */
unsigned x86_constant_cost (const bp_beam *beam);
/* The cheapest mask that keeps KEEP and clears CLEAR, and its COST.  */
uint64_t x86_choose_mask (const bp_beam *beam, uint64_t keep, uint64_t clear,
                          unsigned *cost);
/* The term of MOVE's piece, with zeros under its mask.  Valid until the next
   call.  */
const x86_term *x86_find_term (const bp_beam *beam, const bp_move *move);
bp_move_builder x86_build_term;

#endif
