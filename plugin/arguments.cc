/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The arguments, -fplugin-arg-bitperm-NAME[=VALUE].  */

#include "glue/target-hooks.h"
#include "plugin.h"

namespace bitperm
{

#define KINDS "rotate, funnel, bits, loops, shuffle, memory"

#ifdef OPTION_MASK_ALTIVEC
#define LEVELS "power9, power10"
#else
#define LEVELS "avx2, avx512"
#endif

static const char *const kind_names[BP_KIND_COUNT]
    = { "rotate", "funnel", "bits", "loops", "shuffle", "memory" };
static const char *const pext_names[] = { "auto", "on", "off" };

/* The index among NAMES of the LENGTH characters at TEXT, or -1.  */
template <int count>
static int
find_name (const char *const (&names)[count], const char *text, size_t length)
{
  for (int n = 0; n < count; n++)
    if (strlen (names[n]) == length && !strncmp (names[n], text, length))
      return n;
  return -1;
}

/* The set of the NAMES in LIST, or 0 if it has any other.  */
template <int count>
static unsigned
read_list (const char *const (&names)[count], const char *list)
{
  unsigned set = 0;
  do
    {
      size_t length = strcspn (list, ",");
      int n = find_name (names, list, length);
      if (n < 0)
        return 0;
      set |= 1U << n;
      list += length;
    }
  while (*list++);
  return set;
}

/* Exclude the kinds in LIST, or else all the others.  */
static bool
exclude_kinds (const char *list, bool others)
{
  unsigned kinds = read_list (kind_names, list);
  options.excluded_kinds |= others ? ~kinds : kinds;
  return kinds;
}

static bool
set_disable (const char *value)
{
  options.disabled |= !value;
  return !value || exclude_kinds (value, false);
}

static bool
set_only (const char *value)
{
  return value && exclude_kinds (value, true);
}

static bool
set_report (const char *value)
{
  if (value && !strcmp (value, "summary"))
    return options.summary = true;
  options.report = true;
  options.report_missed |= value != NULL;
  return !value || !strcmp (value, "missed");
}

template <bool user_options::*flag>
static bool
set_flag (const char *value)
{
  options.*flag = true;
  return !value;
}

static bool
set_limit (const char *value)
{
  if (!value || !ISDIGIT (*value))
    return false;
  char *end;
  options.is_limited = true;
  options.limit = strtoul (value, &end, 10);
  return !*end;
}

static bool
set_pext (const char *value)
{
  int choice = value ? find_name (pext_names, value, strlen (value)) : -1;
  if (choice >= 0)
    options.pext = pext_choice (choice);
  return choice >= 0;
}

static bool
set_vectors (const char *value)
{
  options.avoids_vectors = value && !strcmp (value, "off");
  options.insists_on_vectors = value && !strcmp (value, "always");
  return options.avoids_vectors || options.insists_on_vectors
         || (value && !strcmp (value, "on"));
}

static bool
set_dispatch (const char *value)
{
  const char *names[n_cpu_levels];
  for (unsigned n = 0; n < n_cpu_levels; n++)
    names[n] = cpu_levels[n].name;
  options.levels = value ? read_list (names, value) : (1U << n_cpu_levels) - 1;
  return options.levels;
}

static bool
show_help (const char *value)
{
  /* Standard output may be carrying the assembly.  */
  fprintf (stderr, "bitperm %s: %s\n", BITPERM_VERSION, help_text ());
  return !value;
}

static const struct argument
{
  const char *name;
  /* Returns whether VALUE, which may be null, is valid.  */
  bool (*apply) (const char *value);
  const char *takes;
  const char *help;
} arguments[] = {
  { "disable", set_disable, "no value, or a list of " KINDS,
    "disable           do nothing at all\n"
    "      disable=LIST      make no rewrites of these kinds" },
  { "only", set_only, "a list of " KINDS,
    "only=LIST         make only rewrites of these kinds" },
  { "report", set_report, "no value, missed or summary",
    "report            print a note for each rewrite\n"
    "      report=missed     also say why code that came close was left\n"
    "      report=summary    print a line for each function that gained" },
  { "dump", set_flag<&user_options::dump>, "no value",
    "dump              write maps, plans and prices to a dump file" },
  { "verify", set_flag<&user_options::verify>, "no value",
    "verify            test each rewrite on concrete values first" },
  { "limit", set_limit, "a number, 0 or more",
    "limit=N           make only the first N rewrites" },
  { "pext", set_pext, "one of auto, on, off",
    "pext=auto|on|off  whether pext and pdep count as fast" },
  { "vectors", set_vectors, "one of on, off, always",
    "vectors=on|off    whether scalar code may use vector registers\n"
    "      vectors=always    use them even under -fno-tree-vectorize" },
  { "dispatch", set_dispatch, "no value, or a list of " LEVELS,
    "dispatch          add code for later CPUs, and choose when it runs\n"
    "      dispatch=LEVELS   do so for these only: " LEVELS },
  { "help", show_help, "no value", "help              print this list" },
};

const char *
help_text ()
{
  char *text = xstrdup ("pass arguments as -fplugin-arg-bitperm-NAME");
  for (const argument &known : arguments)
    text = reconcat (text, text, "\n      ", known.help, NULL);
  return reconcat (text, text,
                   "\n    LIST is separated by commas, and drawn from " KINDS,
                   NULL);
}

static bool
parse_argument (const char *plugin, const plugin_argument &given)
{
  for (const argument &known : arguments)
    if (!strcmp (known.name, given.key))
      {
        if (known.apply (given.value))
          return true;
        error ("bad value %qs for %<-fplugin-arg-%s-%s%>; it takes %s",
               given.value ? given.value : "", plugin, known.name,
               known.takes);
        return false;
      }
  char *names = xstrdup ("");
  for (const argument &known : arguments)
    names = reconcat (names, names, *names ? ", " : "", known.name, NULL);
  error ("unknown argument %<-fplugin-arg-%s-%s%>; the valid ones are %s",
         plugin, given.key, names);
  free (names);
  return false;
}

bool
parse_arguments (const plugin_name_args *plugin)
{
  bool valid = true;
  for (int n = 0; n < plugin->argc; n++)
    valid &= parse_argument (plugin->base_name, plugin->argv[n]);
  return valid;
}

} // namespace bitperm
