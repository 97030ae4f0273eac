/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC's PowerPC options say about the machine, and how to emit what only
   it has.  */

#include "glue/insns.h"
#include "glue/target-hooks.h"

extern "C"
{
#include "powerpc/powerpc.h"
}

static bool
is_server (processor_type cpu)
{
  return cpu >= PROCESSOR_POWER4 && cpu < PROCESSOR_RS64A;
}

static const char *
tuning_name ()
{
  return !is_server (rs6000_tune)          ? "generic"
         : rs6000_tune <= PROCESSOR_POWER7 ? "power7"
         : rs6000_tune == PROCESSOR_POWER8 ? "power8"
         : rs6000_tune == PROCESSOR_POWER9 ? "power9"
                                           : "power10";
}

bp_machine
bitperm::current_machine ()
{
  bp_machine machine = {};
  machine.target = &bp_powerpc_target;
  machine.word_bits = BITS_PER_WORD;
  machine.place.for_size = optimize_function_for_size_p (cfun);
  machine.scratch_registers = 10;
  machine.tuning = bp_find_tuning (bp_powerpc_cpus, tuning_name ());
  machine.features = (TARGET_POWERPC64 ? 0 : BP_PPC_32)
                     | (TARGET_POWER10 ? BP_PPC_POWER10 : 0)
                     | (TARGET_PREFIXED ? BP_PPC_PREFIXED : 0)
                     | (TARGET_POPCNTD && TARGET_64BIT ? BP_PPC_BPERMD : 0)
                     | (is_server (rs6000_cpu) ? BP_PPC_STEADY_MULTIPLY : 0)
                     | (TARGET_VSX ? BP_PPC_VSX : 0)
                     | (TARGET_P8_VECTOR ? BP_PPC_POWER8_VECTOR : 0)
                     | (TARGET_P9_VECTOR ? BP_PPC_POWER9_VECTOR : 0);
  if (TARGET_P9_VECTOR && TARGET_64BIT && !options.avoids_vectors)
    machine.features |= BP_PPC_VSX_SWAP;
  return machine;
}

bp_machine
bitperm::current_vector_machine ()
{
  bp_machine machine = current_machine ();
  machine.target = &bp_powerpc_vector_target;
  /* Under the other 64-bit ABI, GCC warns of any call that takes a vector, as
     a plan builtin does.  */
  machine.preferred_bits = machine.word_bits
      = TARGET_ALTIVEC && (TARGET_ALTIVEC_ABI || TARGET_32BIT) ? 128 : 0;
  /* POWER7 is slow at other addresses than words', and may trap.  */
  machine.least_alignment = !TARGET_VSX || !TARGET_ALLOW_MOVMISALIGN ? 16
                            : TARGET_EFFICIENT_UNALIGNED_VSX         ? 1
                            : BYTES_BIG_ENDIAN                       ? 4
                                                                     : 16;
  /* The function may have no other need of the TOC, or of the GOT.  */
  machine.pool_ops = TARGET_64BIT
                         ? 2 * (DEFAULT_ABI == ABI_ELFv2 && !TARGET_PCREL)
                         : 6 * !!flag_pic;
  machine.scratch_registers = 20;
  if (TARGET_VSX && !TARGET_P9_VECTOR)
    machine.features
        |= BYTES_BIG_ENDIAN ? BP_PPC_ORDERED_LOADS : BP_PPC_SWAPS_LOADS;
  return machine;
}

rtx
bitperm::place_vector_constant (rtx constant)
{
  /* GCC sees that a constant is a splat only at the width of the splat.  */
  for (machine_mode mode : { E_V16QImode, E_V8HImode, E_V4SImode })
    {
      rtx splat = simplify_gen_subreg (mode, constant, GET_MODE (constant), 0);
      if (const_vec_duplicate_p (splat) && easy_vector_constant (splat, mode))
        return force_reg (mode, splat);
    }
  /* One prefixed load beats the three instructions that GCC might use.  */
  if (TARGET_PREFIXED)
    return copy_to_reg (
        validize_mem (force_const_mem (GET_MODE (constant), constant)));
  return force_reg (GET_MODE (constant), constant);
}

bool
bitperm::shuffles_within_segments (rtx_insn *)
{
  return false;
}

const bitperm::length_access bitperm::access_by_length
    = { "sldi %1,%3,56\n\tlxvl %x0,%4,%1",
        "sldi %1,%3,56\n\tstxvl %x6,%4,%1",
        "=wa",
        "wa",
        "=r",
        "b" };

bool
bitperm::has_access_by_length ()
{
  return TARGET_64BIT && TARGET_P9_VECTOR;
}

bool
bitperm::prefers_loaded_constants ()
{
  return false;
}

rtx
bitperm::emit_target_step (const bp_step *step, const rtx *)
{
  BP_ASSUME (!(step->insn->flags & BP_BY_TARGET));
  return NULL_RTX;
}

const bool bitperm::reads_argument_slots = false;
