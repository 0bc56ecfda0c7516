// What a failed statement would have defined.
#include "records/evaluate/evaluator.h"

// Whatever is not plain text in a def's name can be anything.
static void write_part(const Evaluator *evaluator, const Expr *part, Buffer *out) {
  const bool is_text =
      part->kind == EXPR_STRING ||
      (part->kind == EXPR_IDENTIFIER && !scope_find(&evaluator->scopes, part->name, 0));
  buffer_text(out, is_text ? store_text(evaluator->records, part->name) : WILDCARD);
}

static Symbol glob_of(const Evaluator *evaluator, const Expr *name, const char *around) {
  Buffer glob = {0};
  buffer_text(&glob, around);
  if (!name)
    buffer_text(&glob, ANONYMOUS_PREFIX WILDCARD);
  for (; name && name->kind == EXPR_PASTE; name = name->parts->next)
    write_part(evaluator, name->parts, &glob);
  if (name)
    write_part(evaluator, name, &glob);
  buffer_text(&glob, around);
  const Symbol symbol = symbol_of(evaluator->records->symbols, buffer_string(&glob));
  buffer_free(&glob);
  return symbol;
}

// A multiclass that is unknown or broken may put NAME anywhere in a name.
static void poison_defm(Evaluator *evaluator, const Stmt *stmt) {
  Records *const records = evaluator->records;
  const Init name = make_string(glob_of(evaluator, stmt->value, ""));
  for (const Expr *parent = stmt->parents; parent; parent = parent->next) {
    const Multiclass *const multiclass = multiclass_named(records, parent->name);
    if (multiclass && !multiclass->is_broken)
      poison_entries(records, &multiclass->body,
                     &(VarBinding){multiclass->signature.name_parameter, name}, 1);
    else if (parent == stmt->parents || !class_named(records, parent->name))
      poison_names(records, NAME_OF_DEF, glob_of(evaluator, stmt->value, WILDCARD));
  }
}

// A block's own statements poison their own names, and its expansion those of its entries.
void poison_statement(Evaluator *evaluator, const Stmt *stmt) {
  if (stmt->kind == STMT_ASSERT || stmt->kind == STMT_DUMP)
    return;
  if (stmt->kind == STMT_DEFVAR || stmt->kind == STMT_DEFSET)
    define_variable(evaluator, stmt, BROKEN_INIT, stmt->kind == STMT_DEFSET);
  else if (evaluator->in.multiclass)
    evaluator->in.multiclass->is_broken = true;
  else if (stmt->kind == STMT_DEF)
    poison_names(evaluator->records, NAME_OF_DEF, glob_of(evaluator, stmt->value, ""));
  else if (stmt->kind == STMT_DEFM)
    poison_defm(evaluator, stmt);
  if (stmt->kind == STMT_CLASS || stmt->kind == STMT_MULTICLASS || stmt->kind == STMT_DEFTYPE)
    poison_names(evaluator->records, NAME_OF_TYPE, stmt->name);
}
