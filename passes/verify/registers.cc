/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "verify/registers.h"

#include "glue/plan-table.h"

namespace bitperm
{

/* The width of MODE if its values are computed, else 0.  */
static unsigned
precision_of (machine_mode mode)
{
  scalar_int_mode scalar;
  return is_int_mode (mode, &scalar) && GET_MODE_PRECISION (scalar) <= 128
             ? GET_MODE_PRECISION (scalar)
             : 0;
}

static wide_int
bits_of (rtx value, machine_mode mode)
{
  return wide_int::from (
      rtx_mode_t (value, CONST_INT_P (value) ? DImode : mode),
      precision_of (mode), SIGNED);
}

static uint64_t
hash_of (const_rtx x)
{
  if (CONST_INT_P (x))
    return UINTVAL (x);
  inchash::hash state;
  inchash::add_rtx (x, state);
  return state.end ();
}

static rtx
random_value (uint64_t seed, machine_mode mode)
{
  return precision_of (mode) ? immed_wide_int_const (
             random_number (seed, precision_of (mode)), mode)
                             : GEN_INT (seed);
}

/* WHOLE with the low SIZE bits of PART at POSITION.  */
static rtx
insert (rtx whole, machine_mode mode, const wide_int &part, unsigned position,
        unsigned size)
{
  return immed_wide_int_const (
      wi::insert (bits_of (whole, mode),
                  wide_int::from (part, precision_of (mode), UNSIGNED),
                  position, MIN (size, precision_of (mode) - position)),
      mode);
}

static bool
is_pair (const_rtx reg)
{
  return REG_NREGS (reg) == 2
         && precision_of (GET_MODE (reg)) == 2U * BITS_PER_WORD;
}

rtx
register_file::apply_facts (rtx value, machine_mode mode, unsigned regno,
                            const rtx_insn *definition) const
{
  for (const register_fact &fact : facts.registers)
    if (fact.regno == regno && fact.definition == definition && uses_facts
        && CONST_INT_P (value))
      value = gen_int_mode ((UINTVAL (value) & ~fact.zeros) | fact.ones, mode);
  return value;
}

/* The low part of FROM, or FROM with garbage above.  */
rtx
register_file::resize (contents from, machine_mode mode) const
{
  if (from.mode == mode)
    return from.value;
  if (!precision_of (mode) || !precision_of (from.mode))
    return random_value (hash_of (from.value), mode);
  return insert (random_value (inputs.noise (0), mode), mode,
                 bits_of (from.value, from.mode), 0, precision_of (from.mode));
}

rtx
register_file::read_one (unsigned regno, machine_mode mode)
{
  if (const contents *known = registers.get (regno))
    return resize (*known, mode);
  if (!precision_of (mode))
    return GEN_INT (inputs.noise (regno));
  rtx drawn = apply_facts (
      immed_wide_int_const (inputs.draw (regno + 1, 0, precision_of (mode)),
                            mode),
      mode, regno, NULL);
  char name[24];
  snprintf (name, sizeof name, "r%u", regno);
  if (inputs.description && !strstr (inputs.description, name))
    inputs.describe (name, bits_of (drawn, mode));
  return drawn;
}

rtx
register_file::read (rtx reg)
{
  machine_mode mode = GET_MODE (reg);
  if (!is_pair (reg))
    return read_one (REGNO (reg), mode);
  rtx whole = const0_rtx;
  for (unsigned n = 0; n < 2; n++)
    whole
        = insert (whole, mode,
                  bits_of (read_one (REGNO (reg) + n, word_mode), word_mode),
                  (n != REG_WORDS_BIG_ENDIAN) * BITS_PER_WORD, BITS_PER_WORD);
  return whole;
}

uint64_t
register_file::hash_of_register (unsigned regno)
{
  const contents *known = registers.get (regno);
  return known ? hash_of (known->value) : 0;
}

rtx
register_file::load (rtx mem)
{
  rtx constant = avoid_constant_pool_reference (mem);
  if (constant != mem)
    return value (constant);
  machine_mode mode = GET_MODE (mem);
  uint64_t address = hash_of (value (XEXP (mem, 0)));
  unsigned size = precision_of (mode) / 8;
  rtx result = size ? const0_rtx : GEN_INT (stir (n_stores, address));
  for (unsigned n = 0; n < size; n++)
    result = insert (
        result, mode,
        wi::uhwi (inputs.memory_byte (
                      stir (n_stores, (address + n) & GET_MODE_MASK (Pmode))),
                  8),
        8 * (BYTES_BIG_ENDIAN ? size - 1 - n : n), 8);
  return result;
}

/* Null if GCC cannot fold X.  */
rtx
register_file::fold (rtx x)
{
  rtx_code code = GET_CODE (x);
  machine_mode mode = GET_MODE (x);
  bool extracts = code == ZERO_EXTRACT || code == SIGN_EXTRACT;
  if (!UNARY_P (x) && !BINARY_P (x) && !extracts && code != IF_THEN_ELSE)
    return NULL_RTX;
  rtx operand[3] = {};
  machine_mode inner = GET_MODE (XEXP (x, 0));
  for (int n = 0; n < GET_RTX_LENGTH (code); n++)
    if (!precision_of (GET_MODE (XEXP (x, n)))
        && GET_MODE (XEXP (x, n)) != VOIDmode)
      return NULL_RTX;
  if (!precision_of (mode) && code != VEC_DUPLICATE && !COMPARISON_P (x))
    return NULL_RTX;
  for (int n = 0; n < GET_RTX_LENGTH (code); n++)
    operand[n] = value (XEXP (x, n));
  if (code == IF_THEN_ELSE)
    return operand[operand[0] == const0_rtx ? 2 : 1];
  if (COMPARISON_P (x))
    return inner == VOIDmode || (mode != VOIDmode && !precision_of (mode))
               ? NULL_RTX
               : simplify_const_relational_operation (code, inner, operand[0],
                                                      operand[1]);
  rtx folded = UNARY_P (x) ? simplify_const_unary_operation (
                   code, mode, operand[0], inner == VOIDmode ? mode : inner)
               : extracts
                   ? simplify_ternary_operation (code, mode, inner, operand[0],
                                                 operand[1], operand[2])
                   : simplify_const_binary_operation (code, mode, operand[0],
                                                      operand[1]);
  return folded ? value (folded) : NULL_RTX;
}

/* X is the unspec or asm that was emitted for STEP.  */
rtx
register_file::by_table (rtx x, const bp_step *step)
{
  rtvec operands
      = GET_CODE (x) == UNSPEC ? XVEC (x, 0) : ASM_OPERANDS_INPUT_VEC (x);
  bp_step renumbered = *step;
  bp_map maps[BP_STEP_INPUTS], result;
  for (int n = 0; n < BP_STEP_INPUTS && step->input[n] != BP_NO_REG; n++)
    {
      bp_mask bits = bp_mask_of (hash_of (value (RTVEC_ELT (operands, n))));
      bp_map_constant (&maps[n], BITS_PER_WORD, &bits);
      renumbered.input[n] = n;
    }
  bp_arena arena = {};
  bp_scope scope = { lookup_register, maps };
  bp_evaluate (bp_step_expr (&renumbered, &arena), &scope, &result);
  bp_release (&arena);
  return gen_int_mode (
      bp_map_find_word (&result, BP_ONE)
          | (bp_map_find_word (&result, BP_OPAQUE) & inputs.noise (0)),
      GET_MODE (x));
}

rtx
register_file::hash_operands (rtx x)
{
  const char *format = GET_RTX_FORMAT (GET_CODE (x));
  uint64_t hash
      = strpbrk (format, "eE") ? (uint64_t)GET_CODE (x) : hash_of (x),
      sum = 0;
  for (int n = 0; format[n]; n++)
    if (format[n] == 'e' && XEXP (x, n))
      sum += stir (COMMUTATIVE_P (x) ? 0 : n, hash_of (value (XEXP (x, n))));
    else if (format[n] == 'E')
      for (int i = 0; i < XVECLEN (x, n); i++)
        hash = stir (hash, hash_of (value (XVECEXP (x, n, i))));
  return random_value (stir (hash, sum), GET_MODE (x));
}

rtx
register_file::value (rtx x)
{
  if (CONST_SCALAR_INT_P (x))
    return x;
  if (GET_CODE (x) == CONST_VECTOR)
    return GEN_INT (hash_of (x));
  if (REG_P (x))
    return read (x);
  if (MEM_P (x))
    return load (x);
  machine_mode mode = GET_MODE (x);
  if (SUBREG_P (x) && precision_of (mode)
      && precision_of (GET_MODE (SUBREG_REG (x))))
    {
      contents inner = { GET_MODE (SUBREG_REG (x)), value (SUBREG_REG (x)) };
      return paradoxical_subreg_p (x)
                 ? resize (inner, mode)
                 : simplify_subreg (mode, inner.value, inner.mode,
                                    SUBREG_BYTE (x));
    }
  const bp_step *step = GET_CODE (x) == UNSPEC || GET_CODE (x) == ASM_OPERANDS
                            ? facts.steps.get (insn)
                            : NULL;
  if (step && step->input[0] != BP_NO_REG)
    return by_table (x, step);
  rtx folded = fold (x);
  return folded ? folded : hash_operands (x);
}

rtx
register_file::source_of (rtx set)
{
  /* PowerPC loads some constants by an address that only a note explains.  */
  rtx note
      = MEM_P (SET_SRC (set)) ? find_reg_equal_equiv_note (insn) : NULL_RTX;
  return note && CONST_INT_P (XEXP (note, 0)) && REG_P (SET_DEST (set))
             ? XEXP (note, 0)
             : value (SET_SRC (set));
}

void
register_file::write (rtx reg, rtx value)
{
  machine_mode mode = GET_MODE (reg);
  if (!is_pair (reg))
    registers.put (REGNO (reg),
                   { mode, apply_facts (value, mode, REGNO (reg), insn) });
  for (unsigned n = 0; is_pair (reg) && n < 2; n++)
    {
      unsigned at = (n != REG_WORDS_BIG_ENDIAN) * BITS_PER_WORD;
      uint64_t word
          = wi::extract_uhwi (bits_of (value, mode), at, BITS_PER_WORD);
      registers.put (REGNO (reg) + n,
                     { word_mode, gen_int_mode (word, word_mode) });
    }
}

/* Returns a hash of the effect.  */
uint64_t
register_file::assign (rtx dest, rtx source)
{
  bool is_strict = GET_CODE (dest) == STRICT_LOW_PART,
       is_field = GET_CODE (dest) == ZERO_EXTRACT;
  rtx part = is_strict || is_field ? XEXP (dest, 0) : dest,
      reg = SUBREG_P (part) ? SUBREG_REG (part) : part;
  if (!REG_P (reg))
    return stir (hash_of (hash_operands (dest)), hash_of (source));
  machine_mode mode = GET_MODE (reg);
  bool keeps_rest = is_strict || is_field || read_modify_subreg_p (part);
  if (dest != reg
      && (!precision_of (mode) || !precision_of (GET_MODE (part))
          || (is_field
              && (BITS_BIG_ENDIAN || !CONST_INT_P (XEXP (dest, 1))
                  || !CONST_INT_P (XEXP (dest, 2))))))
    source
        = random_value (stir (hash_of (source),
                              keeps_rest ? hash_of (hash_operands (dest)) : 0),
                        mode);
  else if (dest != reg)
    {
      unsigned at = (SUBREG_P (part) ? subreg_lsb (part).to_constant () : 0)
                    + (is_field ? INTVAL (XEXP (dest, 2)) : 0);
      source = insert (
          keeps_rest ? read (reg) : random_value (inputs.noise (0), mode),
          mode, bits_of (source, GET_MODE (part)), at,
          is_field ? INTVAL (XEXP (dest, 1)) : precision_of (GET_MODE (part)));
    }
  write (reg, source);
  return hash_of (source);
}

uint64_t
register_file::execute (rtx_insn *running, unsigned stores_before)
{
  insn = running;
  n_stores = stores_before;
  inputs.work++;
  rtx pattern = PATTERN (insn);
  bool is_parallel = GET_CODE (pattern) == PARALLEL;
  rtx *parts = is_parallel ? &XVECEXP (pattern, 0, 0) : &pattern;
  int n_parts = is_parallel ? XVECLEN (pattern, 0) : 1;

  uint64_t hash = 0;
  for (rtx use = CALL_P (insn) ? CALL_INSN_FUNCTION_USAGE (insn) : NULL_RTX;
       use; use = XEXP (use, 1))
    if (GET_CODE (XEXP (use, 0)) == USE)
      hash = stir (hash, hash_of (value (XEXP (use, 0))));
  /* All is read before anything is written.  */
  auto_vec<rtx, 4> sources;
  for (int n = 0; n < n_parts; n++)
    sources.safe_push (GET_CODE (parts[n]) == SET ? source_of (parts[n])
                       : GET_CODE (parts[n]) == CLOBBER
                           ? random_value (inputs.noise (INSN_UID (insn)),
                                           GET_MODE (XEXP (parts[n], 0)))
                           : value (parts[n]));
  for (int n = 0; n < n_parts; n++)
    hash = stir (hash,
                 GET_CODE (parts[n]) == SET || GET_CODE (parts[n]) == CLOBBER
                     ? assign (XEXP (parts[n], 0), sources[n])
                     : hash_of (sources[n]));
  return hash;
}

} // namespace bitperm
