/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "effects/terms.h"

#include "core/map/word.h"
#include "core/util/budget.h"

#include <string.h>

static size_t
operand_size (const bp_term *term, unsigned n)
{
  return sizeof (bp_bit)
         * (!term->operand[n]            ? 0
            : n && term->op == BP_LOOKUP ? BP_TABLE_BITS
                                         : term->width);
}

/* It does not depend on the order of the operands.  */
static uint32_t
hash_of (const bp_term *term)
{
  uint32_t hash = term->number * 4099 + (uint32_t)term->position;
  for (unsigned n = 0; n < 2; n++)
    {
      uint32_t own = 0;
      for (size_t i = 0; i < operand_size (term, n) / sizeof (bp_bit); i++)
        own = (own + term->operand[n][i]) * UINT32_C (0x01000193);
      hash += own;
    }
  return hash * UINT32_C (0x9e3779b1) >> 20;
}

static bool
is_same (const bp_term *a, const bp_term *b)
{
  if (a->kind != b->kind || a->number != b->number
      || a->position != b->position || a->width != b->width || a->op != b->op)
    return false;
  if (!a->operand[0])
    return true;
  if (a->kind == BP_TERM_GATE && *a->operand[0] == *b->operand[1]
      && *a->operand[1] == *b->operand[0])
    return true;
  return !memcmp (a->operand[0], b->operand[0], operand_size (a, 0))
         && !memcmp (a->operand[1], b->operand[1], operand_size (a, 1));
}

unsigned
bp_intern (bp_terms *terms, const bp_term *term)
{
  unsigned *bucket = &terms->bucket[hash_of (term)];
  for (unsigned n = *bucket; n; n = bp_term_at (terms, n)->next_in_bucket)
    {
      bp_spend (BP_WORK_VISIT, 1);
      if (is_same (bp_term_at (terms, n), term))
        return n;
    }
  unsigned number = terms->count + 1;
  if (number == 256 * BP_COUNT (terms->page))
    return 0;
  bp_term **page = &terms->page[number / 256];
  if (!*page)
    *page = BP_NEW (&terms->arena, bp_term, 256);
  bp_term *added = *page + number % 256;
  *added = *term;
  for (unsigned n = 0; n < 2 && term->operand[n]; n++)
    added->operand[n]
        = memcpy (bp_allocate (&terms->arena, operand_size (term, n)),
                  term->operand[n], operand_size (term, n));
  added->next_in_bucket = *bucket;
  for (unsigned n = 0; n < 2; n++)
    for (size_t i = 0; i < operand_size (term, n) / sizeof (bp_bit); i++)
      if (bp_is_atom (term->operand[n][i]))
        added->depth = bp_max (added->depth,
                               bp_term_of (terms, term->operand[n][i])->depth);
  added->depth += term->kind == BP_TERM_ARITHMETIC;
  terms->greatest_depth = bp_max (terms->greatest_depth, added->depth);
  return *bucket = terms->count = number;
}

void
bp_release_terms (bp_terms *terms)
{
  bp_release (&terms->sums.arena);
  bp_release (&terms->arena);
}
