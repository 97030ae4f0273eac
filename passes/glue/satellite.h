/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A satellite is a function that the plugin makes for another to call: a
   kernel for a later CPU, or the probe that finds out which CPU is running.

   It is local to the file, and is made after inlining, so no LTO object has
   one.  GCC hears of it only if a call to it survives the GIMPLE passes.  */

#ifndef BITPERM_GLUE_SATELLITE_H
#define BITPERM_GLUE_SATELLITE_H

#include "glue/glue.h"

namespace bitperm
{

/* The space keeps this attribute from programs.  Its value is a
   satellite_wipes.  */
const char satellite_mark[] = "bitperm satellite";

inline bool
is_satellite (const_tree function)
{
  return function
         && lookup_attribute (satellite_mark, DECL_ATTRIBUTES (function));
}

struct satellite_head
{
  /* Its name is the caller's and this.  */
  const char *suffix;
  /* Those of a target attribute, or null to be compiled as the caller is.  */
  const char *target_options;
  location_t location;
  tree result_type;
  /* It has a parameter of the type of each.  */
  const vec<tree> &arguments;
  /* The linker keeps it only if it keeps this copy of the caller.  */
  bool joins_caller;
};

/* What it has to wipe before it returns.  */
enum satellite_wipes
{
  WIPES_NOTHING,
  WIPES_VECTORS,
  WIPES_WORDS_TOO
};

/* While one lives, GCC's target is that of a satellite with OPTIONS.  */
struct target_scope
{
  explicit target_scope (const char *options);
  ~target_scope ();
};

/* While one lives, it is the current function.  */
class satellite
{
public:
  explicit satellite (const satellite_head &head);
  ~satellite ();
  /* Return RESULT, which may be null, from the block LAST.  Gives the function
     to call, which may be an earlier one that is just the same.  */
  tree finish (basic_block last, tree result, satellite_wipes wipes);

  auto_vec<tree> parameters;
  /* It is empty, and has no successor.  */
  basic_block first;

private:
  tree group () const;
  tree fingerprint () const;

  const satellite_head head;
  tree caller, decl;
};

/* LOCATION, as another function may have it.  */
inline location_t
bare_location (location_t location)
{
  return LOCATION_LOCUS (location_or_function (location));
}

void register_satellite_roots (const char *plugin_name);
/* If FN is a satellite, have it wiped as a kernel in its caller would be.  */
void expose_satellite (function *fn);
/* Have GCC compile the satellites that FN still calls.  */
void launch_satellites (function *fn);

} // namespace bitperm

#endif
