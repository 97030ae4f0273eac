/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the passes share: the user's choices, and the way to report.  */

#ifndef BITPERM_GLUE_GLUE_H
#define BITPERM_GLUE_GLUE_H

#include "glue/note.h"

extern "C"
{
#include "core/expr/formula.h"
#include "core/map/word.h"
#include "core/plan/builder.h"
#include "core/region/profit.h"
#include "core/util/assume.h"
#include "core/util/bounds.h"
#include "core/util/budget.h"
#include "rotate/chain.h"
#include "rotate/recipes.h"
#include "scalar/portable.h"
#include "vector/estimates.h"
#include "vector/vector.h"
}

namespace bitperm
{

enum pext_choice
{
  PEXT_AUTO,
  PEXT_ON,
  PEXT_OFF
};

struct user_options
{
  bool disabled, report, report_missed, summary, dump, verify, avoids_vectors;
  /* Code over memory gets vectors even under -fno-tree-vectorize.  */
  bool insists_on_vectors;
  /* Bit N is set if kernels may be made for cpu_levels[N].  */
  unsigned levels;
  /* Bit N is set if the bp_kind N is not to be rewritten.  */
  unsigned excluded_kinds;
  bool is_limited;
  unsigned long limit;
  pext_choice pext;
};

extern user_options options;

/* assumptions.cc */
bool has_broken_assumption ();

/* codes.cc.  Where there is no equivalent, these give BP_OP_COUNT, ERROR_MARK
   and UNKNOWN.  TYPE is that of the operands.  */
bp_op op_of (tree_code code, const_tree type);
bp_op op_of (const_rtx x);
/* Those never give an opaque operation, and this gives no other.  */
bp_op opaque_op_of (tree_code code, const_tree type);
/* For a call of a builtin that moves bits.  */
bp_op op_of_call (const gimple *stmt);
tree_code tree_code_of (bp_op op);
rtx_code code_of (bp_op op);

/* exempt.cc */
void register_exempting_attribute (void *, void *);
bool is_exempt (tree function);
/* Whether SCOPE lies in an inlined copy of an exempt function.  */
bool is_exempt_scope (tree scope);
/* The same for a function with ATTRIBUTE.  */
bool is_inlined_from (tree scope, const char *attribute);

/* exposure.cc */
/* Note that the current function, which is past inlining, is exposed.  */
void expose_function ();
bool is_exposed (function *fn);
/* Before inlining, give it a mark that makes suspects of all its statements,
   wherever they are copied in this file.  */
void expose_copies_of_function ();
/* Whether STMT comes from a function that has that mark.  */
bool is_exposed_copy (const gimple *stmt);

/* Some locations in the current function.  It starts empty in each.  */
class location_set
{
public:
  bool is_empty () const;
  void add (location_t location);
  bool has (location_t location) const;

private:
  using table = hash_set<int_hash<location_t, UNKNOWN_LOCATION>>;
  table *members;
  int owner;
};

/* The code that exposes the function if GCC puts it in vectors, and the
   kernels whose general registers are to be wiped.  */
extern location_set suspects, word_kernels;

/* budget.cc */

/* Add the share of the pass that is about to run.  */
void grant_budget (function *fn);

/* Work that is done while one of these lives is free, and has no limit.  That
   is for reports and checks, which must change no code, and for finishing a
   rewrite that has been judged.  */
struct unbilled_scope
{
  unbilled_scope () { bp_budget = INT64_MAX; }
  ~unbilled_scope () { bp_budget = budget; }
  const int64_t budget = bp_budget;
};

/* asm-parts.cc */

/* A constraint, and its value.  */
using asm_operand = std::pair<const char *, tree>;
/* Add a volatile asm to SEQ.  Its OUTPUTS are new SSA names, or memory.  */
gasm *add_asm (gimple_seq *seq, const char *text,
               std::initializer_list<asm_operand> outputs,
               std::initializer_list<asm_operand> inputs);
/* Whether HOLDS is true, and X has all of BITS.  */
tree build_and_has_bits (gimple_seq *seq, tree holds, tree x, uint64_t bits);

/* remarks.cc */
/* Whether one more change may be made, after PENDING that are not yet
   noted.  */
bool may_change (unsigned pending = 0);
bool may_rewrite (bp_kind kind, unsigned pending = 0);
bool has_changed (function *fn);
/* How many of the changes that have been reported were to scalar code.  */
unsigned long count_scalar_changes ();
bool wants_misses ();
location_t location_or_function (location_t location);
/* Count a change against the limit, and report it.  */
void note_change (location_t location, const note &change);
/* The two halves of that, for a change that may yet be taken back.  */
void count_change (location_t location, const note &change);
void report_change (location_t location, const note &change);
/* A note for report=missed.  Frees TEXT.  */
void note_missed (location_t location, char *text);
/* Say why WHAT is left alone, and return false.  */
bool refuse (location_t location, const char *what, bp_reason reason);
void note_remark (location_t location, const bp_remark *remark);
/* Also stops the planners from using it.  */
void note_missing_pattern (const bp_step *step);

/* numbers.cc */
/* A scalar has one.  */
unsigned count_lanes (const_tree type);
bp_mask mask_of_number (const wide_int_ref &number);
/* MASK as a constant of TYPE, or in each of its lanes.  */
tree constant_of_mask (tree type, const bp_mask *mask);

/* What the readers of GIMPLE and of RTL make expressions with.  */
struct expr_maker
{
  const bp_expr *
  make (bp_op op, unsigned width, const bp_expr *a, const bp_expr *b = NULL,
        const bp_expr *c = NULL)
  {
    return bp_expr_new (arena, op, width, a, b, c);
  }
  /* A position or a number of bits.  */
  const bp_expr *
  literal (unsigned bits)
  {
    return bp_expr_word (arena, 32, bits);
  }

  bp_arena *arena;
};

} // namespace bitperm

#endif
