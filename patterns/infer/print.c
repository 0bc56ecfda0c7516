// Trees and requirements as text.
#include "patterns/infer/pattern_set.h"
#include "patterns/read/reader.h"

static void print_head(const PatternSet *set, const Term *term, Buffer *out) {
  if (term->kind == TERM_LITERAL)
    buffer_int(out, term->literal);
  else if (term->kind == TERM_INTRINSIC)
    buffer_int(out, intrinsic_number(set->reader, term->record));
  else
    buffer_text(out, term->name);
}

static void print_between(Buffer *out, const char *before, const char *text, const char *after) {
  buffer_text(out, before);
  buffer_text(out, text);
  buffer_text(out, after);
}

static void print_name(const PatternSet *set, Symbol name, Buffer *out) {
  if (name)
    print_between(out, ":$", symbol_text(set->target->symbols, name), "");
}

static void print_annotations(const PatternSet *set, const Tree *tree, Buffer *out) {
  VEC_EACH (call, &tree->annotations->calls) {
    if (call->predicate->is_unlisted)
      continue;
    buffer_text(out, "<<P:");
    if (call->scope)
      buffer_format(out, "%u:", call->scope);
    print_between(out, "Predicate_", call->predicate->name, ">>");
  }
  if (tree->annotations->transform)
    print_between(out, "<<X:", tree->annotations->transform->name, ">>");
  print_name(set, tree->name, out);
  VEC_EACH (name, &tree->annotations->scoped_names)
    if (!name->is_unlisted)
      buffer_format(out, ":$pred:%u:%s", name->scope,
                    symbol_text(set->target->symbols, name->name));
}

static void print_open_types(const PatternSet *set, TypeSet types, Buffer *out) {
  OpenSet open;
  type_set_open(&set->reader->type_sets, types, &open);
  const TypeBits bits = open_set_in_mode(&open, DEFAULT_MODE);
  buffer_text(out, ":{ *:[");
  EACH_TYPE (type, &bits)
    print_between(out, "", set->target->types.items[type].name, bits_next(&bits, type) ? " " : "");
  buffer_text(out, "] }");
}

void tree_print(const PatternSet *set, const Tree *tree, Buffer *out) {
  buffer_text(out, tree->is_leaf ? "" : "(");
  print_head(set, tree->term, out);
  if (tree->annotations->open_types)
    print_open_types(set, tree->annotations->open_types, out);
  for (uint32_t i = tree->annotations->open_types != 0; i < tree->type_count; i++)
    print_between(out, ":{ *:[", set->target->types.items[tree->types[i]].name, "] }");
  for (uint32_t i = 0; i < tree->child_count; i++) {
    buffer_text(out, i ? ", " : " ");
    tree_print(set, tree->children[i], out);
  }
  buffer_text(out, tree->is_leaf ? "" : ")");
  print_annotations(set, tree, out);
}

void tree_print_plain(const PatternSet *set, const Tree *tree, Buffer *out) {
  const Intrinsic *const intrinsic = tree_intrinsic(tree);
  const bool has_parentheses = tree->child_count || tree->term->kind == TERM_INSTRUCTION;
  const uint32_t first = intrinsic != NULL;
  if (tree->term->kind == TERM_ANY && !tree->term->record && tree->name) {
    print_between(out, "$", symbol_text(set->target->symbols, tree->name), "");
    return;
  }
  buffer_text(out, has_parentheses ? "(" : "");
  if (tree->term->kind == TERM_LITERAL)
    buffer_int(out, tree->term->literal);
  else
    buffer_text(out, intrinsic ? intrinsic->name : tree->term->name);
  if (tree->annotations->calls.count)
    print_between(out, "<", VEC_LAST(&tree->annotations->calls).predicate->name, ">");
  for (uint32_t i = first; i < tree->child_count; i++) {
    buffer_text(out, i > first ? ", " : " ");
    tree_print_plain(set, tree->children[i], out);
  }
  buffer_text(out, has_parentheses ? ")" : "");
  print_name(set, tree->name, out);
}

// Returns whether there is a term now, so that the next needs "&&".
static bool print_conditions(const PatternSet *set, FeatureList features, bool follows,
                             Buffer *out) {
  VEC_EACH (feature, &features) {
    const char *const condition = symbol_text(set->target->symbols, (*feature)->condition);
    buffer_text(out, follows ? " && (" : "(");
    for (const char *letter = condition; *letter; letter++)
      buffer_write(out, *letter == '\n' || *letter == '\r' ? " " : letter, 1);
    buffer_char(out, ')');
    follows = true;
  }
  return follows;
}

void requirements_print(const PatternSet *set, const Requirements *requirements, Buffer *out) {
  bool follows = print_conditions(set, requirements->features, false, out);
  if (requirements->mode)
    follows = print_conditions(set, requirements->mode->features, follows, out);
  VEC_EACH (mode, &requirements->excluded) {
    buffer_text(out, follows ? " && !(" : "!(");
    print_conditions(set, (*mode)->features, false, out);
    buffer_char(out, ')');
    follows = true;
  }
}
