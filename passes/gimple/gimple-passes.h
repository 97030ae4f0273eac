/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The GIMPLE passes: what their files share.  */

#ifndef BITPERM_GIMPLE_GIMPLE_PASSES_H
#define BITPERM_GIMPLE_GIMPLE_PASSES_H

#include "rtl/rtl-passes.h"

namespace bitperm
{

/* read-scalar.cc */
/* The width of a value of TYPE if maps can hold it, else 0.  */
unsigned width_of_type (const_tree type);

/* The same, but also for each lane of a vector.  A comparison's has one
   bit.  */
unsigned width_of_lane (const_tree type);

/* The assignment that gives X, or null.  */
gassign *assignment_of (tree x);
/* ERROR_MARK unless STMT, which may be null, is an assignment.  */
tree_code rhs_code_of (const gimple *stmt);
/* Whether STMT is an OR, an XOR or a sum.  */
bool is_join (const gimple *stmt);

/* Whether STMT shifts or rotates by a count that is not constant.  */
bool is_variable_shift (const gimple *stmt);

/* NAME as a source of its own, with the zeros that GCC knows of.  */
void map_of_leaf (tree name, bp_map *map);

/* Turns GIMPLE into expressions.  That of a vector is for any one lane.  */
class translator : protected expr_maker
{
public:
  explicit translator (bp_arena *arena) : expr_maker{ arena } {}
  virtual ~translator () {}
  /* What STMT assigns, or null if that cannot be said.  */
  const bp_expr *translate (gimple *stmt);
  const bp_expr *operand (tree x);

protected:
  /* The expression that stands for the SSA name NAME.  */
  virtual const bp_expr *name (tree name) = 0;
  /* Each is null if that cannot be said.  */
  const bp_expr *translate_condition (gcond *test);
  /* For a PHI that joins the two arms of an if, which is stored in GUARD.  */
  const bp_expr *translate_phi (gphi *phi, gcond **guard);
  const bp_expr *compare (tree_code code, tree a, tree b, unsigned width);
  const bp_expr *select (const bp_expr *condition, tree a, tree b);

private:
  const bp_expr *rotate (bool left, tree x, tree count);
  const bp_expr *convert (tree x, unsigned width);
  const bp_expr *extract (tree field, unsigned width);
  const bp_expr *translate_assignment (gassign *stmt, unsigned width);
};

/* prices.cc */

/* What GCC would make of STMT for a machine's WORDS and VECTORS.  */
bp_price price_of (const bp_machine *words, const bp_machine *vectors,
                   gimple *stmt);
/* The same for a load or a store, as KIND says, of BITS that are no vector.
   Its depth counts the accesses.  */
bp_price price_of_access (bp_class kind, unsigned bits, bool is_field);
bool is_bit_field (tree reference);

/* roots.cc */
/* Collect the results of the statements that IS_SEED accepts, and the few
   names computed from each alone, outermost first.  */
void find_roots (function *fn, bool (*is_seed) (const gimple *),
                 vec<tree> &roots);
bool is_available_at (tree name, gimple *stmt);

/* draft.cc */

/* Statements that are in no block yet, and what to say of them.  Unless they
   are committed, they are discarded.  */
class draft
{
public:
  explicit draft (location_t location) : location (location) {}
  ~draft ();
  /* Returns false.  */
  bool refuse (bp_reason reason) const;
  /* Whether the user allows one more rewrite.  If not, it is refused.  */
  bool allows (bp_kind kind) const;
  /* Whether code that costs AFTER is better than OLD.  If not, it is
     refused.  */
  bool pays (std::initializer_list<gimple *> old, const bp_cost &after) const;
  void describe (const note &change);
  /* Make NAME the VALUE that the statements compute, unless that is null or
     fails to verify.  */
  bool commit (tree name, tree value);
  /* The same for a rewrite that the caller has verified.  */
  void commit_verified (tree name, tree value);
  /* Note the rewrites, and give up the statements.  */
  gimple_seq release ();

