/* An operand that is read twice at each of many steps must not double the
   compile time at each.  */
/* { dg-do compile } */

#define TIMES_6(x) x x x x x x

unsigned
squares (unsigned x, unsigned n)
{
  unsigned t = x << n | 1;
  TIMES_6 (TIMES_6 (t *= t;))
  return t >> n;
}

unsigned short
narrow_rounds (unsigned short x, unsigned n, unsigned short key)
{
  TIMES_6 (
      TIMES_6 (x = (unsigned short)(x << (n & 15) | x >> (-n & 15)) ^ key++;))
  return x;
}
