/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The families of x86 CPU.  Patterns let a later GCC's new names find their
   kin.  */

#include "x86/x86.h"

#include <fnmatch.h>
#include <string.h>

/* Each timing is micro-ops, latency and throughput, as llvm-mca 22 gives them
   with -instruction-tables.  testsuite/bitperm.unit/cpus.c compares the
   two.  */
/* clang-format off */
#define AMENDED(...) { __VA_ARGS__, true }
const bp_cpu bp_x86_cpus[] = {
  /* Intel's big cores before Ice Lake.  On all of Intel's, a high byte takes a cycle more than the model says,
     and a move to a vector two.  */
  { "skylake", "generic fast-pext intel core2 nehalem sandybridge haswell skylake* cannonlake cascadelake cooperlake pentium* nocona", 4, 96,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_HIGH_BYTE] = AMENDED (1, 2, 25), [BP_SHIFT] = { 1, 1, 50 },
      [BP_ROTATION_BY_REGISTER] = { 3, 3, 150 }, [BP_DOUBLE_SHIFT] = { 1, 3, 100 },
      [BP_DOUBLE_SHIFT_BY_REGISTER] = { 4, 6, 100 }, [BP_SWAP] = { 1, 1, 50 }, [BP_WIDE_SWAP] = { 2, 2, 50 },
      [BP_MULTIPLY] = { 1, 3, 100 }, [BP_BY_CONTROL] = { 2, 2, 50 }, [BP_LOAD] = { 1, 5, 50 },
      [BP_STORE] = { 1, 1, 100 }, [BP_VECTOR] = { 1, 1, 33 }, [BP_VECTOR_BLEND] = { 2, 2, 67 },
      [BP_VECTOR_SHIFT] = { 1, 1, 50 }, [BP_VECTOR_MULTIPLY] = { 1, 5, 50 },
      [BP_VECTOR_WIDE_MULTIPLY] = { 2, 10, 100 }, [BP_SHUFFLE] = { 1, 1, 100 },
      [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_INTO_VECTOR] = AMENDED (1, 3, 100),
      [BP_OUT_OF_VECTOR] = { 1, 2, 100 }, [BP_PREDICATE] = AMENDED (1, 4, 100) } },
  /* Ice Lake to Rocket Lake.  */
  { "icelake-server", "intel icelake* tigerlake rocketlake", 5, 128,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_HIGH_BYTE] = AMENDED (1, 2, 25), [BP_SHIFT] = { 1, 1, 50 },
      [BP_ROTATION_BY_REGISTER] = { 3, 3, 150 }, [BP_DOUBLE_SHIFT] = { 1, 3, 100 },
      [BP_DOUBLE_SHIFT_BY_REGISTER] = { 4, 6, 100 }, [BP_SWAP] = { 1, 1, 50 }, [BP_WIDE_SWAP] = { 2, 2, 50 },
      [BP_MULTIPLY] = { 1, 3, 100 }, [BP_BY_CONTROL] = { 2, 2, 50 }, [BP_LOAD] = { 1, 5, 50 },
      [BP_STORE] = { 1, 1, 50 }, [BP_VECTOR] = { 1, 1, 33 }, [BP_VECTOR_BLEND] = { 2, 2, 67 },
      [BP_VECTOR_SHIFT] = { 1, 1, 50 }, [BP_VECTOR_MULTIPLY] = { 1, 5, 50 },
      [BP_VECTOR_WIDE_MULTIPLY] = { 2, 10, 100 }, [BP_SHUFFLE] = { 1, 1, 50 },
      [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_NARROWING] = { 2, 4, 200 },
      [BP_INTO_VECTOR] = AMENDED (1, 3, 100), [BP_OUT_OF_VECTOR] = { 1, 2, 100 }, [BP_PREDICATE] = { 1, 4, 100 } } },
  /* Golden Cove and later.  A copy takes an issue slot, and no time.  */
  { "alderlake", "generic fast-pext alderlake *rapids* arrowlake* pantherlake novalake", 6, 96,
    { [BP_SIMPLE] = { 1, 1, 20 }, [BP_COPY] = AMENDED (1, 0, 17), [BP_HIGH_BYTE] = AMENDED (1, 2, 20),
      [BP_SHIFT] = { 1, 1, 50 }, [BP_ROTATION] = { 2, 1, 100 }, [BP_SHIFT_BY_REGISTER] = { 1, 3, 50 },
      [BP_ROTATION_BY_REGISTER] = { 2, 2, 100 }, [BP_DOUBLE_SHIFT] = { 1, 3, 100 },
      [BP_DOUBLE_SHIFT_BY_REGISTER] = { 3, 5, 100 }, [BP_SCALE] = { 1, 1, 100 }, [BP_SWAP] = { 1, 1, 100 },
      [BP_WIDE_SWAP] = { 2, 2, 100 }, [BP_MULTIPLY] = { 1, 3, 100 }, [BP_BY_CONTROL] = { 2, 6, 100 },
      [BP_LOAD] = { 1, 5, 33 }, [BP_STORE] = { 2, 12, 50 }, [BP_VECTOR] = { 1, 1, 33 },
      [BP_VECTOR_BLEND] = { 3, 3, 100 }, [BP_VECTOR_SHIFT] = { 1, 1, 50 }, [BP_VECTOR_MULTIPLY] = { 1, 5, 50 },
      [BP_VECTOR_WIDE_MULTIPLY] = { 2, 10, 100 }, [BP_SHUFFLE] = { 1, 1, 50 },
      [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_INTO_VECTOR] = { 1, 3, 100 }, [BP_OUT_OF_VECTOR] = { 1, 3, 100 },
      [BP_PREDICATE] = AMENDED (1, 4, 100) } },
  /* Intel's small cores with a slow pshufb, and the oldest CPUs.  The model takes shld for a plain shift.  */
  { "silvermont", "silvermont bonnell kn[lm] i?86 lakemont", 2, 16,
    { [BP_SIMPLE] = { 1, 1, 50 }, [BP_SHIFT] = { 1, 1, 100 }, [BP_DOUBLE_SHIFT] = AMENDED (6, 4, 400),
      [BP_DOUBLE_SHIFT_BY_REGISTER] = AMENDED (7, 5, 500), [BP_MULTIPLY] = { 1, 5, 200 },
      [BP_BY_MASK] = AMENDED (1, 3, 100), [BP_LOAD] = { 1, 3, 100 }, [BP_STORE] = { 1, 1, 100 },
      [BP_VECTOR_SHIFT] = { 1, 1, 100 }, [BP_VECTOR_MULTIPLY] = { 1, 5, 200 },
      [BP_VECTOR_WIDE_MULTIPLY] = { 7, 11, 1100 }, [BP_SHUFFLE] = { 1, 1, 100 },
      [BP_BYTE_SHUFFLE] = { 4, 5, 500 }, [BP_INTO_VECTOR] = AMENDED (1, 4, 100),
      [BP_OUT_OF_VECTOR] = { 1, 4, 100 } } },
  /* Its later small cores, alone or beside big ones, which have not been timed.
     llvm-mca 22 gives Goldmont and Tremont the figures of
     Silvermont, and Gracemont those of Alder Lake.  The classes listed lie between the two, except that shld
     is as in the row above, pmullw is a cycle quicker, and scaled lea, blends, and moves into vectors or
     across segments cost more.  */
  { NULL, "tremont goldmont* gracemont *forest grandridge alderlake arrowlake* pantherlake novalake", 4, 64,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_SHIFT] = { 1, 1, 50 }, [BP_DOUBLE_SHIFT] = { 6, 4, 400 },
      [BP_DOUBLE_SHIFT_BY_REGISTER] = { 7, 5, 500 }, [BP_SCALE] = { 1, 2, 100 }, [BP_MULTIPLY] = { 1, 4, 100 },
      [BP_BY_MASK] = { 1, 3, 100 }, [BP_LOAD] = { 1, 4, 50 }, [BP_STORE] = { 1, 1, 50 },
      [BP_VECTOR] = { 1, 1, 33 }, [BP_VECTOR_BLEND] = { 4, 4, 300 }, [BP_VECTOR_SHIFT] = { 1, 1, 50 },
      [BP_VECTOR_MULTIPLY] = { 1, 4, 100 }, [BP_SHUFFLE] = { 1, 1, 50 }, [BP_BYTE_SHUFFLE] = { 1, 1, 100 },
      [BP_SEGMENT_SHUFFLE] = { 2, 3, 100 }, [BP_WIDE_SHUFFLE] = { 2, 6, 200 }, [BP_INTO_VECTOR] = { 1, 5, 100 } } },
  /* Zen 1 and 2.  The model takes shld for a plain shift, gives microcode a latency of 100, and makes moves
     between segments and to words too quick.  */
  { "znver2", "generic znver[12]", 5, 64,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_DOUBLE_SHIFT] = AMENDED (6, 3, 300),
      [BP_DOUBLE_SHIFT_BY_REGISTER] = AMENDED (7, 100, 400), [BP_SWAP] = { 1, 1, 100 },
      [BP_MULTIPLY] = { 2, 4, 100 }, [BP_BY_MASK] = AMENDED (18, 100, 1800), [BP_BY_CONTROL] = { 1, 1, 25 },
      [BP_LOAD] = { 1, 4, 33 }, [BP_STORE] = { 1, 1, 33 }, [BP_VECTOR_BLEND] = { 1, 1, 100 },
      [BP_VECTOR_SHIFT] = { 1, 1, 100 }, [BP_VECTOR_SHIFT_EACH] = { 1, 3, 200 },
      [BP_VECTOR_MULTIPLY] = { 1, 4, 100 }, [BP_VECTOR_WIDE_MULTIPLY] = { 1, 4, 200 },
      [BP_SHUFFLE] = { 1, 1, 50 }, [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_WIDE_SHUFFLE] = AMENDED (2, 8, 200),
      [BP_INTO_VECTOR] = { 1, 3, 100 }, [BP_OUT_OF_VECTOR] = AMENDED (1, 3, 100) } },
  /* Zen 3.  The model makes moves between the register files too quick, and a scaled lea too slow.  On it and
     later ones, shld by cl is microcode, which takes the decoder for as long as 8 micro-ops.  */
  { "znver3", "generic fast-pext znver3", 6, 88,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_COPY] = { 1, 0, 17 }, [BP_LOW_MOVE] = { 1, 1, 100 },
      [BP_SHIFT] = { 1, 1, 50 },
      [BP_DOUBLE_SHIFT] = { 4, 2, 150 }, [BP_DOUBLE_SHIFT_BY_REGISTER] = AMENDED (8, 2, 150),
      [BP_SCALE] = AMENDED (2, 1, 25), [BP_MULTIPLY] = { 1, 3, 100 }, [BP_BY_CONTROL] = { 1, 1, 50 },
      [BP_LOAD] = { 1, 5, 33 }, [BP_STORE] = { 1, 1, 100 }, [BP_VECTOR_BLEND] = { 1, 1, 50 },
      [BP_VECTOR_SHIFT] = { 1, 1, 50 }, [BP_VECTOR_MULTIPLY] = { 1, 3, 50 }, [BP_SHUFFLE] = { 1, 1, 50 },
      [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_WIDE_SHUFFLE] = { 2, 5, 100 }, [BP_NARROWING] = { 2, 4, 150 },
      [BP_INTO_VECTOR] = AMENDED (1, 3, 100), [BP_OUT_OF_VECTOR] = AMENDED (1, 4, 100) } },
  /* Zen 4.  The model makes moves between the register files too quick, and a narrowing quicker than other moves
     across blocks.  GCC 12 calls it znver3, and it then lies between the rows on either side.  */
  { "znver4", "znver4", 6, 88,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_COPY] = { 1, 0, 17 }, [BP_LOW_MOVE] = { 1, 1, 100 },
      [BP_SHIFT] = { 1, 1, 50 },
      [BP_DOUBLE_SHIFT] = { 4, 2, 150 }, [BP_DOUBLE_SHIFT_BY_REGISTER] = AMENDED (8, 2, 150),
      [BP_SCALE] = { 2, 2, 25 }, [BP_MULTIPLY] = { 1, 3, 100 }, [BP_BY_CONTROL] = { 1, 1, 50 },
      [BP_LOAD] = { 1, 5, 33 }, [BP_STORE] = { 1, 1, 100 }, [BP_VECTOR] = { 1, 1, 25 },
      [BP_VECTOR_BLEND] = { 1, 1, 50 }, [BP_VECTOR_SHIFT] = { 1, 1, 50 },
      [BP_VECTOR_MULTIPLY] = { 1, 3, 50 }, [BP_SHUFFLE] = { 1, 1, 50 },
      [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_WIDE_SHUFFLE] = { 1, 4, 100 }, [BP_NARROWING] = AMENDED (1, 5, 100),
      [BP_INTO_VECTOR] = AMENDED (1, 4, 100), [BP_OUT_OF_VECTOR] = AMENDED (1, 3, 100),
      [BP_PREDICATE] = AMENDED (1, 5, 100) } },
  /* Zen 5 and later, which GCC 12 calls znver3 too.  The amended latencies were timed, but for the narrowing's.  */
  { "znver5", "generic fast-pext znver[35-9]", 6, 88,
    { [BP_SIMPLE] = { 1, 1, 25 }, [BP_COPY] = { 1, 0, 17 }, [BP_LOW_MOVE] = { 1, 1, 100 },
      [BP_SHIFT] = { 1, 1, 50 },
      [BP_DOUBLE_SHIFT] = { 4, 2, 150 }, [BP_DOUBLE_SHIFT_BY_REGISTER] = AMENDED (8, 2, 150),
      [BP_SCALE] = { 2, 2, 25 }, [BP_MULTIPLY] = { 1, 3, 100 }, [BP_BY_CONTROL] = { 1, 1, 50 },
      [BP_LOAD] = { 1, 5, 33 }, [BP_STORE] = { 1, 1, 100 }, [BP_VECTOR] = AMENDED (1, 2, 25),
      [BP_VECTOR_BLEND] = AMENDED (1, 2, 50), [BP_VECTOR_SHIFT] = AMENDED (1, 2, 50),
      [BP_VECTOR_MULTIPLY] = { 1, 3, 50 }, [BP_SHUFFLE] = AMENDED (1, 2, 50),
      [BP_SEGMENT_SHUFFLE] = { 1, 3, 100 }, [BP_WIDE_SHUFFLE] = { 1, 4, 100 }, [BP_NARROWING] = AMENDED (1, 5, 100),
      [BP_INTO_VECTOR] = AMENDED (1, 4, 100), [BP_OUT_OF_VECTOR] = AMENDED (1, 3, 100),
      [BP_PREDICATE] = AMENDED (1, 5, 100) } },
  /* AMD's CPUs before Zen.  The model has no timings for AVX2 and BMI2, which only the last of them has.  */
  { "bdver2", "b[dt]ver* k[68] athlon amdfam10 geode", 4, 40,
    { [BP_SIMPLE] = { 1, 1, 100 }, [BP_ROTATION_BY_REGISTER] = { 1, 1, 50 }, [BP_DOUBLE_SHIFT] = { 6, 3, 300 },
      [BP_DOUBLE_SHIFT_BY_REGISTER] = { 7, 3, 400 }, [BP_SCALE] = { 1, 2, 100 }, [BP_SWAP] = { 1, 1, 50 },
      [BP_MULTIPLY] = { 1, 6, 400 }, [BP_BY_MASK] = AMENDED (18, 100, 1800), [BP_BY_CONTROL] = { 2, 2, 100 },
      [BP_LOAD] = { 1, 5, 100 }, [BP_VECTOR] = { 1, 2, 50 }, [BP_VECTOR_SHIFT] = { 1, 2, 100 },
      [BP_VECTOR_MULTIPLY] = { 1, 4, 100 }, [BP_VECTOR_WIDE_MULTIPLY] = { 1, 5, 200 },
      [BP_SHUFFLE] = { 1, 2, 100 }, [BP_BYTE_SHUFFLE] = { 1, 3, 100 }, [BP_SEGMENT_SHUFFLE] = AMENDED (8, 4, 300),
      [BP_INTO_VECTOR] = { 2, 11, 100 }, [BP_OUT_OF_VECTOR] = { 2, 12, 100 } } },
  { NULL },
};
/* clang-format on */

/* Excavator, Zen 1 and Zen 2 run them in microcode, and lack VAES.  Code for
   no particular CPU may meet one of those.  */
bool
bp_x86_has_fast_pext (const char *arch, const char *tune, bool has_vaes)
{
  if (!bp_is_fast (bp_find_tuning (bp_x86_cpus, arch), BP_BY_MASK, 3))
    return false;
  if (!fnmatch ("znver*", arch, 0))
    return has_vaes;
  return !strcmp (tune, "generic")
         || bp_is_fast (bp_find_tuning (bp_x86_cpus, tune), BP_BY_MASK, 3);
}

const bp_tuning *
bp_x86_tuning (const char *arch, const char *tune, bool has_fast_pext)
{
  const bp_tuning *tuning = bp_find_tuning (bp_x86_cpus, tune);
  if (!has_fast_pext || bp_is_fast (tuning, BP_BY_MASK, 3))
    return tuning;
  /* The code will not meet the families that are slow at it.  */
  tuning = bp_find_tuning (bp_x86_cpus, arch);
  return bp_is_fast (tuning, BP_BY_MASK, 3)
             ? tuning
             : bp_find_tuning (bp_x86_cpus, "fast-pext");
}
