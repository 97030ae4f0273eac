/* Rotates and funnel shifts by a variable count; see rotate/funnel.h.  Counts
   are computed in 32 bits.  */

#include "powerpc/insns.h"

#define LEFT true
#define RIGHT false
#define MASKED "(and:32 n i)"

/* a in the low bits of a word and b at the top, ready to turn left.  */
#define AROUND "(ior:32 (shl b (minus 32 w)) (zext a:w))"
#define TWICE "(ior:32 (shl a 16) (zext a:16))"

/* slw and srw give zero for a count of the full width, so 0 needs no guard. */
#define LEFT_BY(half, x, y, n)                                                \
  "(ior:" half " (slw " x " " n ") (srw " y " (minus:32 " half " " n ")))"
#define RIGHT_BY(half, x, y, n)                                               \
  "(ior:" half " (srw " y " " n ") (slw " x " (minus:32 " half " " n ")))"

/* A double word turns by a whole word through a mask made of the count's
   bit.  */
#define ABOVE_BIT_32 "26"
#define ABOVE_BIT_64 "57"
#define TAKE(half, x, y)                                                      \
  "(xor " y " (and (xor " x " " y ") (sar (shl n " ABOVE_BIT_##half           \
      ") (minus " #half " 1))))"
#define LOW(x) "(part " x ":w 0)"
#define HIGH(half, x) "(part " x ":w " #half ")"
#define WITHIN(half) "(and:32 n (minus " #half " 1))"
#define TURN(BY, half, top, bottom)                                           \
  "(concat " BY (#half, bottom, top, WITHIN (half)) " " BY (                  \
      #half, top, bottom, WITHIN (half)) ")"
#define STAYING(half) TAKE (half, LOW ("a"), HIGH (half, "a"))
#define CROSSING(half) TAKE (half, HIGH (half, "a"), LOW ("a"))
#define ROTATE_LEFT(half) TURN (LEFT_BY, half, STAYING (half), CROSSING (half))
#define ROTATE_RIGHT(half)                                                    \
  TURN (RIGHT_BY, half, CROSSING (half), STAYING (half))

/* Each word of a funnel is four shifts, of which at least two give zero.  The
   last count is -n, but with its top bit set when n is zero.  */
#define REST(half) "(minus:32 " #half " n)"
#define FAR(half)                                                             \
  "(ior:32 (and " REST (half) " (not " #half                                  \
                              ")) (and (not (and n " REST (half) ")) " #half  \
                                                                 "))"
#define WORD(half, forth, back, near, middle, far)                            \
  "(ior:" #half " (ior (" forth " " near " n:32) (" back " " middle           \
  " " REST (half) ")) (ior (" forth " " middle " (xor:32 n " #half            \
                  ")) (" back " " far " " FAR (half) ")))"
#define FUNNEL_LEFT(half)                                                     \
  "(concat " WORD (half, "slw", "srw", LOW ("a"), HIGH (half, "b"),           \
                   LOW ("b")) " " WORD (half, "slw", "srw", HIGH (half, "a"), \
                                        LOW ("a"), HIGH (half, "b")) ")"
#define FUNNEL_RIGHT(half)                                                    \
  "(concat " WORD (half, "srw", "slw", LOW ("b"), HIGH (half, "b"),           \
                   LOW ("a")) " " WORD (half, "srw", "slw", HIGH (half, "b"), \
                                        LOW ("a"), HIGH (half, "a")) ")"

/* clang-format off */
const bp_recipe ppc_recipes[PPC_RECIPE_COUNT] = {
  { "(rotl a n)", 32 + 64, LEFT, 1 },
  { "(rotl a (neg:32 n))", BP_ONE_BIT + 32 + 64, RIGHT, 2 },
  { "(part (rotl:32 " TWICE " n) 0)", 16, LEFT, 2 },
  { "(part (rotl:32 " TWICE " (neg n)) 0)", 16, RIGHT, 3 },
  { "(part (rotl:32 " AROUND " n) 0)", 8 + 16, LEFT, 2 },
  { "(part (rotl:32 " AROUND " " MASKED ") 0)", 8 + 16, LEFT, 3 },
  { "(part (shr:32 (ior (shl a w) (zext b:w)) n) 0)", 8 + 16, RIGHT, 2 },
  { "(part (shr:32 (ior (shl a w) (zext b:w)) " MASKED ") 0)", 8 + 16, RIGHT, 3 },
  { "(part (rotl:64 (ior (shl b 32) (zext a:32)) n) 0)", 32, LEFT, 2, 0, 64 },
  { "(part (rotl:64 (ior (shl b 32) (zext a:32)) " MASKED ") 0)", 32, LEFT, 3, 0, 64 },
  { "(part (shr:64 (ior (shl a 32) (zext b:32)) n:32) 0)", 32, RIGHT, 2, 0, 64 },
  { "(part (shr:64 (ior (shl a 32) (zext b:32)) " MASKED ") 0)", 32, RIGHT, 3, 0, 64 },
  { LEFT_BY ("w", "a", "b", "n:32"), 32 + 64, LEFT, 4 },
  { LEFT_BY ("w", "a", "b", MASKED), 32 + 64, LEFT, 5 },
  { RIGHT_BY ("w", "a", "b", "n:32"), 32 + 64, RIGHT, 4 },
  { RIGHT_BY ("w", "a", "b", MASKED), 32 + 64, RIGHT, 5 },
  { ROTATE_LEFT (32), 64, LEFT, 15, 0, 32 },
  { ROTATE_RIGHT (32), 64, RIGHT, 15, 0, 32 },
  /* With the two copies that pairs of argument registers tend to need.  */
  { FUNNEL_LEFT (32), 64, LEFT, 20, 0, 32 },
  { FUNNEL_RIGHT (32), 64, RIGHT, 20, 0, 32 },
  { ROTATE_LEFT (64), 128, LEFT, 15, 0, 64 },
  { ROTATE_RIGHT (64), 128, RIGHT, 15, 0, 64 },
  { FUNNEL_LEFT (64), 128, LEFT, 18, 0, 64 },
  { FUNNEL_RIGHT (64), 128, RIGHT, 18, 0, 64 },
};
/* clang-format on */
