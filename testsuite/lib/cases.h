/* CASE (TYPE, NAME) { ... } defines a function of the three TYPEs a, b and c,
   and has the program print a hash of its results on seeded inputs.  The
   driver compares that with what it prints at -O0.  */

#include <stdint.h>
#include <stdio.h>

enum
{
  CASE_RUNS = 600
};

static uint32_t case_state;

/* Random bytes, with enough runs of zeros and ones to find the edges.  */
__attribute__ ((noipa, unused, optimize ("O0"))) static void
case_fill (void *object, unsigned size)
{

  unsigned char *bytes = (unsigned char *)object;
  case_state = case_state * 1664525 + 1013904223;
  unsigned style = case_state >> 29;
  for (unsigned i = 0; i < size; i++)
    {
      case_state = case_state * 1664525 + 1013904223;
      bytes[i] = style > 1                   ? case_state >> 24
                 : style && case_state >> 31 ? 0xff
                                             : 0;
    }
}

__attribute__ ((noipa, unused, optimize ("O0"))) static uint32_t
case_hash (uint32_t hash, const void *object, unsigned size)
{
  for (unsigned i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)object)[i]) * 16777619;
  return hash;
}

#define CASE_TO(RESULT, TYPE, NAME)                                           \
  __attribute__ ((noipa)) RESULT NAME (TYPE a, TYPE b, TYPE c);               \
  __attribute__ ((constructor, optimize ("O0"))) static void run_##NAME (     \
      void)                                                                   \
  {                                                                           \
    uint32_t hash = case_state = 1;                                           \
    for (int run = 0; run < CASE_RUNS; run++)                                 \
      {                                                                       \
        TYPE in[3];                                                           \
        for (int n = 0; n < 3; n++)                                           \
          case_fill (&in[n], sizeof in[n]);                                   \
        RESULT out = NAME (in[0], in[1], in[2]);                              \
        hash = case_hash (hash, &out, sizeof out);                            \
      }                                                                       \
    printf ("%s %08x\n", #NAME, (unsigned)hash);                              \
  }                                                                           \
  RESULT NAME (TYPE a, TYPE b, TYPE c)

#define CASE(TYPE, NAME) CASE_TO (TYPE, TYPE, NAME)

int
main (void)
{
  return 0;
}
