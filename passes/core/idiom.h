/* Naming what a problem computes, for reports and for the user's choice of
   what to rewrite.  */

#ifndef BITPERM_IDIOM_H
#define BITPERM_IDIOM_H

#include "core/problem.h"

typedef enum
{
  BP_KIND_ROTATE,
  BP_KIND_FUNNEL,
  BP_KIND_BITS,
  BP_KIND_LOOPS,
  BP_KIND_SHUFFLE,
  BP_KIND_COUNT
} bp_kind;

typedef struct
{
  bp_kind kind;
  char text[80];
} bp_idiom;

bp_idiom bp_recognise (const bp_problem *problem);
bp_idiom bp_recognise_map (const bp_map *map);

#endif
