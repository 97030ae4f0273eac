#include "unit.h"

#include "x86/x86.h"

/* These registers have every kind of part.  */
const char asm_operands[] = "\"+a\" (r) : \"b\" (a), \"d\" (b), \"c\" (n)";

const char *
asm_modifier (unsigned width)
{
  return width == 8 ? "b" : width == 16 ? "w" : width == 32 ? "k" : "";
}

bp_machine
machine_with (unsigned word_bits, unsigned features)
{
  return (bp_machine){ &bp_x86_target, word_bits, features,
                       word_bits == 32 ? 3 : 9, .tuning = random_tuning () };
}

bp_machine
vector_machine (unsigned features)
{
  unsigned width = features & BP_X86_AVX512 ? 512
                   : features & BP_X86_AVX2 ? 256
                                            : 128;
  return (bp_machine){
    &bp_x86_vector_target,  width, features, 16, .tuning = random_tuning (),
    .preferred_bits = width
  };
}

unsigned
random_vector_features (void)
{
  /* SSE2, SSSE3, SSE4.1, AVX2 with SSE4A, AVX-512, and everything.  */
  static const unsigned levels[] = { 0, 0x1, 0x3, 0x1f, 0x43b, 0x7ff };
  return levels[random_below (BP_COUNT (levels))];
}

const unsigned best_vector_features = 0x1b;
const bp_cpu *const target_cpus = bp_x86_cpus;

const char *const class_samples[BP_CLASS_COUNT] = {
  [BP_SIMPLE] = "addl %ecx, %eax",
  [BP_COPY] = "movl %ecx, %eax",
  [BP_HIGH_BYTE] = "movzbl %ah, %ecx",
  [BP_LOW_MOVE] = "movb %cl, %al",
  [BP_SHIFT] = "shll $3, %eax",
  [BP_ROTATION] = "roll $3, %eax",
  [BP_SHIFT_BY_REGISTER] = "shlxl %ecx, %edx, %eax",
  [BP_ROTATION_BY_REGISTER] = "roll %cl, %eax",
  [BP_DOUBLE_SHIFT] = "shldq $3, %rdx, %rax",
  [BP_DOUBLE_SHIFT_BY_REGISTER] = "shldq %cl, %rdx, %rax",
  [BP_SCALE] = "leaq (%rcx,%rdx,4), %rax",
  [BP_SWAP] = "bswapl %eax",
  [BP_WIDE_SWAP] = "bswapq %rax",
  [BP_MULTIPLY] = "imulq %rcx, %rax",
  [BP_BY_MASK] = "pextq %rcx, %rdx, %rax",
  [BP_BY_CONTROL] = "bextrq %rcx, %rdx, %rax",
  [BP_LOAD] = "movq (%rdi), %rax",
  [BP_STORE] = "movq %rax, (%rdi)",
  [BP_VECTOR] = "por %xmm1, %xmm0",
  [BP_VECTOR_BLEND] = "vpblendvb %xmm3, %xmm2, %xmm1, %xmm0",
  [BP_VECTOR_SHIFT] = "psllw $3, %xmm0",
  [BP_VECTOR_SHIFT_EACH] = "vpsllvd %xmm2, %xmm1, %xmm0",
  [BP_VECTOR_MULTIPLY] = "pmullw %xmm1, %xmm0",
  [BP_VECTOR_WIDE_MULTIPLY] = "pmulld %xmm1, %xmm0",
  [BP_SHUFFLE] = "pshufd $27, %xmm1, %xmm0",
  [BP_BYTE_SHUFFLE] = "pshufb %xmm1, %xmm0",
  [BP_SEGMENT_SHUFFLE] = "vperm2i128 $33, %ymm2, %ymm1, %ymm0",
  [BP_WIDE_SHUFFLE] = "vpermd %ymm2, %ymm1, %ymm0",
  [BP_NARROWING] = "vpmovwb %ymm1, %xmm0",
  [BP_INTO_VECTOR] = "movq %rax, %xmm0",
  [BP_OUT_OF_VECTOR] = "pmovmskb %xmm0, %eax",
  [BP_PREDICATE] = "vptestmb %xmm1, %xmm0, %k1",
};
