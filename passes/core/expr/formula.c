/* Reading the formulas of the instruction tables.  They are constants, which
   the tests all parse, so there are no syntax errors to report.  */

#include "core/expr/formula.h"

#include "core/util/assume.h"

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
  [BP_SELECT] = "select",
  [BP_ROTL] = "rotl",
  [BP_TEST_BIT] = "bt",
  [BP_ROTR] = "rotr",
  [BP_FSHL] = "shld",
  [BP_FSHR] = "shrd",
  [BP_SHL_WIDE] = "slw",
  [BP_SHR_WIDE] = "srw",
  [BP_PARTITION] = "partition",
  [BP_BIT_GATHER_FROM_TOP] = "fromtop",
  [BP_BIT_GATHER] = "bits",
  [BP_FIELDS] = "fields",
  [BP_OCCUPIED] = "occupied",
  [BP_LOOKUP] = "lookup",
  [BP_AFFINE] = "affine",
  [BP_SPREAD] = "spread",
};

typedef struct
{
  const char *next;
  const bp_letters *letters;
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
  return p->letters->width;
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

  if (p->letters->lane)
    return bp_expr_lanewise (p->arena, op, p->letters->lane, operand[0],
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
  unsigned lane = p->letters->lane;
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
                            p->letters->value[first - 'a']);
    case 'n':
      return bp_expr_value (p->arena, parse_width (p, width),
                            p->letters->value[2]);
    case 'c':
      return BP_ASSUME (p->letters->constant)
                 ? bp_expr_constant (p->arena, width, p->letters->constant)
                 : number (p, width, 0);
    case 'i':
    case 'j':
      return number (p, width, first == 'i' ? p->letters->i : p->letters->j);
    case 'w':
      return number (p, width,
                     p->letters->lane ? p->letters->lane : p->letters->width);
    default:
      BP_ASSUME (first >= '0' && first <= '9');
      p->next--;
      return number (p, width, parse_number (p));
    }
}

const bp_expr *
bp_parse_formula (const char *formula, const bp_letters *letters,
                  bp_arena *arena)
{
  parser p = { formula, letters, arena };
  const bp_expr *expr = parse_term (&p, letters->width);
  BP_ASSUME (!*p.next);
  return expr;
}

const char *
bp_main_operation (const bp_expr *expr)
{
  if ((expr->op >= BP_SHL && expr->op <= BP_ROR)
      || (expr->op >= BP_ROTL && expr->op <= BP_SHR_WIDE))
    return op_names[expr->op];
  const bp_expr *inner = expr->operand[expr->op == BP_SELECT];
  return inner ? bp_main_operation (inner) : "";
}
