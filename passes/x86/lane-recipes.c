/* Rotates and funnel shifts of each lane by a variable count; see
   rotate/funnel.h.  */

#include "x86/insns.h"

#define LEFT true
#define RIGHT false
#define MASKED "(and n i)"

/* The operands side by side, in a lane of twice the width.  */
#define JOINED "(concat b:w a:w)"
#define WIDE_COUNT "(zext (and:w n i))"

/* Where lanes have no shift of their own, each bit of the count chooses
   whether to take one more step.  SIGN has that bit at the top.  */
#define IF(sign, op, x, by)                                                   \
  "(select (less " sign " 0) (" op " " x " " #by ") " x ")"
#define TWICE(x) "(plus " x " " x ")"
#define LADDER_8(op, x, sign)                                                 \
  IF (TWICE (TWICE (sign)), op,                                               \
      IF (TWICE (sign), op, IF (sign, op, x, 4), 2), 1)
#define LADDER_16(op, x, sign) LADDER_8 (op, IF (sign, op, x, 8), TWICE (sign))

enum
{
  AVX2 = BP_X86_AVX2,
  AVX512 = BP_X86_AVX512,
  VBMI2 = BP_X86_VBMI2
};

/* clang-format off */
const bp_recipe x86_lane_recipes[X86_LANE_RECIPE_COUNT] = {
  { "(rotl a n)", 32 + 64, LEFT, 1, AVX512 },
  { "(rotr a n)", 32 + 64, RIGHT, 1, AVX512 },
  { "(rotl a n)", 16, LEFT, 1, VBMI2 },
  { "(rotr a n)", 16, RIGHT, 1, VBMI2 },
  { "(shld a b n)", 32 + 64, LEFT, 1, VBMI2 },
  { "(shrd b a n)", 32 + 64, RIGHT, 1, VBMI2 },
  { "(shld a b " MASKED ")", 16, LEFT, 2, VBMI2 },
  { "(shrd b a " MASKED ")", 16, RIGHT, 2, VBMI2 },

  { "(ior (shl a " MASKED ") (shr (shr b 1) (and (not n) i)))", 32 + 64, LEFT, 6, AVX2 },
  { "(ior (shr b " MASKED ") (shl (plus a a) (and (not n) i)))", 32 + 64, RIGHT, 6, AVX2 },
  { "(part (shl:32 " JOINED " " WIDE_COUNT ") w)", 16, LEFT, 11, AVX2 },
  { "(part (shr:32 " JOINED " " WIDE_COUNT ") 0)", 16, RIGHT, 11, AVX2 },
  { "(part (shl:16 " JOINED " " WIDE_COUNT ") w)", 8, LEFT, 11, BP_X86_WORD_SHIFTS },
  { "(part (shr:16 " JOINED " " WIDE_COUNT ") 0)", 8, RIGHT, 11, BP_X86_WORD_SHIFTS },

  { LADDER_8 ("rol", "a", "(shl n 5)"), 8, LEFT, 28 },
  { LADDER_8 ("ror", "a", "(shl n 5)"), 8, RIGHT, 28 },
  { LADDER_16 ("rol", "a", "(shl n 12)"), 16, LEFT, 28 },
  { LADDER_16 ("ror", "a", "(shl n 12)"), 16, RIGHT, 28 },
  { "(part (part:16 " LADDER_8 ("shl", JOINED, "(shl (concat n:w n:w) 13)") " 0) w)", 8, LEFT, 40 },
  { "(part (part:16 " LADDER_8 ("shr", JOINED, "(shl (concat n:w n:w) 13)") " 0) 0)", 8, RIGHT, 40 },
  { "(part (part:32 " LADDER_16 ("shl", JOINED, "(shl (concat n:w n:w) 28)") " 0) w)", 16, LEFT, 50 },
  { "(part (part:32 " LADDER_16 ("shr", JOINED, "(shl (concat n:w n:w) 28)") " 0) 0)", 16, RIGHT, 50 },

  /* GCC takes these apart, into one scalar rotate for each lane.  */
  { "(rol a " MASKED ")", 64, LEFT, 12, 0, 128 },
  { "(ror a " MASKED ")", 64, RIGHT, 12, 0, 128 },
  { "(rol a " MASKED ")", 32, LEFT, 26, 0, 128 },
  { "(ror a " MASKED ")", 32, RIGHT, 26, 0, 128 },
};
/* clang-format on */
