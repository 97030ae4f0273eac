/* Two regions of fields and one rotate, all of which every target improves. */

unsigned
first (unsigned x)
{
  unsigned low = x >> 3 & 0xf0;
  unsigned middle = x << 9 & 0xf000;
  return low | middle | (x >> 3 & 0xf000000) | x << 29;
}

unsigned
second (unsigned x)
{
  return (x >> 5 & 0xf0) | (x << 7 & 0xf000) | (x >> 5 & 0xf0000) | x << 27;
}

unsigned
rotate (unsigned x)
{
  unsigned t = (x ^ x >> 16) & 0xffff;
  return x ^ t ^ t << 16;
}
