/* What report and report=missed have words for.  */

unsigned
guarded (unsigned x, unsigned n)
{
  n &= 31;
  return n ? x << n ^ x >> 1 >> (31 - n) : x;
}

unsigned
reversed (unsigned x)
{
  unsigned result = 0;
  for (int i = 0; i < 32; i++)
    result = result << 1 | (x >> i & 1);
  return result;
}

unsigned
gathered (unsigned x)
{
  unsigned result = 0;
  for (int i = 0; i < 8; i++)
    result |= (x >> 4 * i & 1) << i;
  return result;
}

unsigned
almost (unsigned x, unsigned y, unsigned n)
{
  return x << (n & 31) | y >> (-n & 31);
}

unsigned
endless (unsigned x)
{
  for (int i = 0; i < 100000; i++)
    x = x << 3 | x >> 29;
  return x;
}

unsigned
large_local (unsigned x, unsigned n)
{
  unsigned bits[300];
  for (int i = 0; i < 300; i++)
    bits[i] = x >> i % 32 & 1;
  return bits[n];
}
