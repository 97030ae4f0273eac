/* What the passes share: the user's choices, and the way to report.  */

#ifndef BITPERM_PLUGIN_H
#define BITPERM_PLUGIN_H

#include "gcc-compat.h"

extern "C"
{
#include "core/assume.h"
#include "core/bounds.h"
#include "core/contest.h"
#include "core/dump.h"
#include "core/funnel.h"
#include "core/rewrite.h"
#include "core/word.h"
#include "portable/portable.h"
#include "vector/estimates.h"
#include "vector/vector.h"
}

namespace bitperm
{

enum pext_choice
{
  PEXT_AUTO,
  PEXT_ON,
  PEXT_OFF
};

struct user_options
{
  bool disabled, report, report_missed, dump, verify;
  /* Bit N is set if the bp_kind N is not to be rewritten.  */
  unsigned excluded_kinds;
  bool is_limited;
  unsigned long limit;
  pext_choice pext;
};

/* arguments.cc */
extern user_options options;
const char *help_text ();
bool parse_arguments (const plugin_name_args *plugin);

/* version.cc */
bool check_version (const plugin_name_args *plugin,
                    const plugin_gcc_version *host);

/* exempt.cc */
void register_exempting_attribute (void *, void *);
bool is_exempt (tree function);
/* Whether SCOPE lies in an inlined copy of an exempt function.  */
bool is_exempt_scope (tree scope);

/* remarks.cc */
/* Whether one more change may be made, after PENDING that are not yet noted.
 */
bool may_change (unsigned pending = 0);
bool may_rewrite (bp_kind kind, unsigned pending = 0);
bool has_changed (function *fn);
bool wants_misses ();
location_t location_or_function (location_t location);
/* Count a change against the limit, and report it.  Frees TEXT.  */
void note_change (location_t location, char *text);
char *describe_rewrite (const bp_rewrite *rewrite);
/* WHAT becomes plain shifts and masks for MAP, or for nothing if that is
   null.  */
char *describe_removal (const char *what, const bp_map *map);
/* Only report=missed shows this.  */
void note_missed (location_t location, const char *format,
                  ...) ATTRIBUTE_PRINTF_2;
/* WHAT is left alone, since it passes the limit on LIMIT.  */
void note_limit (location_t location, const char *what, const char *limit);
void note_remark (location_t location, const bp_remark *remark);
/* Also stops the planners from using it.  */
void note_missing_pattern (const bp_step *step);

/* numbers.cc */
bp_mask mask_of_number (const wide_int_ref &number);
/* MASK as a constant of TYPE, or in each of its lanes.  */
tree constant_of_mask (tree type, const bp_mask *mask);

/* passes.cc */
struct pass_description
{
  opt_pass_type type;
  /* One that starts with a star has no dump file.  */
  const char *name;
  const char *anchor;
  pass_positioning_ops position;
  unsigned todo;
  void (*run) (function *fn);
  /* It runs even in a function that is exempt.  */
  bool is_mandatory;
};

extern const pass_description call_pass, loop_pass, early_word_pass,
    widening_pass, funnel_pass, word_pass, vector_pass, carries_pass,
    shield_pass, repair_pass, rtl_pass;
void register_passes (const char *plugin_name);

} // namespace bitperm

#endif
