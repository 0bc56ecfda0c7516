#include "grammar/syntax.h"

Exprs exprs_append(Exprs list, Expr *expr) {
  if (list.last)
    list.last->next = expr;
  return (Exprs){list.first ? list.first : expr, expr};
}

Stmts stmts_append(Stmts list, Stmt *stmt) {
  if (list.last)
    list.last->next = stmt;
  return (Stmts){list.first ? list.first : stmt, stmt};
}

Expr *expr_chain(Expr *first, Expr *rest) {
  first->next = rest;
  return first;
}

uint32_t expr_count(const Expr *first) {
  uint32_t count = 0;
  for (; first; first = first->next)
    count++;
  return count;
}

Location expr_start(const Expr *expr) {
  while (expr->kind >= EXPR_PAIR)
    expr = expr->parts;
  return expr->location;
}
