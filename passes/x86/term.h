/* A term is one rotation of one source, with zeros at some of the other bits.
   This finds the best few instructions for one.  */

#ifndef BITPERM_X86_TERM_H
#define BITPERM_X86_TERM_H

#include "scalar/beam.h"

enum
{
  /* A rotate and a mask make any term; a third may spare a 64-bit mask.  */
  X86_TERM_OPS = 3,
  /* A judgement, which affects only compile time.  */
  X86_TERM_CACHE = 512
};

typedef struct
{
  bp_piece piece;
  uint64_t zeros;
  /* The source may be overwritten.  */
  bool owns_source;
} x86_request;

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
    x86_request request;
    x86_term term;
  } cache[X86_TERM_CACHE];
} x86_beam_data;

/* The cost of loading a constant into a register.  */
unsigned x86_constant_cost (const bp_beam *beam);
/* The cheapest mask that keeps KEEP and clears CLEAR, and its COST.  */
uint64_t x86_choose_mask (const bp_beam *beam, uint64_t keep, uint64_t clear,
                          unsigned *cost);
/* Valid until the next call.  */
const x86_term *x86_find_term (const bp_beam *beam,
                               const x86_request *request);
bp_reg x86_build_term (const bp_beam *beam, const x86_request *request);

#endif
