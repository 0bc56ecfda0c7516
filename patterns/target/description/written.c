// Parses a statement again, and keeps the outline of each dag in it.
#include "patterns/target/description/written.h"

#include "grammar/parse.h"

static void outline(Texts *texts, const Expr *expr, Written *written);

static void find_dags(Texts *texts, const Expr *first) {
  for (const Expr *expr = first; expr; expr = expr->next)
    if (expr->kind == EXPR_DAG)
      outline(texts, expr, ARENA_NEW(&texts->arena, Written));
    else
      find_dags(texts, expr->parts);
}

static void outline(Texts *texts, const Expr *expr, Written *written) {
  written->location = expr->range.begin;
  if (expr->kind == EXPR_NAMED) {
    written->name = expr->name;
    expr = expr->parts;
  }
  written->word = expr->kind == EXPR_IDENTIFIER ? expr->name : NO_SYMBOL;
  written->is_unset = expr->kind == EXPR_UNSET;
  if (expr->kind != EXPR_DAG) {
    find_dags(texts, expr->parts);
    return;
  }
  VEC_PUSH(&texts->found, written);
  Written *const parts = ARENA_ARRAY(&texts->arena, Written, expr_count(expr->parts));
  written->parts = parts;
  for (const Expr *part = expr->parts; part; part = part->next)
    outline(texts, part, &parts[written->part_count++]);
}

static void take_value(void *texts, const Expr *value) { find_dags(texts, value); }

static bool take_statement(void *texts, const Stmt *statement) {
  for (const Stmt *parameter = statement->parameters; parameter; parameter = parameter->next)
    find_dags(texts, parameter->value);
  find_dags(texts, statement->parents);
  for (const Stmt *member = statement->body; member; member = member->next)
    find_dags(texts, member->value);
  return false;
}

static Text read_text(Texts *texts, Location start, TextKind kind) {
  static const StmtKind statements[] = {
      [TEXT_OF_DEF] = STMT_DEF, [TEXT_OF_DEFM] = STMT_DEFM, [TEXT_OF_CLASS] = STMT_CLASS};
  Session *const session = texts->session;
  Location end = NO_LOCATION;
  texts->found.count = 0;
  if (kind == TEXT_OF_VALUE)
    parse_value(session, (Source *)sources_at(&session->sources, start), take_value, texts);
  else if (kind != TEXT_OF_LOOP)
    end = parse_statement_at(session, start, statements[kind], take_statement, texts);
  return (Text){end ? end : start, texts->found.count,
                ARENA_COPY(&texts->arena, texts->found.items, texts->found.count)};
}

Text text_at(Texts *texts, Location start, TextKind kind) {
  uint32_t place = int_map_get(&texts->by_start, start);
  if (!place) {
    VEC_PUSH(&texts->known, read_text(texts, start, kind));
    int_map_put(&texts->by_start, start, place = texts->known.count);
  }
  return texts->known.items[place - 1];
}

void texts_free(Texts *texts) {
  VEC_FREE(&texts->known);
  int_map_free(&texts->by_start);
  VEC_FREE(&texts->found);
  arena_free(&texts->arena);
}
