/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The classes of CPU.  Patterns let a later GCC's new names find their kin. */

#include "core/map/word.h"
#include "x86/x86.h"

#include <fnmatch.h>

typedef enum
{
  OTHER,
  INTEL_CORE,
  INTEL_ATOM,
  AMD_OLDER,
  AMD_ZEN3
} cpu_class;

static cpu_class
class_of (const char *name)
{
  /* The first match counts.  The cores listed are those that have BMI2.  */
  static const struct
  {
    const char *pattern;
    cpu_class class;
  } classes[] = {
    { "haswell", INTEL_CORE }, { "*lake", INTEL_CORE },
    { "*lake-*", INTEL_CORE }, { "*rapids*", INTEL_CORE },
    { "bonnell", INTEL_ATOM }, { "[!l]*mont*", INTEL_ATOM },
    { "*forest", INTEL_ATOM }, { "grandridge", INTEL_ATOM },
    { "kn[lm]", INTEL_ATOM },  { "znver[12]", AMD_OLDER },
    { "znver*", AMD_ZEN3 },    { "b[dt]ver*", AMD_OLDER },
    { "k[68]", AMD_OLDER },    { "a[mt]*", AMD_OLDER },
    { "geode", AMD_OLDER },
  };
  for (unsigned n = 0; n < BP_COUNT (classes); n++)
    if (!fnmatch (classes[n].pattern, name, 0))
      return classes[n].class;
  return OTHER;
}

unsigned
bp_x86_tuning (const char *tune)
{
  cpu_class class = class_of (tune);
  return class >= AMD_OLDER    ? BP_X86_FAST_BEXTR
         : class == INTEL_ATOM ? 0
                               : BP_X86_FAST_SHLD;
}

/* Excavator, Zen 1 and Zen 2 run them in microcode, and lack VAES.  */
bool
bp_x86_has_fast_pext (const char *arch, const char *tune, bool has_vaes)
{
  return class_of (arch) == AMD_ZEN3
             ? has_vaes
             : class_of (arch) == INTEL_CORE && class_of (tune) < AMD_OLDER;
}
