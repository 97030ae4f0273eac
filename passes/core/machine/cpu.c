/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/machine/cpu.h"

#include "core/util/arena.h"
#include "core/util/assume.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static const struct
{
  bp_unit unit;
  bp_class like;
} classes[] = {
#define BP_CLASS(name, unit, like) { unit, like },
#include "core/machine/classes.def"
#undef BP_CLASS
};

bp_unit
bp_unit_of (bp_class kind)
{
  return classes[kind].unit;
}

static bool
is_aimed_at (const bp_cpu *cpu, const char *name)
{
  char pattern[32];
  int length;
  for (const char *rest = cpu->tunings;
       sscanf (rest, "%31s%n", pattern, &length) == 1; rest += length)
    if (!fnmatch (pattern, name, 0))
      return true;
  return false;
}

static void
add_cpus (bp_tuning *tuning, const bp_cpu *cpus, const char *name)
{
  for (; cpus->tunings; cpus++)
    if (is_aimed_at (cpus, name) && BP_ASSUME (tuning->n_cpus < BP_MAX_CPUS))
      {
        bp_cpu *cpu = &tuning->cpu[tuning->n_cpus++];
        *cpu = *cpus;
        for (unsigned n = 0; n < BP_CLASS_COUNT; n++)
          if (!cpu->timing[n].uops)
            cpu->timing[n] = cpu->timing[classes[n].like];
      }
}

const bp_tuning *
bp_find_tuning (const bp_cpu *cpus, const char *name)
{
  static bp_arena arena;
  static struct known
  {
    const bp_cpu *cpus;
    const char *name;
    bp_tuning tuning;
    struct known *next;
  } * first;
  for (struct known *each = first; each; each = each->next)
    if (each->cpus == cpus && !strcmp (each->name, name))
      return &each->tuning;

  struct known *added = BP_NEW (&arena, struct known, 1);
  *added = (struct known){ cpus, name, .next = first };
  add_cpus (&added->tuning, cpus, name);
  if (!added->tuning.n_cpus)
    add_cpus (&added->tuning, cpus, "generic");
  first = added;
  return &added->tuning;
}

const bp_tuning *
bp_nominal_tuning (void)
{
  static const bp_cpu cpus[]
      = { { NULL, "generic", 4, 1000, { { 1, 1, BP_CYCLE / 4 } } }, { NULL } };
  return bp_find_tuning (cpus, "generic");
}

bool
bp_is_fast (const bp_tuning *tuning, bp_class kind, unsigned latency)
{
  for (unsigned n = 0; n < tuning->n_cpus; n++)
    if (tuning->cpu[n].timing[kind].uops > 1
        || tuning->cpu[n].timing[kind].latency > latency)
      return false;
  return true;
}
