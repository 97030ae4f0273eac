/* Variables that are set only if the loop that reads them runs.  */

typedef unsigned char u8;
u8 get_byte (void), *get_buffer (void);
void wait_a_while (void);

#define PIXELS(alpha)                                                         \
  for (int i = 0; i < n; i++)                                                 \
  out[4 * i] = in[3 * i + 2], out[4 * i + 1] = in[3 * i + 1],                 \
          out[4 * i + 2] = in[3 * i], out[4 * i + 3] = alpha

void
carried (u8 *out, const u8 *in, int n)
{
  u8 last;
  if (n > 0)
    last = get_byte ();
  wait_a_while ();
  for (int i = 0; i < n; i++)
    {
      u8 x = in[i];
      out[i] = x << 4 | last >> 4;
      last = x;
    }
}

void
invariant (u8 *out, const u8 *in, int n)
{
  u8 alpha;
  if (n)
    alpha = get_byte ();
  wait_a_while ();
  PIXELS (alpha);
}

void
pointer (const u8 *in, int n)
{
  u8 *out;
  if (n > 0)
    out = get_buffer ();
  wait_a_while ();
  PIXELS (255);
}

int
result (u8 *out, const u8 *in, int n)
{
  u8 last;
  PIXELS (last = in[3 * i]);
  return n > 0 ? last : 0;
}

void release (u8 *);

void
unread (u8 *out, const u8 *in, int n)
{
  u8 *spare;
  if (n > 99)
    spare = get_buffer ();
  wait_a_while ();
  PIXELS (255);
  if (n > 99)
    release (spare);
}
