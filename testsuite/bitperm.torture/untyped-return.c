/* No wipe may take the result that __builtin_return passes on.  */
/* { dg-do run { target x86_64 ppc64 } } */

#include "show.h"

static volatile size_t count = 64;

ALONE double
twice (double x)
{
  return 2 * x;
}

ALONE void
forward ()
{
  void *arguments = __builtin_apply_args ();
  size_t n = count;
  for (size_t i = 0; i < n; i++)
    output[i] = input[n - 1 - i];
  __builtin_return (__builtin_apply ((void (*) ())twice, arguments, 0));
}

int
main (void)
{
  double (*volatile call) (double) = (double (*) (double))forward;
  printf ("%g\n", call (21));
}
