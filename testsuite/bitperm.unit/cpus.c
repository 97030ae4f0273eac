/* The tables of CPUs.  unit.exp compares what this prints with llvm-mca.  */

#include "unit.h"

const bp_tuning *
random_tuning (void)
{
  static const char *const names[]
      = { "generic", "skylake", "alderlake", "silvermont", "znver2",
          "znver3",  "power8",  "power9",    "power10" };
  return bp_find_tuning (target_cpus, names[random_below (BP_COUNT (names))]);
}

void
print_timings (unsigned count)
{
  (void)count;
  for (const bp_cpu *cpu = target_cpus; cpu->tunings; cpu++)
    for (unsigned n = 0; cpu->model && n < BP_CLASS_COUNT; n++)
      if (cpu->timing[n].uops && !cpu->timing[n].is_amended)
        printf ("%s {%s} {%u %u %.2f}\n", cpu->model, class_samples[n],
                cpu->timing[n].uops, cpu->timing[n].latency,
                cpu->timing[n].throughput / (double)BP_CYCLE);
}
