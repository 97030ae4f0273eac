/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Proving that every period of a loop does what the first does, a little
   further on.

   A few turns with the real starting values suggest by how much each variable
   steps.  The loop is then traced from the start of period T, and each
   variable must come out as it would go into period T + 1.  One that does not
   is carried: it is data, which each period computes for the next.  */

#ifndef BITPERM_TRACE_INDUCTION_H
#define BITPERM_TRACE_INDUCTION_H

#include "trace/tracer.h"

namespace bitperm
{

struct loop_variable
{
  /* The result of its PHI, and the first argument.  */
  tree name, start;
  int64_t step;
  bool is_carried;
  /* Nothing promises that it stays within its type.  */
  bool may_wrap;
  /* As the trace began.  */
  traced *value;
};

/* The loop goes on while LOW is CODE to HIGH.  Each turn brings them CLOSING
   nearer.  */
struct loop_count
{
  tree_code code;
  traced *low, *high;
  uint64_t closing;
};

class induction
{
public:
  induction (trace_cache &cache, edge entry, edge exit);
  ~induction () { delete trace; }

  /* Find the period, and trace one.  */
  bp_reason start ();
  /* Trace COUNT periods afresh.  */
  bp_reason retrace (unsigned count);
  /* The value with which VARIABLE would start the next turn.  */
  traced *
  latest (const loop_variable &variable) const
  {
    return trace->value (variable.name);
  }
  /* The turns that the loop makes, or -1 if that is not a constant.  */
  int64_t constant_turns () const;

  edge entry, exit;
  /* In turns.  */
  unsigned period = 1;
  auto_vec<loop_variable> variables;
  tracer *trace = NULL;
  loop_count count = {};

private:
  bool begin (bool is_symbolic);
  bool run_turns (unsigned turns);

  bool find_cycle ();
  bool guess_steps ();
  bool has_stepped (loop_variable &variable, unsigned periods);
  bool is_even (bool is_second, int64_t *step);
  bool find_count ();

  trace_cache &cache;
  /* A fast path leads ENTRY elsewhere.  */
  basic_block header;
};

} // namespace bitperm

#endif
