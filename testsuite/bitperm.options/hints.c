/* Loops of which report=missed has something to say.  */

unsigned char wire[32];
extern const unsigned char far[2000];

unsigned
by_writable (unsigned x)
{
  unsigned bits = 0;
  for (int i = 0; i < 32; i++)
    bits |= (x >> i & 1) << wire[i];
  return bits;
}

unsigned
by_external (unsigned x)
{
  unsigned bits = 0;
  for (int i = 0; i < 2000; i++)
    bits = bits * 3 + (x >> (32 - far[i]) & 1);
  return bits;
}

void
until_zero (char *out, const char *in, long n)
{
  for (long i = 0; i < n && in[i]; i++)
    out[i] = in[i] >> 4;
}

unsigned
small_gain (unsigned x)
{
  return (x << 8 & 0xfff00000) + (x << 8 & 0xfff00) + (x >> 28 << 4)
         + (x >> 24 & 15);
}

void
widen (unsigned char *out, const unsigned char *in, long n)
{
  for (long i = 0; i < n; i++, in += 3, out += 4)
    out[0] = in[2], out[1] = in[1], out[2] = in[0], out[3] = 255;
}
