/* Prints a hash of what each generated kernel returns and stores, at every
   length up to some turns of a fast loop.  Each buffer lies hard against a
   page that may not be touched, at one end and then at the other.  Then, if
   the kernel allows, the two are laid over each other.  An argument says how
   many kernels to skip, so that a run can go on after one has crashed.  */

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _DEFAULT_SOURCE

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The bytes from FIRST up to END of a buffer, which a kernel touches.  */
typedef struct
{
  long first, end;
} extent;

/* kernels.py has the same layout.  */
typedef struct
{
  uint64_t (*run) (void *out, const void *in, long n, unsigned k);
  void (*measure) (long n, unsigned k, extent *out, extent *in);
  int alignment, may_overlap, longest;
} kernel;

extern const kernel functions[];

enum
{
  PAGE = 65536,
  /* Buffers take every length up to the first, and some up to the second.  */
  DENSE_BYTES = 560,
  MOST_BYTES = 2200,
  MARGIN = 64
};

static uint64_t state, hash;
static uint8_t noise[3 * MOST_BYTES + PAGE];

static unsigned
draw (unsigned limit)
{
  state = state * 6364136223846793005 + 1442695040888963407;
  return (unsigned)(state >> 33) % limit;
}

static uint8_t *
guarded_page (void)
{
  uint8_t *pages
      = mmap (NULL, 3L * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (pages + PAGE, PAGE, PROT_READ | PROT_WRITE);
  return pages + PAGE;
}

static void
absorb (const uint8_t *bytes, long size)
{
  for (long at = 0; at < size; at += 4)
    {
      uint32_t word = 0;
      memcpy (&word, bytes + at, at + 4 <= size ? 4 : 1);
      at -= at + 4 <= size ? 0 : 3;
      hash = (hash ^ hash >> 31) * 33 + word;
    }
}

static long
size_of (extent range)
{
  return range.end > range.first ? range.end - range.first : 0;
}

static void
run_guarded (const kernel *f, long n, unsigned k, extent out, extent in)
{
  static uint8_t *pages[2];
  for (int n_pages = 0; n_pages < 2 && !pages[n_pages]; n_pages++)
    pages[n_pages] = guarded_page ();
  for (int at_end = 0; at_end < 2; at_end++)
    {
      long size = size_of (out);
      uint8_t *to = pages[0] + at_end * (PAGE - size),
              *from = pages[1] + at_end * (PAGE - size_of (in)),
              *around = at_end ? to - MARGIN : to;
      memcpy (from, noise + draw (PAGE), size_of (in));
      memcpy (around, noise + draw (PAGE), size + MARGIN);
      hash += f->run (to - out.first, from - in.first, n, k);
      absorb (around, size + MARGIN);
    }
}

/* The distance is often none, or one at which they only just touch.  */
static void
run_overlapped (const kernel *f, long n, unsigned k, extent out, extent in)
{
  _Alignas(8) static uint8_t memory[4 * MOST_BYTES];
  long span = size_of (out) + size_of (in), near = (long)draw (9) - 4,
       distances[]
       = { out.first - in.first, near, size_of (in) + near,
           near - size_of (out), (long)draw (span + 1) - size_of (out) },
       distance = distances[draw (5)];
  uint8_t *start = memory + 2L * MARGIN,
          *from = start + size_of (out) / 8 * 8 + MARGIN + (in.first & 7),
          *to = from + distance;
  to -= (to - out.first - memory) & (f->alignment - 1);
  long size = span + size_of (out) / 2 + 2L * MARGIN;
  size = size < to - start + size_of (out) ? to - start + size_of (out) : size;
  memcpy (start, noise + draw (PAGE), size);
  hash += f->run (to - out.first, from - in.first, n, k);
  absorb (start, size);
}

int
main (int argc, char **argv)
{
  /* Equal bytes are common, so that comparisons go both ways.  */
  for (size_t at = 0; at < sizeof noise; at++)
    noise[at] = at / 512 % 4 ? draw (256) : draw (3) * 127;
  long skipped = argc > 1 ? strtol (argv[1], NULL, 10) : 0;
  for (const kernel *f = functions + skipped; f->run; f++)
    {
      state = hash = 1;
      for (long n = 0; n <= f->longest; n++)
        {
          extent out, in;
          unsigned k = draw (256);
          f->measure (n, k, &out, &in);
          long most
              = size_of (out) > size_of (in) ? size_of (out) : size_of (in);
          if (most > MOST_BYTES)
            break;
          run_guarded (f, n, k, out, in);
          if (f->may_overlap)
            run_overlapped (f, n, k, out, in);
          n += most > DENSE_BYTES ? draw (n / 4 + 1) : 0;
        }
      printf ("%llx\n", (unsigned long long)hash);
      fflush (stdout);
    }
}
