/* Pixel formats.  */

#include <stddef.h>
#include <stdint.h>

/* 3 * n -> 4 * n: RGB to opaque BGRA */
void
k_rgb_to_bgra (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      uint8_t r = in[0], g = in[1], b = in[2];
      out[0] = b;
      out[1] = g;
      out[2] = r;
      out[3] = 255;
      in += 3;
      out += 4;
    }
}

/* 4 * n -> 3 * n: words to RGB */
void
k_xrgb_to_rgb (uint8_t *out, const uint32_t *in, size_t n)
{
  for (int x = 0, width = n; x < width; x++)
    {
      uint32_t pixel = in[x];
      *out++ = pixel >> 16;
      *out++ = pixel >> 8;
      *out++ = pixel;
    }
}

struct rgb
{
  uint8_t r, g, b;
};

/* 0 -> 3 * n: red and blue swapped in place, in an array of structures */
void
k_swap_red_blue (uint8_t *out, const uint8_t *in, size_t n)
{
  for (struct rgb *pixel = (struct rgb *)out; n; n--, pixel++)
    {
      uint8_t red = pixel->r;
      pixel->r = pixel->b;
      pixel->b = red;
    }
}

/* 3 * n -> 3 * n: a row mirrored */
void
k_mirror_rgb (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t x = 0; x < n; x++)
    for (int channel = 0; channel < 3; channel++)
      out[3 * x + channel] = in[3 * (n - 1 - x) + channel];
}

/* 3 * n -> 3 * n: RGB to three planes */
void
k_rgb_to_planes (uint8_t *out, const uint8_t *in, size_t n)
{
  uint8_t *red = out, *green = out + n, *blue = out + 2 * n;
  for (size_t x = 0; x < n; x++)
    {
      red[x] = in[3 * x];
      green[x] = in[3 * x + 1];
      blue[x] = in[3 * x + 2];
    }
}

/* 2 * n -> 4 * n: 5-6-5 to bytes, high bits repeated */
void
k_565_to_bgra (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t x = 0; x < n; x++, in += 2, out += 4)
    {
      uint8_t b = in[0] & 31, g = in[0] >> 5 | (in[1] & 7) << 3,
              r = in[1] >> 3;
      out[0] = b << 3 | b >> 2;
      out[1] = g << 2 | g >> 4;
      out[2] = r << 3 | r >> 2;
      out[3] = 255;
    }
}

/* 3 * n -> 2 * n: RGB to 5-6-5 */
void
k_rgb_to_565 (uint16_t *out, const uint8_t *in, size_t n)
{
  for (size_t x = 0; x < n; x++)
    out[x] = (in[3 * x] & 0xf8) << 8 | (in[3 * x + 1] & 0xfc) << 3
             | in[3 * x + 2] >> 3;
}

/* n -> 3 * n: grey to RGB */
void
k_grey_to_rgb (uint8_t *restrict out, const uint8_t *restrict in, size_t n)
{
  for (size_t x = 0; x < n; x++)
    out[3 * x] = out[3 * x + 1] = out[3 * x + 2] = in[x];
}

/* 4 * n -> 2 * n: the luma of YUYV, which GCC vectorises by itself at -O3 */
void
k_yuyv_luma (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t x = 0; x < 2 * n; x++)
    out[x] = in[2 * x];
}

/* n -> 4 * n: PNG's 2-bit grey, scaled to 8 */
void
k_grey2_expand (uint8_t *out, const uint8_t *in, size_t n)
{
  for (; n > 0; n--, in++)
    {
      *out++ = 0x55 * (*in >> 6);
      *out++ = 0x55 * (*in >> 4 & 3);
      *out++ = 0x55 * (*in >> 2 & 3);
      *out++ = 0x55 * (*in & 3);
    }
}

/* 16 * n -> 64 * n: a console's tile, two bit planes to a byte for each
   pixel */
void
k_tile_decode (uint8_t *out, const uint8_t *in, size_t n)
{
  for (size_t tile = 0; tile < n; tile++, in += 16, out += 64)
    for (int y = 0; y < 8; y++)
      {
        uint8_t low = in[y], high = in[y + 8];
        for (int x = 0; x < 8; x++)
          out[8 * y + x] = (low >> (7 - x) & 1) | (high >> (7 - x) & 1) << 1;
      }
}

/* 16 * n -> 12 * n: broadcast video, three 10-bit samples a word, of which the
   luma is kept */
void
k_v210_luma (uint16_t *out, const uint32_t *in, size_t n)
{
  for (size_t i = 0; i < n; i++, in += 4)
    {
      *out++ = in[0] >> 10 & 1023;
      *out++ = in[1] & 1023;
      *out++ = in[1] >> 20 & 1023;
      *out++ = in[2] >> 10 & 1023;
      *out++ = in[3] & 1023;
      *out++ = in[3] >> 20 & 1023;
    }
}
