/* Reading the formulas of the instruction tables.  They are constants, which
   the tests all parse, so there are no syntax errors to report.  */

#include "core/assume.h"
#include "core/funnel.h"

#include <stdlib.h>
#include <string.h>

static const char *const op_names[BP_OP_COUNT] = {
  [BP_SHL] = "shl",
  [BP_SHR] = "shr",
  [BP_SAR] = "sar",
  [BP_ROL] = "rol",
  [BP_ROR] = "ror",
  [BP_AND] = "and",
  [BP_IOR] = "ior",
  [BP_XOR] = "xor",
  [BP_NOT] = "not",
  [BP_PLUS] = "plus",
  [BP_MINUS] = "minus",
  [BP_NEG] = "neg",
  [BP_MULT] = "mult",
  [BP_BSWAP] = "bswap",
  [BP_ZEXT] = "zext",
  [BP_SEXT] = "sext",
  [BP_PART] = "part",
  [BP_ZEXTRACT] = "zextract",
  [BP_SEXTRACT] = "sextract",
  [BP_INSERT] = "insert",
  [BP_CONCAT] = "concat",
  [BP_GATHER] = "gather",
  [BP_SCATTER] = "scatter",
  [BP_DIFFERS] = "differs",
  [BP_LESS] = "less",
  [BP_MULT_HIGH] = "multhigh",
  [BP_CHOOSE] = "choose",
  [BP_TURN_LEFT] = "rotl",
  [BP_TEST_BIT] = "bt",
  [BP_TURN_RIGHT] = "rotr",
  [BP_DOUBLE_LEFT] = "shld",
  [BP_DOUBLE_RIGHT] = "shrd",
  [BP_OUT_LEFT] = "slw",
  [BP_OUT_RIGHT] = "srw",
  [BP_PARTITION] = "partition",
  [BP_PICK_FROM_TOP] = "fromtop",
  [BP_PICK_BITS] = "bits",
  [BP_FIELDS] = "fields",
  [BP_OCCUPIED] = "occupied",
  [BP_LOOKUP] = "lookup",
  [BP_AFFINE] = "affine",
  [BP_SPREAD] = "spread",
};

typedef struct
{
  const char *next;
  const bp_step *step;
  bp_arena *arena;
} parser;

static unsigned
parse_number (parser *p)
{
  char *end;
  unsigned number = (unsigned)strtoul (p->next, &end, 10);
  p->next = end;
  return number;
}

static unsigned
parse_width (parser *p, unsigned inherited)
{
  if (*p->next != ':')
    return inherited;
  if (*++p->next != 'w')
    return parse_number (p);
  p->next++;
  return p->step->width;
}

static bp_op
parse_op (parser *p)
{
  size_t length = strcspn (p->next, ": ");
  bp_op op = BP_SHL;
  while (!op_names[op] || strncmp (op_names[op], p->next, length) != 0
         || op_names[op][length])
    op++;
  p->next += length;
  return op;
}

static const bp_expr *parse_term (parser *p, unsigned width);

static const bp_expr *
parse_operation (parser *p, unsigned width)
{
  const bp_expr *operand[BP_MAX_OPERANDS] = { 0 };
  bp_op op = parse_op (p);
  width = parse_width (p, width);
  for (unsigned n = 0; *p->next++ == ' '; n++)
    operand[n] = parse_term (p, width);

  if (p->step->insn->lane)
    return bp_expr_lanewise (p->arena, op, p->step->insn->lane, operand[0],
                             operand[1]);
  /* GCC's patterns want the complement of a mask as a literal.  */
  uint64_t word;
  if (op == BP_NOT && bp_expr_is_word (operand[0], &word))
    return bp_expr_word (p->arena, width, ~word);
  return bp_expr_new (p->arena, op, width, operand[0], operand[1], operand[2]);
}

static const bp_expr *
number (const parser *p, unsigned width, uint64_t value)
{
  unsigned lane = p->step->insn->lane;
  bp_mask mask
      = lane ? bp_mask_splat (value, lane, width) : bp_mask_of (value);
  return bp_expr_constant (p->arena, width, &mask);
}

static const bp_expr *
parse_term (parser *p, unsigned width)
{
  char first = *p->next++;
  switch (first)
    {
    case '(':
      return parse_operation (p, width);
    case 'a':
    case 'b':
      return bp_expr_value (p->arena, parse_width (p, width),
                            (unsigned)p->step->input[first - 'a']);
    case 'n':
      return bp_expr_value (p->arena, parse_width (p, width), BP_FUNNEL_COUNT);
    case 'c':
      return BP_ASSUME (p->step->constant)
                 ? bp_expr_constant (p->arena, width, p->step->constant)
                 : number (p, width, 0);
    case 'i':
    case 'j':
      return number (p, width, first == 'i' ? p->step->i : p->step->j);
    case 'w':
      return number (p, width,
                     p->step->insn->lane ? p->step->insn->lane
                                         : p->step->width);
    default:
      BP_ASSUME (first >= '0' && first <= '9');
      p->next--;
      return number (p, width, parse_number (p));
    }
}

static const bp_expr *
picked_expr (const bp_step *step, bp_arena *arena)
{
  const bp_insn *insn = step->insn;
  const bp_expr *a
      = bp_expr_value (arena, step->width, (unsigned)step->input[0]);
  const bp_expr *b
      = step->input[1] == BP_NO_REG
            ? NULL
            : bp_expr_value (arena, step->width, (unsigned)step->input[1]);
  short *picks;
  const bp_expr *expr
      = bp_expr_permute (arena,
                         insn->flags & BP_PACKS         ? BP_PACK
                         : insn->flags & BP_PACKS_SIGNS ? BP_PACK_SIGNS
                                                        : BP_PERMUTE,
                         step->width, insn->lane, a, b, &picks);
  for (unsigned n = 0; n < step->width / insn->lane; n++)
    picks[n] = (short)bp_step_pick (step, n);
  return expr;
}

const bp_expr *
bp_step_expr (const bp_step *step, bp_arena *arena)
{
  if (!step->insn->formula)
    return picked_expr (step, arena);
  parser p = { step->insn->formula, step, arena };
  const bp_expr *expr = parse_term (&p, step->width);
  BP_ASSUME (!*p.next);
  return step->extended ? bp_expr_new (arena, BP_ZEXT, 64, expr, NULL, NULL)
                        : expr;
}

bool
bp_reads_constant (const bp_insn *insn)
{
  return insn->formula
         && (strstr (insn->formula, " c ") || strstr (insn->formula, " c)"));
}

const char *
bp_main_operation (const bp_expr *expr)
{
  if ((expr->op >= BP_SHL && expr->op <= BP_ROR)
      || (expr->op >= BP_TURN_LEFT && expr->op <= BP_OUT_RIGHT))
    return op_names[expr->op];
  const bp_expr *inner = expr->operand[expr->op == BP_CHOOSE];
  return inner ? bp_main_operation (inner) : "";
}
