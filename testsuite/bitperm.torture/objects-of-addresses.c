/* An address is in the object of the pointer that the source adds to, whatever
   its arithmetic comes to.  If that is unknown, it may be in any.  */
/* { dg-do run } */

#include "show.h"

#include <stdarg.h>

static const char letters[] = "ACGTUNRYKMSWBDHV";

/* The table cancels out of the address.  */
ALONE void
own_offset (u8 *out, const u8 *in, const char *at, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      out[2 * i] = letters[at - letters];
      out[2 * i + 1] = in[i];
    }
}

ALONE void
own_offset_as_numbers (u8 *out, const u8 *in, const char *at, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      out[2 * i] = in[i];
      out[2 * i + 1] = letters[(uintptr_t)at - (uintptr_t)letters + 1];
    }
}

/* Its address is never taken.  */
static u8 unshared[300];

ALONE void
many_terms (const u8 *in, long a, long b, long c, long d, long e, long f,
            size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      unshared[2 * i] = in[i];
      unshared[2 * i + 1] = unshared[a + b - c + d + 2 * e + f];
    }
}

ALONE void
copy_unshared (void)
{
  for (unsigned i = 0; i < sizeof unshared; i++)
    output[i] = unshared[i];
}

/* The base cancels out, and leaves no room for itself among the terms.  */
ALONE void
cancelled_base (u8 *restrict out, const u8 *p, const u8 *q, long a, long b,
                long c, long d, long e)
{
  const u8 *from = p + (q - p + a);
  u8 first = *p ^ *from;
  first ^= *(from += b);
  first ^= *(from += c);
  first ^= *(from += d);
  from += e;
  out[32] = first;
#define REVERSED(n) out[n] = from[31 - (n)], out[16 + n] = from[15 - (n)];
  SIXTEEN (REVERSED)
}

typedef void (*action) (void);

ALONE void
least_action (action *restrict out, const action *restrict in, size_t n,
              void **restrict one, void *other)
{
  for (size_t i = 0; i < n; i++)
    {
      action a = (action)*one, b = (action)other;
      out[2 * i] = in[n - i];
      out[2 * i + 1] = a < b ? a : b;
    }
}

#define CLAMPED(NAME, CHOICE)                                                 \
  ALONE void NAME (u8 *restrict out, const u8 *restrict in, size_t n)         \
  {                                                                           \
    u8 local[32];                                                             \
    for (int i = 0; i < 32; i++)                                              \
      local[i] = in[i ^ 7];                                                   \
    const u8 *p = local + n, *middle = local + 9, *from = CHOICE;             \
    for (int i = 0; i < 16; i++)                                              \
      out[i] = from[15 - i];                                                  \
  }

CLAMPED (least_pointer, p < middle ? p : middle)
CLAMPED (greatest_pointer, p > middle ? p : middle)
CLAMPED (pointer_by_number, (const u8 *)((uintptr_t)local + (n & 12)))

/* Only the last turn of a period leaves the array behind.  */
ALONE void
kept_by_one_turn (u8 *out, const u8 *in, size_t n)
{
  u8 local[4] = { 0 };
  const u8 *last = in;
  for (size_t i = 0; i < n; i++)
    {
      local[0] = in[i] >> 4;
      local[1] = in[i] & 15;
      last = i & 1 ? in : local;
      out[2 * i] = local[1];
      out[2 * i + 1] = local[0];
    }
  out[2 * n] = *last;
}

ALONE void
take_bytes (int n, ...)
{
  struct
  {
    u8 byte[n];
  } given;
  va_list arguments;
  va_start (arguments, n);
  given = va_arg (arguments, __typeof__ (given));
  va_end (arguments);
  memcpy (output + 16, &given, n);
}

/* The only other reader of the array passes it by value, at a variable size.
 */
ALONE void
passed_by_value (u8 *out, const u8 *in, int n)
{
  struct bytes
  {
    u8 byte[n];
  } __attribute__ ((may_alias));
  u8 local[16];
  for (int i = 0; i < 16; i++)
    local[i] = in[(i + 4 * (i % 4)) % 16];
  for (int i = 0; i < 16; i++)
    out[i] = local[15 - i];
  take_bytes (n, *(struct bytes *)local);
}

int
main (void)
{
  SHOW (own_offset (output, input, letters + 11, 100));
  SHOW (own_offset_as_numbers (output, input, letters + 6, 100));
  SHOW ((many_terms (input, 3, 1, 2, 1, 1, 1, 100), copy_unshared ()));
  SHOW (cancelled_base (output, input, input + 9, 1, 2, 3, 4, 5));
  static action actions[41], chosen[80];
  least_action (chosen, actions, 40, &(void *){ (void *)8 }, (void *)4);
  show ("least_action", chosen, sizeof chosen);
  for (size_t n = 3; n < 16; n += 10)
    {
      SHOW (least_pointer (output, input + n, n));
      SHOW (greatest_pointer (output, input + 2 * n, n));
      SHOW (pointer_by_number (output, input + 3 * n, n));
    }
  SHOW (kept_by_one_turn (output, input, 128));
  SHOW (kept_by_one_turn (output, input, 129));
  SHOW (passed_by_value (output, input, 16));
}
