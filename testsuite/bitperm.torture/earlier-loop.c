/* A loop that is tested at its end sets its result within itself.  What that
   is computed from goes with the loop.  */
/* { dg-do run } */

#include "show.h"

ALONE void
pause_here (void)
{
}

ALONE unsigned
by_loop (unsigned x)
{
  unsigned reversed = 0, mixed = 0;
  int i = 0;
  do
    reversed = reversed << 1 | (x >> i & 1);
  while (++i < 32);
  pause_here ();
  for (i = 0; i < 32; i++)
    mixed |= (reversed >> i & 1) << (i ^ 3);
  return mixed;
}

ALONE unsigned
by_union (unsigned x)
{
  unsigned reversed = 0;
  for (int i = 0;; i++)
    {
      reversed = reversed << 1 | (x >> i & 1);
      if (i == 31)
        break;
    }
  pause_here ();
  union
  {
    unsigned word;
    u8 byte[4];
  } both;
  for (int i = 0; i < 4; i++)
    both.byte[i] = reversed >> 8 * (i ^ 1);
  return both.word;
}

int shared;

/* The state of memory after the first loop flows along a computed goto.  */
ALONE unsigned
before_goto (unsigned x, int k)
{
  static void *const targets[] = { &&first, &&second, &&third };
  unsigned r = 0;
  u8 bits[8];
  if (k == 7)
    {
      shared = 1;
      goto first;
    }
  if (k == 8)
    {
      shared = 2;
      goto second;
    }
  shared = 9;
  for (int i = 0; i < 8; i++)
    bits[i] = x >> i & 1;
  for (int i = 0; i < 8; i++)
  unused:
    r |= bits[7 - i] << (i + 3);
  x = r;
  goto *targets[k];
first:
  shared += 3;
second:
  shared *= 5;
third:
  return x + shared;
}

int
main (void)
{
  printf ("%u\n", before_goto (0x35, 1));
  printf ("%x %x\n", by_loop (0x12345678), by_union (0x12345678));
}
