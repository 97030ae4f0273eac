/* Rotates and funnel shifts by a variable count; see rotate/funnel.h.  */

#include "x86/insns.h"

#define LEFT true
#define RIGHT false

/* A double word turns by a whole word through two conditional moves, and by
   the rest through two double shifts.  */
#define TAKE(half, x, y)                                                      \
  "(select:" #half " (differs (and n " #half ") 0) " x " " y ")"
#define LOW(half, x) "(part:" #half " " x ":w 0)"
#define HIGH(half, x) "(part:" #half " " x ":w " #half ")"
#define FUNNELS(op, half, first, second, third, fourth)                       \
  "(concat (" op ":" #half " " first " " second " n) (" op ":" #half          \
  " " third " " fourth " n))"
#define PAIR_LEFT(half)                                                       \
  FUNNELS ("shld", half, TAKE (half, HIGH (half, "b"), LOW (half, "a")),      \
           TAKE (half, LOW (half, "b"), HIGH (half, "b")),                    \
           TAKE (half, LOW (half, "a"), HIGH (half, "a")),                    \
           TAKE (half, HIGH (half, "b"), LOW (half, "a")))
#define PAIR_RIGHT(half)                                                      \
  FUNNELS ("shrd", half, TAKE (half, HIGH (half, "b"), LOW (half, "b")),      \
           TAKE (half, LOW (half, "a"), HIGH (half, "b")),                    \
           TAKE (half, LOW (half, "a"), HIGH (half, "b")),                    \
           TAKE (half, HIGH (half, "a"), LOW (half, "a")))

/* clang-format off */
const bp_recipe x86_recipes[X86_RECIPE_COUNT] = {
  { "(shr b (and:32 n i))", BP_ONE_BIT + 32 + 64, RIGHT, 1, BP_X86_RORX },
  /* The mask that follows costs nothing, and no count has to go to cl.  */
  { "(bt b n)", BP_ONE_BIT + 32 + 64, RIGHT, 1 },
  { "(rotl a n)", 8 + 16 + 32 + 64, LEFT, 1 },
  { "(rotr a n)", 8 + 16 + 32 + 64, RIGHT, 1 },
  { "(shld a b n)", 16 + 32 + 64, LEFT, 1, BP_X86_FAST_SHLD },
  { "(shrd b a n)", 16 + 32 + 64, RIGHT, 1, BP_X86_FAST_SHLD },
  { "(shld a b (and:32 n i))", 16, LEFT, 2, BP_X86_FAST_SHLD },
  { "(shrd b a (and:32 n i))", 16, RIGHT, 2, BP_X86_FAST_SHLD },
  /* GCC drops these masks, which the shifts apply anyway.  */
  { "(ior (shl a (and:32 n i)) (shr b (and:32 (neg n) i)))", 32 + 64, LEFT, 4 },
  { "(ior (shr b (and:32 n i)) (shl a (and:32 (neg n) i)))", 32 + 64, RIGHT, 4 },
  { "(ior (shl a (and:32 n i)) (shr (shr b 1) (and:32 (not n) i)))", 32 + 64, LEFT, 5 },
  { "(ior (shr b (and:32 n i)) (shl (plus a a) (and:32 (not n) i)))", 32 + 64, RIGHT, 5 },
  { PAIR_LEFT (32), 64, LEFT, 7, BP_X86_CMOV, 32 },
  { PAIR_RIGHT (32), 64, RIGHT, 7, BP_X86_CMOV, 32 },
  { PAIR_LEFT (64), 128, LEFT, 7, BP_X86_CMOV, 64 },
  { PAIR_RIGHT (64), 128, RIGHT, 7, BP_X86_CMOV, 64 },
};
/* clang-format on */
