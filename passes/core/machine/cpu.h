/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How long a family of CPUs takes over each class of instruction.  */

#ifndef BITPERM_MACHINE_CPU_H
#define BITPERM_MACHINE_CPU_H

#include <stdbool.h>

enum
{
  /* Throughputs are in hundredths of a cycle.  */
  BP_CYCLE = 100,
  /* The most families that one tuning aims at.  */
  BP_MAX_CPUS = 5
};

/* What instructions compete for.  Each takes an issue slot, and any that
   computes also takes one of the integer or of the vector units.  */
typedef enum
{
  BP_ISSUE,
  BP_LOAD_UNIT,
  BP_STORE_UNIT,
  BP_INTEGER_UNIT,
  BP_SHIFT_UNIT,
  BP_MULTIPLY_UNIT,
  BP_VECTOR_UNIT,
  BP_VECTOR_SHIFT_UNIT,
  BP_SHUFFLE_UNIT,
  BP_UNIT_COUNT
} bp_unit;

typedef enum
{
#define BP_CLASS(name, ...) name,
#include "core/machine/classes.def"
#undef BP_CLASS
  BP_CLASS_COUNT
} bp_class;

typedef struct
{
  /* THROUGHPUT is the time from one to the next, if they are independent.  */
  unsigned short uops, latency, throughput;
  /* It differs from llvm-mca's figure, for a reason that its row gives.  */
  bool is_amended;
} bp_timing;

typedef struct
{
  /* llvm-mca's name for it, or null if that has no model.  */
  const char *model;
  /* Patterns, separated by spaces, for GCC's names of tunings that aim at
     it.  */
  const char *tunings;
  unsigned issue_width;
  /* The micro-ops that can wait for their inputs while later ones run.  */
  unsigned queue;
  /* Entries without micro-ops are left to classes.def.  */
  bp_timing timing[BP_CLASS_COUNT];
} bp_cpu;

/* The families on none of which code may become slower.  */
typedef struct
{
  unsigned n_cpus;
  /* With every timing filled in.  */
  bp_cpu cpu[BP_MAX_CPUS];
} bp_tuning;

bp_unit bp_unit_of (bp_class kind);
/* The tuning NAME among the rows CPUS, which end with an empty one.  A name
   that no row has means "generic".  The answer stays valid.  */
const bp_tuning *bp_find_tuning (const bp_cpu *cpus, const char *name);
/* For machines that are no CPU: every instruction is a simple one.  */
const bp_tuning *bp_nominal_tuning (void);
/* Whether instructions of KIND are one micro-op of at most LATENCY on each. */
bool bp_is_fast (const bp_tuning *tuning, bp_class kind, unsigned latency);

#endif
