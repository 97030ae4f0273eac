/* One construct over several lines, which several passes rewrite.  */

unsigned long long
spread (unsigned long long x)
{
  x &= 0xffffffff;
  for (int shift = 16; shift; shift /= 2)
    {
      unsigned long long mask = ~0ULL / ((1ULL << shift) + 1);
      x = (x | x << shift) & mask;
    }
  return x;
}

unsigned long long
spread_by_hand (unsigned long long x)
{
  x &= 0xffffffff;
  x = (x | x << 16) & 0x0000ffff0000ffff;
  x = (x | x << 8) & 0x00ff00ff00ff00ff;
  x = (x | x << 4) & 0x0f0f0f0f0f0f0f0f;
  x = (x | x << 2) & 0x3333333333333333;
  x = (x | x << 1) & 0x5555555555555555;
  return x;
}
