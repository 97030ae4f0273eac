/* A local variable that lives twice may not share its slot either time, though
   GCC keeps what was computed from its address.  At -O1 the loops stay, and
   GCC 12 gets one wrong by itself.  */
/* { dg-do run { target x86 powerpc above-O1 } } */

#include "show.h"

struct named
{
  const char *name;
  u8 bytes[32];
};

struct page
{
  u8 bytes[256];
};

ALONE void
show_named (struct named *record)
{
  show ("named", record->bytes, sizeof record->bytes);
}

ALONE void
show_page (struct page *record)
{
  show ("page", record->bytes, sizeof record->bytes);
}

ALONE void
scribble (u8 *bytes, size_t size)
{
  memset (bytes, 7, size);
}

#define TWO_LIVES(NAME, SOURCE)                                               \
  ALONE void fills_##NAME (const u8 *in)                                      \
  {                                                                           \
    _Pragma ("GCC unroll 2") for (int turn = 0; turn < 2; turn++)             \
    {                                                                         \
      struct NAME record;                                                     \
      for (int i = 0; i < (int)sizeof record.bytes; i++)                      \
        record.bytes[i] = in[SOURCE];                                         \
      if (turn)                                                               \
        {                                                                     \
          u8 other[sizeof record];                                            \
          scribble (other, sizeof other);                                     \
        }                                                                     \
      show_##NAME (&record);                                                  \
    }                                                                         \
  }

/* A block, and a stream.  */
TWO_LIVES (named, i ^ 5)
TWO_LIVES (page, 3 * i)

struct
{
  u8 id[16];
  u8 *buffer;
} request;

ALONE void
serve (void)
{
  memset (request.buffer, 9, 64);
}

ALONE void
show_beside (u8 *bytes)
{
  serve ();
  show ("beside", bytes, 64);
}

/* The address is only data to the block that stores it.  */
ALONE void
stores_address (void)
{
#pragma GCC unroll 2
  for (int turn = 0; turn < 2; turn++)
    {
      u8 buffer[64];
      for (int i = 0; i < 16; i++)
        request.id[i] = input[(i + 4 * (i % 4)) % 16];
      request.buffer = buffer;
      serve ();
      if (turn)
        {
          u8 other[64];
          scribble (other, sizeof other);
          show_beside (other);
        }
    }
}

#define COPY(TO, FROM)                                                        \
  _Pragma ("GCC unroll 16") for (int i = 0; i < 16; i++) TO = FROM

/* There is no cycle.  */
ALONE void
enters_again (u8 *out, const u8 *in, long row)
{
  {
    u8 rows[4][16];
    COPY (rows[row][i], in[i ^ 5]);
    serve ();
    COPY (out[i], rows[row][i ^ 3]);
    goto between;
  again:
    COPY (rows[row][i], in[16 + (i ^ 5)]);
    {
      u8 other[64];
      scribble (other, sizeof other);
    }
    COPY (out[16 + i], rows[row][i ^ 3]);
    return;
  }
between:
  serve ();
  goto again;
}

/* That P is the variable's address shows only once the loop is unrolled.  */
ALONE void
fills_through_pointer (void)
{
#pragma GCC unroll 2
  for (int turn = 0; turn < 2; turn++)
    {
      struct
      {
        u8 bytes[64];
        void *next;
      } packet;
      u8 *ways[2] = { packet.bytes, packet.bytes }, *p = ways[turn];
      serve ();
#define MOVE(n) p[n] = input[15 - (n)];
      SIXTEEN (MOVE)
      if (turn)
        {
          u8 other[72];
          scribble (other, sizeof other);
        }
      show ("packet", packet.bytes, 16);
    }
}

#define USE_BUFFER(n)                                                         \
  {                                                                           \
    u8 buffer[1 << 20];                                                       \
    scribble (buffer, sizeof buffer);                                         \
  }

ALONE u8 *
find_input (void)
{
  return input;
}

/* Unless these share a slot, they overflow the stack.  */
ALONE __attribute__ ((optimize ("O2"))) void
shares_slots (int n)
{
  while (n--)
    {
      SIXTEEN (USE_BUFFER)
    }
  const u8 *from = find_input ();
  for (int i = 0; i < 16; i++)
    output[i] = from[15 - i];
}

int
main (void)
{
  SHOW (fills_named (input));
  SHOW (fills_page (input));
  SHOW (stores_address ());
  request.buffer = output + 64;
  SHOW (enters_again (output, input, 2));
  SHOW (fills_through_pointer ());
  SHOW (shares_slots (2));
}
