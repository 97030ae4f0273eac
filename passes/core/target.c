#include "core/target.h"

#include <inttypes.h>
#include <stdio.h>

bool
bp_step_is_valid (const bp_machine *machine, const bp_step *step)
{
  const bp_insn *insn = step->insn;
  if (step->extended && (step->width != 32 || !(insn->flags & BP_EXTENDS)))
    return false;
  return (insn->widths & step->width)
         && bp_step_result_width (step) <= machine->word_bits
         && bp_has (machine, insn->features)
         && (!insn->fits || insn->fits (step));
}

bp_price
bp_step_price (const bp_machine *machine, const bp_step *step)
{
  bp_price price = step->insn->price;
  machine->target->adjust_price (machine, step, &price);
  /* A value takes a cycle to pass between the integer and float units.  */
  unsigned flags = step->insn->flags;
  if (step->insn->lane && !(flags & BP_ANY_DOMAIN)
      && !(flags & BP_FLOAT_DOMAIN) == machine->for_floats)
    price.latency++;
  return price;
}

void
bp_step_syntax (const bp_machine *machine, const bp_step *step,
                char text[BP_MAX_SYNTAX])
{
  int length = 0;
  for (const char *p = step->insn->syntax; *p; p++)
    if (*p != '@')
      text[length++] = *p;
    else
      {
        char letter = *++p;
        uint64_t field = letter == 'i' ? step->i
                         : letter == 'j'
                             ? step->j
                             : machine->target->syntax_field (step, letter);
        length += snprintf (text + length, (size_t)(BP_MAX_SYNTAX - length),
                            field < 256 ? "%" PRIu64 : "%#" PRIx64, field);
      }
  text[length] = '\0';
}
