unsigned
permute (unsigned x, const unsigned char *order)
{
  unsigned result = 0;
  for (int i = 0; i < 8; i++)
    result |= (x >> order[i] & 1) << i;
  return result;
}

unsigned
caller (unsigned x)
{
  static const unsigned char order[8] = { 1, 5, 2, 0, 3, 7, 4, 6 };
  return permute (x, order);
}
