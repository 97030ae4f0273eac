/* A pointer that a loop advances keeps its address space.  */
/* { dg-do compile { target x86 } } */

extern __seg_gs unsigned char digits[8];

__seg_gs unsigned char *
parse (unsigned *result)
{
  __seg_gs unsigned char *next = digits;
  unsigned number = 0;
  for (int i = 0; i < 8; i++)
    number = number << 4 | (*next++ & 15);
  *result = number;
  return next;
}
/* { dg-final { scan-function parse {%gs:} } } */

unsigned
parse_at (__seg_fs unsigned short *next)
{
  unsigned number = 0;
  for (int i = 0; i < 8; i++)
    number = number << 4 | (*next++ & 15);
  return number;
}
/* { dg-final { scan-function parse_at {%fs:} } } */
/* { dg-final { scan-function-not parse_at {movz?w\w* \d*\(} } } */
