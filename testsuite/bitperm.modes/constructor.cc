/* GCC follows the members of a constructor's object one by one.  */

struct ring
{
  explicit ring (int n);
  int *__restrict a, *b, *c, *d, *e, *f, *g, *h;
  int sum;
};

__attribute__ ((noipa)) void
use (unsigned char *)
{
}

#define FOUR(X, n) X (n) X (n + 1) X (n + 2) X (n + 3)
#define MOVE(i) out[i] = in[15 - (i)];

__attribute__ ((noipa)) ring::ring (int n)
{
  int value = 1;
  unsigned char in[16] = "abcdefghijklmno", out[16];
  use (in);
  a = 0;
  b = c = d = e = f = g = h = &value;
  use (in);
  int *turned[] = { d, c, b, a, h, g, f, e };
  FOUR (MOVE, 0) FOUR (MOVE, 4) FOUR (MOVE, 8) FOUR (MOVE, 12) use (out);
  int *chosen = turned[n];
  value = 5;
  *chosen = 100;
  // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): none is read again
  sum = value;
}

int
main ()
{
  return ring (1).sum != 100;
}
