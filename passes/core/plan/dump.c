/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A map is printed from its top bit down, with runs as in Verilog:

     goal 0: { 32 x 0, r1[7:0], r0[31:8] }  */

#include "core/plan/dump.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* The number of bits, from TOP down, whose codes fall by STRIDE each.  */
static unsigned
run_length (const bp_map *map, unsigned top, bp_bit stride)
{
  unsigned length = 1;
  while (length <= top
         && map->bit[top - length] == map->bit[top] - length * stride)
    length++;
  return length;
}

/* Print the run that ends at TOP, and return its length.  */
static unsigned
dump_run (FILE *file, const bp_map *map, unsigned top)
{
  bp_bit bit = map->bit[top];
  unsigned copies = run_length (map, top, 0);
  if (copies > 1)
    fprintf (file, "%u x ", copies);
  if (!bp_is_atom (bit))
    {
      fputs (bit == BP_ZERO  ? "0"
             : bit == BP_ONE ? "1"
             : bit == BP_ANY ? "any"
                             : "?",
             file);
      return copies;
    }
  unsigned index = bp_atom_index (bit);
  unsigned length = bp_min (run_length (map, top, BP_NEXT_ATOM), index + 1);
  fprintf (file, "%sr%u[%u", bp_is_inverted (bit) ? "~" : "",
           bp_atom_source (bit), index);
  if (length > 1)
    fprintf (file, ":%u", index + 1 - length);
  fputc (']', file);
  return copies > 1 ? copies : length;
}

void
bp_dump_problem (FILE *file, const bp_problem *problem)
{
  for (unsigned n = 0; n < problem->n_sources; n++)
    {
      const bp_source *source = &problem->source[n];
      fprintf (file, "  source r%u: %u bits, known zeros %#" PRIx64 "%s%s\n",
               n, source->width, source->known_zeros,
               source->dies ? ", dies" : "",
               source->storage == BP_IN_REGISTER ? "" : ", in memory");
    }
  for (unsigned n = 0; n < problem->n_goals; n++)
    {
      fprintf (file, "  goal %u: { ", n);
      for (unsigned left = problem->goal[n].width; left;)
        {
          left -= dump_run (file, &problem->goal[n], left - 1);
          fputs (left ? ", " : " }\n", file);
        }
    }
}

void
bp_dump_cost (FILE *file, const bp_machine *machine, const bp_cost *cost)
{
  fprintf (file, ": %u ops, %u bytes, cycles", cost->ops, cost->bytes);
  for (unsigned n = 0; n < machine->tuning->n_cpus; n++)
    fprintf (file, " %.2f/%u",
             bp_throughput (machine, cost, n) / (double)BP_CYCLE,
             cost->on[n].latency);
  fputc ('\n', file);
}

static void
dump_step (FILE *file, const bp_step *step, bp_reg result,
           const bp_machine *machine)
{
  char syntax[BP_MAX_SYNTAX];
  bp_step_syntax (machine, step, syntax);
  fprintf (file, "    %u%s\t", step->width, step->extended ? "z" : "");
  for (const char *p = syntax; *p; p++)
    if (*p != '%')
      fputc (*p, file);
    else if (!isalnum ((unsigned char)p[1]))
      fputc (*++p, file);
    else
      {
        /* A letter selects part of the register.  */
        const char *part = isalpha ((unsigned char)p[1]) ? ++p : "";
        int operand = *++p - '0';
        if (operand > 2 && !(step->insn->flags & BP_TAKES_COUNT))
          fputc ('c', file);
        else
          fprintf (file, "r%d%.1s",
                   operand ? step->input[operand - 1] : result, part);
      }
  if (step->constant)
    {
      fputs ("\t(with 0x", file);
      for (unsigned at = step->width; at; at -= 64)
        fprintf (file, "%016" PRIx64 "%c",
                 bp_mask_word (step->constant, at - 64, 64),
                 at > 64 ? '_' : ')');
    }
  if (bp_step_price (machine, step).tie != BP_UNTIED)
    fprintf (file, "\t(r%d starts as r%d)", result, step->input[0]);
  fputc ('\n', file);
}

void
bp_dump_plan (FILE *file, const bp_plan *plan, const bp_problem *problem)
{
  bp_dump_cost (file, problem->machine, &plan->cost);
  for (unsigned n = 0; n < plan->n_steps; n++)
    dump_step (file, &plan->step[n], (bp_reg)(problem->n_sources + n),
               problem->machine);
}

bp_mnemonics
bp_list_mnemonics (const bp_plan *plan, const bp_machine *machine)
{
  bp_mnemonics list = { "" };
  for (const bp_step *step = plan->step; step < plan->step + plan->n_steps;
       step++)
    {
      const bp_machine *own = bp_machine_for (machine, step->insn);
      const char *name = step->insn->syntax;
      name += *name == 'v' && own->omits_v;
      char word[24];
      snprintf (word, sizeof word, " %.*s,", (int)strcspn (name, " "), name);
      size_t length = strlen (list.text);
      if (!strstr (list.text, word) && length + sizeof word < sizeof list.text)
        snprintf (list.text + length, sizeof word, "%s", word);
    }
  bp_mnemonics trimmed = { "no instruction" };
  if (plan->n_steps)
    snprintf (trimmed.text, sizeof trimmed.text, "%.*s",
              (int)strlen (list.text) - 2, list.text + 1);
  return trimmed;
}
