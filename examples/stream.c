/* Swap the bytes of each pair.  */
void
swap_pairs (unsigned char *out, const unsigned char *in, unsigned long n)
{
  for (unsigned long i = 0; i < n; i++)
    {
      unsigned char first = in[2 * i], second = in[2 * i + 1];
      out[2 * i] = second;
      out[2 * i + 1] = first;
    }
}
