/* The worked example of docs/internals.md.  */

unsigned
gather (unsigned x)
{
  unsigned r = 0;
  for (int i = 0; i < 4; i++)
    r |= (x >> 8 * i & 3) << 2 * i;
  return r;
}