  gimple_seq seq = NULL;
  const location_t location;

private:
  auto_vec<note, 2> notes;
};

/* Delete those of NAMES that no longer have a use.  Operands come first.  */
void remove_dead (const vec<tree> &names);

/* carried.cc */

/* Note in VALUE whether NAME is in a loop, and which recurrence it is part
   of.  */
void place_in_loop (bp_value *value, tree name);

/* flow.cc */

/* The blocks of FN, each after those that dominate it.  */
void list_in_order (function *fn, vec<basic_block> &blocks);
void list_blocks (class loop *loop, vec<basic_block> &blocks);
/* All but PHIs, labels and debug statements.  The list is a copy, so that one
   may be replaced when it is reached.  */
std::vector<gimple *> statements_of (basic_block bb);
std::vector<gimple *> statements_of (class loop *loop);
/* Apply ACTION to each loop within LOOP that has none within it.  ACTION may
   add loops, which go to the front of their lists and so are not met.  */
template <typename function_type>
void
for_each_innermost (function_type action,
                    class loop *loop = current_loops->tree_root)
{
  if (!loop->inner && loop_outer (loop))
    action (loop);
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    for_each_innermost (action, inner);
}
/* If the profile is a real one, leave the blocks OLD only SHARE of their
   counts.  */
void scale_profile (const vec<basic_block> &old, profile_probability share);
/* Whether a statement outside LOOP, other than a debug one, reads NAME.  */
bool is_used_after (tree name, class loop *loop);
/* GCC copies what is new in AROUND for each turn that a pragma unrolls, there
   or further out.  Pay for the copies of that many STATEMENTS, if the budget
   allows.  */
bool afford_copies (class loop *around, unsigned statements);
unsigned count_statements (class loop *loop);
/* How many values of WIDTH bits the vectoriser might take at once in LOOP.  */
unsigned lanes_in (class loop *loop, unsigned width);
location_t location_of_loop (class loop *loop);
location_t location_of_definition (tree name);
/* Have the debugger forget, from the start of PATH on, each variable that the
   blocks OLD assign.  PATH goes round them.  */
void forget_variables (basic_block path, const vec<basic_block> &old);

/* types.cc */

/* Something that may be true of an aggregate.  */
struct type_property
{
  /* Whether it holds of TYPE, or of any part of it.  */
  bool holds_within (const_tree type);

  bool (*holds_of) (const_tree aggregate);
  /* By the numbers of types, which GCC never uses twice.  */
  using table = hash_map<int_hash<unsigned, UINT_MAX>, bool>;
  table *answers;
};

/* It has the other order of bytes.  */
extern type_property reversed_order;

/* write.cc */

inline tree
word_type (unsigned width, bool is_unsigned = true)
{
  return build_nonstandard_integer_type (width, is_unsigned);
}

/* Add to SEQ a statement that is not folded, and return its result.  */
tree append_assign (gimple_seq *seq, tree type, tree_code code, tree a,
                    tree b = NULL_TREE, tree c = NULL_TREE);

/* Says what the atoms of a map number: by default, SSA names.  */
class source_finder
{
public:
  virtual ~source_finder () {}
  virtual tree
  source (unsigned number)
  {
    return ssa_name (number);
  }
  virtual unsigned source_width (unsigned number) = 0;
};

/* Add to SEQ what EXPR makes of the NAMES of a graph, as a value of TYPE.  */
tree build_expr (gimple_seq *seq, tree type, const bp_expr *expr,
                 const vec<tree> &names);
/* The same for the goals of REWRITE.  Null if this GCC cannot emit its
   plan.  */
tree build_rewrite (gimple_seq *seq, tree type, const bp_rewrite *rewrite,
                    const vec<tree> &names);

/* The same for COUNT STEPS of the portable target, on each lane of SOURCES. */
tree build_lane_steps (gimple_seq *seq, tree type, const bp_step *steps,
                       unsigned count, bp_reg result,
                       const vec<tree> &sources);

/* Add to TALLY what MAP would cost.  Fails if it cannot be built.  */
bool tally_map (bp_removal *tally, const bp_machine *machine,
                const bp_map *map, source_finder *finder);

/* Add plain shifts and masks for a MAP that has been tallied.  Null if they
   cannot be planned after all.  */
tree build_map (gimple_seq *seq, tree type, const bp_map *map,
                source_finder *finder, bool is_thorough = false);

/* rotate-sums.cc */
void sum_rotates (function *fn);

/* wide-shuffles.cc and narrow-shuffles.cc.  STMT is a constant shuffle of any
   size, and WIDTH is that of a vector register, or 0.  */
void split_wide_shuffle (gassign *stmt, unsigned width);
void recast_narrow_shuffle (gassign *stmt, unsigned width);
/* The lane of its operands that STMT puts in LANE.  */
unsigned picked_lane (const gassign *stmt, unsigned lane);

/* pass-*.cc.  plugin/pipeline.cc says when each runs.  */
void forget_merged_facts ();
void mark_originals (function *fn);
void rewrite_early_words (function *fn);
void follow_rewrites (function *fn);
void supply_results (function *fn);
void widen_funnels (function *fn);
void rewrite_funnels (function *fn);
void rewrite_words (function *fn);
void rewrite_vectors (function *fn);
void rewrite_disjoint_adds (function *fn);

} // namespace bitperm

#endif
