/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading the formulas of the instruction tables.  They are constants, which
   the tests all parse, so there are no syntax errors to report.  */

#include "core/expr/formula.h"

#include "core/util/assume.h"

#include <stdlib.h>
#include <string.h>

static const char *const words[] = {
#define BP_OP(name, word, ...) word,
#include "core/expr/ops.def"
#undef BP_OP
};

bp_op
bp_formula_op (const char *formula)
{
  if (*formula++ != '(')
    return BP_CONSTANT;
  size_t length = strcspn (formula, ": ");
  bp_op op = BP_SHL;
  while (strncmp (words[op], formula, length) != 0 || words[op][length])
    op++;
  return op;
}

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
  char letter = *++p->next;
  if (letter != 'w' && letter != 'h')
    return parse_number (p);
  p->next++;
  return p->letters->width >> (letter == 'h');
}

static const bp_expr *parse_term (parser *p, unsigned width);

static const bp_expr *
parse_operation (parser *p, unsigned width)
{
  const bp_expr *operand[BP_MAX_OPERANDS] = { 0 };
  bp_op op = bp_formula_op (p->next - 1);
  p->next += strlen (words[op]);
  width = parse_width (p, width);
  for (unsigned n = 0; *p->next++ == ' '; n++)
    operand[n] = parse_term (p, width);

  /* GCC's patterns want the complement of a mask as a literal.  */
  uint64_t word;
  if (op == BP_NOT && !p->letters->lane && bp_expr_is_word (operand[0], &word))
    return bp_expr_word (p->arena, width, ~word);
  bp_expr *expr = BP_NEW (p->arena, bp_expr, 1);
  *expr = (bp_expr){ op, width, p->letters->lane,
                     .operand = { operand[0], operand[1], operand[2] } };
  return expr;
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
    case 'n':
      return bp_expr_value (p->arena, parse_width (p, width),
                            p->letters->value[first == 'n' ? 2 : first - 'a']);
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
