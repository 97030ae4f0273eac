/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writing GIMPLE for traced values and for kernels.  */

#ifndef BITPERM_VERSIONING_WRITERS_H
#define BITPERM_VERSIONING_WRITERS_H

#include "trace/tracer.h"

namespace bitperm
{

/* Each thing is computed when it is first asked for, so a guard reads nothing
   that only a later guard makes safe.  */
class affine_writer
{
public:
  explicit affine_writer (const value_table &values) : values (values) {}

  /* X does not depend on the data of this turn.  */
  tree value (traced *x);
  /* The WIDTH bits of SCALAR, as an unsigned number that SEQ computes.  */
  tree part (const scalar_part &scalar, unsigned width, gimple_seq *seq);
  /* AFFINE, modulo the unsigned TYPE.  */
  tree sum (const bp_affine &affine, tree type);
  /* AFFINE, as a pointer that derives from the symbol BASE.  */
  tree address (const bp_affine &affine, unsigned base);
  /* From now on T is TURN, a sizetype, and what depends on it goes to SEQ.  */
  void
  set_turn (tree new_turn, gimple_seq *seq)
  {
    turn = new_turn;
    varying = seq;
  }

  /* What depends on no turn, and is in no block yet.  */
  gimple_seq front = NULL;
  /* The new names for those that hold data from the turn before.  */
  hash_map<tree, tree> carried;
  /* The loads that the front has made.  */
  auto_vec<gimple *> loads;
  /* What follows runs only if all the guards have passed.  */
  bool is_guarded = false;
  /* Before that, it has made a load that the code might not.  */
  bool has_read_early = false;

private:
  tree compute (traced *x);

  const value_table &values;
  hash_map<traced *, tree> computed;
  tree turn = size_zero_node;
  gimple_seq *varying = &front;
};

/* write-affine.cc */

/* X, an integer or a pointer, as another such TYPE.  */
tree build_conversion (gimple_seq *seq, tree type, tree x);
/* X, an integer or a vector, as a value of which GIMPLE's passes know nothing,
   not even that it is undefined.  It takes no instruction.  */
tree build_veil (gimple_seq *seq, tree x);
/* The WIDTH bits of the unsigned X from OFFSET up.  */
tree build_part (gimple_seq *seq, tree x, unsigned offset, unsigned width);
/* An unaligned TYPE at OFFSET bytes from POINTER.  */
tree build_access (tree type, tree pointer, int offset, tree alias_type);
/* Returns TARGET, or a new name if that is null.  */
tree build_move (gimple_seq *seq, tree target, tree source);

/* write-by-length.cc */

/* Store the vector STORED, of TYPE, at OFFSET bytes from POINTER; or if that
   is null, return a load.  Either touches only LENGTH bytes, which is signed
   and below 256, and none past the vector.  A load has zeros after them.  */
tree build_by_length (gimple_seq *seq, tree type, tree stored, tree pointer,
                      int offset, tree length);

/* write-kernel.cc */

/* What a kernel is given: a pointer to each window that it touches, with the
   type that says what its accesses may alias; and its scalars, in order.  */
struct kernel_arguments
{
  tree pointer[BP_MAX_WINDOWS] = {}, alias_type[BP_MAX_WINDOWS] = {};
  auto_vec<tree> scalars;
  /* If not null, the signed offset at which the window's accesses stop.  */
  tree limit[BP_MAX_WINDOWS] = {};
};

/* Add KERNEL to BODY, and those of its nodes that do not vary to FRONT.
   RESULTS receives its results.  It needs to know nothing of the code that it
   replaces. If this GCC cannot emit a step, it fails, and leaves code that is
   valid but wrong.  */
bool write_kernel (const bp_kernel &kernel, const kernel_arguments &arguments,
                   gimple_seq *front, gimple_seq *body, vec<tree> &results);

/* kernel-call.cc */

/* What the scalar NODE of a kernel for TRACE stands for.  */
const scalar_part &scalar_of (const tracer &trace, const bp_node *node);
/* Fill in the ARGUMENTS of the KERNEL for TRACE.  What varies goes to SEQ.  */
void write_arguments (const tracer &trace, const bp_kernel &kernel,
                      affine_writer &writer, gimple_seq *seq,
                      kernel_arguments &arguments);
/* A value of TYPE from the next of RESULTS, of which NEXT are taken.  */
tree join_results (gimple_seq *seq, tree type, const vec<tree> &results,
                   unsigned *next);

} // namespace bitperm

#endif
