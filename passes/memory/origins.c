/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "memory/origins.h"

#include "core/map/word.h"
#include "core/util/budget.h"

#include <string.h>

static size_t
operand_size (const bp_origin *origin, unsigned n)
{
  return sizeof (bp_bit)
         * (!origin->operand[n]                ? 0
            : n && origin->how.op == BP_LOOKUP ? BP_TABLE_BITS
                                               : origin->width);
}

/* It does not depend on the order of the operands.  */
static uint32_t
hash_of (const bp_origin *origin)
{
  uint32_t hash = origin->number * 4099 + (uint32_t)origin->position;
  for (unsigned n = 0; n < 2; n++)
    {
      uint32_t own = 0;
      for (size_t i = 0; i < operand_size (origin, n) / sizeof (bp_bit); i++)
        own = (own + origin->operand[n][i]) * UINT32_C (0x01000193);
      hash += own;
    }
  return hash * UINT32_C (0x9e3779b1) >> 20;
}

static bool
is_same (const bp_origin *a, const bp_origin *b)
{
  if (a->kind != b->kind || a->number != b->number
      || a->position != b->position || a->width != b->width
      || a->how.op != b->how.op || a->how.foreign != b->how.foreign)
    return false;
  if (!a->operand[0])
    return true;
  if (a->kind == BP_ORIGIN_GATE && *a->operand[0] == *b->operand[1]
      && *a->operand[1] == *b->operand[0])
    return true;
  return !memcmp (a->operand[0], b->operand[0], operand_size (a, 0))
         && !memcmp (a->operand[1], b->operand[1], operand_size (a, 1));
}

unsigned
bp_intern (bp_origins *origins, const bp_origin *origin)
{
  unsigned *bucket = &origins->bucket[hash_of (origin)];
  for (unsigned n = *bucket; n; n = bp_origin_at (origins, n)->next_in_bucket)
    {
      bp_spend (BP_WORK_VISIT, 1);
      if (is_same (bp_origin_at (origins, n), origin))
        return n;
    }
  unsigned number = origins->count + 1;
  if (number == 256 * BP_COUNT (origins->page))
    return 0;
  bp_origin **page = &origins->page[number / 256];
  if (!*page)
    *page = BP_NEW (&origins->arena, bp_origin, 256);
  bp_origin *added = *page + number % 256;
  *added = *origin;
  for (unsigned n = 0; n < 2 && origin->operand[n]; n++)
    added->operand[n]
        = memcpy (bp_allocate (&origins->arena, operand_size (origin, n)),
                  origin->operand[n], operand_size (origin, n));
  added->next_in_bucket = *bucket;
  for (unsigned n = 0; n < 2; n++)
    for (size_t i = 0; i < operand_size (origin, n) / sizeof (bp_bit); i++)
      if (bp_is_atom (origin->operand[n][i]))
        added->depth
            = bp_max (added->depth,
                      bp_origin_of (origins, origin->operand[n][i])->depth);
  added->depth += origin->kind == BP_ORIGIN_OPERATION;
  origins->greatest_depth = bp_max (origins->greatest_depth, added->depth);
  return *bucket = origins->count = number;
}
