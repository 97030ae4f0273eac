/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Kernels for later CPUs than the flags name.  Each *variant* is a satellite
   that is compiled for one *level*, and a fast path calls the best that the
   running CPU has:

       if (the guards pass)
         if (has avx512)  variant_for_avx512 (...);
         else if (has avx2)  variant_for_avx2 (...);
         else  goto the old code;

   These paths are added first, and leave the old code as it was.  That then
   gets its own fast paths, just as it would without them.  */

#ifndef BITPERM_VERSIONING_DISPATCH_H
#define BITPERM_VERSIONING_DISPATCH_H

#include "versioning/fast-path.h"

namespace bitperm
{

/* What a variant for a stream needs beside its kernel.  */
struct stream_call
{
  loop_shape shape;
  /* The periods to do, as a sizetype.  Unless it repeats, those past the last
     whole turn are left.  */
  tree periods;
  /* What the loop carries, if anything: the result of its PHI, and its first
     value.  */
  tree carried, start;
};

class dispatcher
{
public:
  dispatcher (versioner &pass, tracer &trace, unsigned width, bool is_stream)
      : pass (pass), trace (trace), width (width), is_stream (is_stream)
  {
  }
  ~dispatcher ();
  /* Plan for each level, and keep those that beat the one below.  */
  bp_reason find (bp_context around);
  /* Add the calls to PATH, whose guards have passed.  STREAM is null for a
     block.  Returns the carried value afterwards, or null.  */
  tree write (fast_path &path, const stream_call *stream, const char *what);

  /* From the lowest level up.  */
  auto_vec<kernel_plan *, n_cpu_levels> plans;
  /* Some level's was searched for in vain.  */
  bool lacks_kernel = false;

private:
  versioner &pass;
  tracer &trace;
  const unsigned width;
  const bool is_stream;
  auto_vec<unsigned, n_cpu_levels> levels;
};

/* variant.cc */

/* Make the variant of PLAN for LEVEL, and return a call to it, which is in no
   block.  Its arguments go to PATH's front.  Null if GCC cannot emit it.  */
gcall *build_variant_call (fast_path &path, const kernel_plan &plan,
                           unsigned level, const stream_call *stream);

/* probe.cc.  A set of levels has bit 0 set, and bit N + 1 for level N.  */

inline tree
level_bit (unsigned level)
{
  return build_int_cst (unsigned_type_node, 2 << level);
}

/* Add code that gets the running CPU's set, and return that.  Most times it is
   only what REMEMBERED loads.  */
tree write_level_query (flow_writer &out, tree *remembered);

} // namespace bitperm

#endif
