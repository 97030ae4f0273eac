/* Encode seeded decimal numbers in each of libdecnumber's formats, print the
   encodings, and check that they decode to the same numbers.  */

#include <stdio.h>
#include <string.h>

#include "decDouble.h"
#include "decQuad.h"
#include "decSingle.h"
#include "decimal128.h"
#include "decimal32.h"
#include "decimal64.h"

enum
{
  SAMPLES = 5000,
  LONGEST = 64
};

static unsigned
random_below (unsigned limit)
{
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return (state >> 8) % limit;
}

/* A number of DIGITS digits, spelled as the library spells it.  */
static void
random_number (char *text, unsigned digits)
{
  int length = sprintf (text, "%s%u.", random_below (2) ? "-" : "",
                        1 + random_below (9));
  while (--digits)
    text[length++] = (char)('0' + random_below (10));
  sprintf (text + length, "E%c%u", random_below (2) ? '-' : '+',
           40 + random_below (40));
}

static void
print_encoding (const void *object, size_t size)
{
  for (size_t i = 0; i < size; i++)
    printf ("%02x", ((const unsigned char *)object)[i]);
  putchar ('\n');
}

#define ROUND_TRIP(TYPE, KIND, DIGITS)                                        \
  for (int n = 0; n < SAMPLES; n++)                                           \
    {                                                                         \
      TYPE number;                                                            \
      decContext context;                                                     \
      char before[LONGEST], after[LONGEST];                                   \
      decContextDefault (&context, KIND);                                     \
      random_number (before, DIGITS);                                         \
      TYPE##FromString (&number, before, &context);                           \
      print_encoding (&number, sizeof number);                                \
      TYPE##ToString (&number, after);                                        \
      wrong += strcmp (before, after) != 0;                                   \
    }

int
main (void)
{
  unsigned wrong = 0;
  ROUND_TRIP (decimal32, DEC_INIT_DECIMAL32, 7)
  ROUND_TRIP (decimal64, DEC_INIT_DECIMAL64, 16)
  ROUND_TRIP (decimal128, DEC_INIT_DECIMAL128, 34)
  ROUND_TRIP (decSingle, DEC_INIT_DECIMAL32, 7)
  ROUND_TRIP (decDouble, DEC_INIT_DECIMAL64, 16)
  ROUND_TRIP (decQuad, DEC_INIT_DECIMAL128, 34)
  return wrong != 0;
}
