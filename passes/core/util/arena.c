/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An obstack would do, but GCC exports one whose layout differs from the C
   library's, and a plugin cannot choose between them.  */

#include "core/util/arena.h"

#include <stdlib.h>
#include <string.h>

enum
{
  CHUNK_CELLS = 2048
};

struct bp_chunk
{
  struct bp_chunk *previous;
  size_t size;
  max_align_t cell[];
};

/* Released chunks of the usual size.  Arenas come and go so often that malloc
   would spend its time in consolidating GCC's small blocks.  */
static struct bp_chunk *spare;

static struct bp_chunk *
take_chunk (size_t cells)
{
  struct bp_chunk *chunk = spare;
  if (chunk && cells <= CHUNK_CELLS)
    {
      spare = chunk->previous;
      return chunk;
    }
  size_t room = cells > CHUNK_CELLS ? cells : CHUNK_CELLS;
  chunk = malloc (sizeof *chunk + room * sizeof (max_align_t));
  if (!chunk)
    abort ();
  chunk->size = room;
  return chunk;
}

void *
bp_allocate (bp_arena *arena, size_t size)
{
  size_t cells = (size + sizeof (max_align_t) - 1) / sizeof (max_align_t);
  if (!arena->chunk || arena->used + cells > arena->chunk->size)
    {
      struct bp_chunk *chunk = take_chunk (cells);
      chunk->previous = arena->chunk;
      *arena = (bp_arena){ chunk, 0 };
    }
  void *memory = arena->chunk->cell + arena->used;
  arena->used += cells;
  return memset (memory, 0, size);
}

void
bp_release (bp_arena *arena)
{
  while (arena->chunk)
    {
      struct bp_chunk *chunk = arena->chunk;
      arena->chunk = chunk->previous;
      if (chunk->size > CHUNK_CELLS)
        free (chunk);
      else
        {
          chunk->previous = spare;
          spare = chunk;
        }
    }
}
