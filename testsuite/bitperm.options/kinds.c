/* Two loops, and then a load of bits that went through a union.  */

unsigned
both (unsigned x, unsigned y, unsigned *other)
{
  unsigned result = 0;
  for (int i = 0; i < 32; i++)
    result |= (x >> i & 1) << (31 - i);
  *other = result;
  for (int i = 0; i < 32; i++)
    result = result << 1 | (y >> (i * 5 & 31) & 1);
  union
  {
    unsigned word;
    unsigned char byte[4];
  } view;
  view.byte[0] = x >> 3;
  view.byte[1] = x >> 11;
  view.byte[2] = y >> 16;
  view.byte[3] = y >> 24;
  return result + view.word;
}
