/* Each object file has a copy of the template, and only one is kept.  */

template <int step>
__attribute__ ((noinline)) void
pick (unsigned char *out, const unsigned char *in, unsigned long n)
{
  for (unsigned long i = 0; i < n; i++)
    {
      out[2 * i] = in[step * i + 2] >> 1;
      out[2 * i + 1] = in[step * i];
    }
}

/* Its section is in its group, and so is any probe there.  */
__attribute__ ((section ("own_text"), used)) inline void
placed (unsigned char *out, const unsigned char *in, unsigned long n)
{
  for (unsigned long i = 0; i < n; i++)
    out[i] = in[3 * i];
}

extern "C" int
ENTRY (int count)
{
  static unsigned char in[900], out[600];
  in[2] = 84;
  pick<3> (out, in, 200 + count);
  return out[0] != 42;
}
