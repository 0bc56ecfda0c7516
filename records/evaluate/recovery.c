// What a failed statement would have defined.
#include "records/evaluate/evaluator.h"

// Whatever is not plain text in a def's name can be anything.
static void write_part(const Loader *loader, const Expr *part, Buffer *out) {
  const bool is_text = part->kind == EXPR_STRING || (part->kind == EXPR_IDENTIFIER &&
                                                     !scope_find(&loader->scopes, part->name, 0));
  buffer_text(out, is_text ? text_of(loader->records, part->name) : WILDCARD);
}

static Symbol glob_of(const Loader *loader, const Expr *name, const char *around) {
  Buffer glob = {0};
  buffer_text(&glob, around);
  if (!name)
    buffer_text(&glob, SERIAL_PREFIX WILDCARD);
  for (; name && name->kind == EXPR_PASTE; name = name->parts->next)
    write_part(loader, name->parts, &glob);
  if (name)
    write_part(loader, name, &glob);
  buffer_text(&glob, around);
  const Symbol symbol = symbol_of(loader->records->symbols, buffer_string(&glob));
  buffer_free(&glob);
  return symbol;
}

// A multiclass that is unknown or broken may put NAME anywhere in a name.
static void lose_defm(Loader *loader, const Stmt *stmt) {
  Records *const records = loader->records;
  const Init name = make_string(glob_of(loader, stmt->value, ""));
  for (const Expr *parent = stmt->parents; parent; parent = parent->next) {
    const Multiclass *const multiclass = multiclass_named(records, parent->name);
    if (multiclass && !multiclass->is_broken)
      lose_entries(records, &multiclass->body,
                   &(Binding){multiclass->signature.name_parameter, name}, 1);
    else if (parent == stmt->parents || !class_named(records, parent->name))
      lose_names(records, NAME_OF_DEF, glob_of(loader, stmt->value, WILDCARD));
  }
}

// A block's own statements note their losses, and its expansion notes those of its entries.
void note_loss(Loader *loader, const Stmt *stmt) {
  if (stmt->kind == STMT_ASSERT || stmt->kind == STMT_DUMP)
    return;
  if (stmt->kind == STMT_DEFVAR || stmt->kind == STMT_DEFSET)
    define_variable(loader, stmt, BROKEN, stmt->kind == STMT_DEFSET);
  else if (loader->in.multiclass)
    loader->in.multiclass->is_broken = true;
  else if (stmt->kind == STMT_DEF)
    lose_names(loader->records, NAME_OF_DEF, glob_of(loader, stmt->value, ""));
  else if (stmt->kind == STMT_DEFM)
    lose_defm(loader, stmt);
  if (stmt->kind == STMT_CLASS || stmt->kind == STMT_MULTICLASS || stmt->kind == STMT_DEFTYPE)
    lose_names(loader->records, NAME_OF_TYPE, stmt->name);
}
