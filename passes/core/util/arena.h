/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory that is handed out piecemeal and released all at once.  */

#ifndef BITPERM_UTIL_ARENA_H
#define BITPERM_UTIL_ARENA_H

#include <stddef.h>

/* All zeros is an empty arena.  */
typedef struct
{
  struct bp_chunk *chunk;
  size_t used;
} bp_arena;

/* SIZE bytes of zeros.  */
void *bp_allocate (bp_arena *arena, size_t size);
void bp_release (bp_arena *arena);

#define BP_NEW(arena, type, count)                                            \
  ((type *)bp_allocate (arena, sizeof (type) * (count)))

#endif
