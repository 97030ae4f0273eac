/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC would make of the vector statements that a plan might replace.  */

#ifndef BITPERM_VECTOR_ESTIMATES_H
#define BITPERM_VECTOR_ESTIMATES_H

#include "core/region/graph.h"

/* Statements that are priced without a trial.  */
typedef enum
{
  /* A cast, or a move of the first element to or from its own register.  */
  BP_RENAMING,
  BP_CONSTANT_LOAD,
  /* A constructor has one of the next two, and this for each later element. */
  BP_NEXT_ELEMENT,
  BP_CONSTRUCTION,
  BP_CONSTRUCTION_WITH_ZEROS,
  BP_EXTRACTION,
  BP_INSERTION,
  BP_SPREADING,
  /* GCC picks the best of several ways to shift all lanes alike.  */
  BP_UNIFORM_SHIFT,
  BP_BYTE_PERMUTATION
} bp_plain_statement;

bp_price bp_price_plain (const bp_machine *machine, bp_plain_statement kind);

/* Whether VALUE is logic that GCC will merge with its user's, in a ternary
   instruction.  */
bool bp_merges_into_user (const bp_machine *machine, const bp_value *value);
/* A shift by constants that differ between lanes.  */
bp_price bp_price_shift_by_lane (const bp_machine *machine, unsigned width,
                                 unsigned lane);

/* The low halves of the lanes of two vectors of WIDTH bits.  */
bp_price bp_price_packing (const bp_machine *machine, unsigned width);
bp_price bp_price_construction (unsigned elements);

/* Any other statement for which GCC has no instruction.  */
bp_price bp_price_scalarised (unsigned lanes);

/* The insns, other than copies, that a trial expansion has made.  */
typedef struct
{
  unsigned n_insns;
  struct
  {
    /* It depends on no input.  */
    bool is_constant;
    /* The size of the constant that it loads, or 0.  */
    unsigned loaded_bytes;
    /* Its user could read that from memory.  */
    bool is_foldable;
    bp_class kind;
  } insn[48];
  /* The statement's second operand is one constant for all lanes.  */
  bool is_uniform;
  bp_tie tie;
} bp_expansion;

bp_price bp_price_expansion (const bp_machine *machine,
                             const bp_expansion *expansion);

/* A shift of LANES lanes of LANE bits.  IS_UNIFORM says that its count is a
   scalar.  */
bp_price bp_price_variable_shift (const bp_machine *machine, unsigned lanes,
                                  unsigned lane, bool is_uniform);

/* Whether narrow funnel shifts by lane vectorise only when they are
   widened.  */
bool bp_needs_wide_funnels (const bp_machine *machine);

#endif
