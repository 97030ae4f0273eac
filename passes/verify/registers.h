/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Running RTL on concrete values, for one trial.

   Integer operations go through GCC's folders.  Any other operation gives a
   hash of its operands, so that it gives the same in two runs exactly when
   they give it the same.  */

#ifndef BITPERM_VERIFY_REGISTERS_H
#define BITPERM_VERIFY_REGISTERS_H

#include "verify/trials.h"

namespace bitperm
{

class register_file
{
public:
  /* If USES_FACTS, registers that were not set have come into the block.  */
  register_file (input_source &inputs, block_facts &facts, bool uses_facts)
      : inputs (inputs), facts (facts), uses_facts (uses_facts)
  {
  }

  /* Run INSN, which follows N_STORES insns that write memory.  Returns a hash
     of all that it does.  */
  uint64_t execute (rtx_insn *insn, unsigned n_stores);
  uint64_t hash_of_register (unsigned regno);

private:
  /* VALUE is a hash, unless MODE is an integer one.  */
  struct contents
  {
    machine_mode mode;
    rtx value;
  };

  rtx apply_facts (rtx value, machine_mode mode, unsigned regno,
                   const rtx_insn *definition) const;
  rtx resize (contents from, machine_mode mode) const;
  rtx read_one (unsigned regno, machine_mode mode);
  rtx read (rtx reg);
  rtx load (rtx mem);
  rtx fold (rtx x);
  rtx by_table (rtx x, const bp_step *step);
  rtx hash_operands (rtx x);
  rtx value (rtx x);
  rtx source_of (rtx set);
  void write (rtx reg, rtx value);
  uint64_t assign (rtx dest, rtx value);

  input_source &inputs;
  block_facts &facts;
  const bool uses_facts;
  hash_map<int_hash<unsigned, UINT_MAX>, contents> registers;
  rtx_insn *insn = NULL;
  unsigned n_stores = 0;
};

} // namespace bitperm

#endif
