/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The families of PowerPC CPU.  */

#include "powerpc/powerpc.h"

/* Each timing is micro-ops, latency and throughput, as llvm-mca 22 gives them
   with -instruction-tables.  testsuite/bitperm.unit/cpus.c compares the
   two.  */
/* clang-format off */
#define AMENDED(...) { __VA_ARGS__, true }
const bp_cpu bp_powerpc_cpus[] = {
  /* 32-bit and embedded cores, which have not been timed: llvm-mca 22 has no model of the 440, 750, 7450,
     e500, e5500 or A2.  The figures assume a core of two pipelines, with one load or store a cycle.  */
  { NULL, "generic", 2, 6,
    { [BP_SIMPLE] = { 1, 1, 50 }, [BP_MULTIPLY] = { 1, 4, 200 }, [BP_LOAD] = { 1, 2, 100 },
      [BP_STORE] = { 1, 1, 100 }, [BP_VECTOR] = { 1, 1, 100 }, [BP_SHUFFLE] = { 1, 2, 100 } } },
  /* POWER4 to POWER7.  The models of POWER7 and POWER8 count dispatch as a micro-op, and this one has no
     loads.  */
  { "pwr7", "power7", 8, 96,
    { [BP_SIMPLE] = { 2, 2, 50 }, [BP_MULTIPLY] = { 2, 5, 50 }, [BP_BY_CONTROL] = AMENDED (2, 3, 50),
      [BP_LOAD] = AMENDED (2, 3, 50), [BP_STORE] = { 3, 1, 50 }, [BP_VECTOR] = { 2, 2, 100 },
      [BP_SHUFFLE] = { 2, 3, 100 } } },
  /* POWER8.  The model has no bpermd.  */
  { "pwr8", "power8", 8, 128,
    { [BP_SIMPLE] = { 2, 2, 50 }, [BP_MULTIPLY] = { 2, 5, 50 }, [BP_BY_CONTROL] = AMENDED (2, 3, 50),
      [BP_LOAD] = { 2, 3, 50 }, [BP_STORE] = { 2, 1, 50 }, [BP_INTO_VECTOR] = { 2, 5, 50 },
      [BP_OUT_OF_VECTOR] = { 2, 5, 50 } } },
  /* POWER9.  */
  { "pwr9", "power9", 6, 26,
    { [BP_SIMPLE] = { 1, 2, 25 }, [BP_SHIFT] = { 1, 2, 50 }, [BP_MULTIPLY] = { 1, 5, 50 },
      [BP_BY_CONTROL] = { 1, 3, 25 }, [BP_LOAD] = { 1, 4, 25 }, [BP_STORE] = { 1, 1, 50 },
      [BP_VECTOR] = { 2, 2, 50 }, [BP_SHUFFLE] = { 1, 3, 50 }, [BP_INTO_VECTOR] = { 1, 2, 25 },
      [BP_OUT_OF_VECTOR] = { 1, 2, 25 } } },
  /* POWER10 and later.  When it simulates, the model takes a cycle off the latency of simple instructions, for
     forwarding.  */
  { "pwr10", "power10", 8, 48,
    { [BP_SIMPLE] = AMENDED (1, 2, 25), [BP_VECTOR] = { 1, 3, 25 }, [BP_WIDE_SWAP] = { 1, 4, 25 }, [BP_MULTIPLY] = { 1, 5, 25 },
      [BP_BY_MASK] = { 1, 7, 25 }, [BP_BY_CONTROL] = { 1, 4, 25 }, [BP_LOAD] = { 1, 6, 50 },
      [BP_STORE] = { 1, 3, 50 }, [BP_SHUFFLE] = { 1, 4, 25 }, [BP_INTO_VECTOR] = { 1, 3, 25 },
      [BP_OUT_OF_VECTOR] = { 1, 3, 25 } } },
  { NULL },
};
/* clang-format on */
