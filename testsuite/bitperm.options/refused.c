/* Code that is left alone.  Each comment gives the reason for its line.  */

extern unsigned opaque (unsigned);

unsigned
endless (unsigned x)
{
  for (int i = 0; i < 100000; i++) /* BP_TRACE_TOO_LONG */
    x = x << 3 | x >> 29;
  return x;
}

unsigned
still_read (unsigned x, unsigned n)
{
  unsigned char bits[32];
  for (int i = 0; i < 32; i++) /* BP_STILL_READ */
    bits[i] = x >> i & 1;
  return bits[n];
}

unsigned
uncounted (unsigned x, unsigned n)
{
  for (unsigned i = 0; i < n; i++) /* BP_UNKNOWN_PATH */
    x = x << 3 | x >> 29;
  return x;
}

unsigned
calling (unsigned x)
{
  for (int i = 0; i < 32; i++) /* BP_UNKNOWN_STATEMENT */
    x = opaque (x);
  return x;
}

unsigned
overlapping (unsigned x, unsigned n)
{
  return x << n ^ x >> (29 - n); /* BP_NOT_A_FUNNEL */
}

unsigned
unpaired (unsigned x, unsigned y)
{
  return x << 7 ^ y ^ x >> 3; /* BP_NO_PAIR */
}

__attribute__ ((noinline)) unsigned
permute (unsigned x, const unsigned char *table)
{
  unsigned result = 0;
  for (int i = 0; i < 8; i++)
    result = result << 1 | (x >> table[i] & 1);
  return result;
}

unsigned
uninlined (unsigned x)
{
  static const unsigned char table[] = { 3, 1, 4, 7, 5, 0, 2, 6 };
  return permute (x, table); /* BP_NOT_INLINABLE */
}

unsigned
unknown_table (unsigned x, const unsigned char *table)
{
  return permute (x, table); /* BP_NO_CONSTANT_ARGUMENT */
}

/* A result that is returned may take the line of the brace.  */
void
already_short (unsigned long *p, unsigned long x)
{
  *p = x >> 3 ^ 0x55; /* BP_NOT_FASTER */
}

void
mixed (unsigned long *p, unsigned long x, unsigned long y)
{
  *p = x >> 3 ^ y; /* BP_NO_REGION */
}
