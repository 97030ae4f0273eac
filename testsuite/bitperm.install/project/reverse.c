unsigned
reverse (unsigned x)
{
  unsigned result = 0;
  for (int i = 0; i < 32; i++)
    result = result << 1 | (x >> i & 1);
  return result;
}
