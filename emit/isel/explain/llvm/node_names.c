#include "emit/isel/explain/llvm/node_names.h"

#include "patterns/target/description/schema.h"
#include "support/text/spelling.h"

#include <ctype.h>

// Dumps print most generic opcodes as they are spelt, but for case and underscores. These differ.
static const struct {
  const char *printed, *opcode;
} other_spellings[] = {
    {"masked_load", "MLOAD"},
    {"masked_store", "MSTORE"},
    {"masked_gather", "MGATHER"},
    {"masked_scatter", "MSCATTER"},
    {"poison", "UNDEF"},
    {"OpaqueConstant", "Constant"},
    {"OpaqueTargetConstant", "TargetConstant"},
};

static bool is_spelt_alike(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, "_");
    b += strspn(b, "_");
    if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
      return false;
    if (!*a)
      return true;
  }
}

static bool names_opcode(const char *name, const char *opcode) {
  static const char generic[] = "ISD::";
  if (strstr(name, "::"))
    return strcmp(name, opcode) == 0;
  return strncmp(opcode, generic, strlen(generic)) == 0 &&
         is_spelt_alike(name, opcode + strlen(generic));
}

// Whether the second is the same operation as the first, with fewer constraints on its types.
static bool is_looser(const Target *target, const NodeDef *first, const NodeDef *second) {
  const Schema *const schema = target->schema;
  const NodeOutline a = outline_node(target, first->record),
                    b = outline_node(target, second->record);
  const Record *const profiles[] = {field_record(schema, first->record, FIELD_TypeProfile),
                                    field_record(schema, second->record, FIELD_TypeProfile)};
  return a.operand_count == b.operand_count && a.result_count == b.result_count &&
         a.properties == b.properties &&
         field_items(schema, profiles[1], FIELD_Constraints).count <
             field_items(schema, profiles[0], FIELD_Constraints).count;
}

static const NodeDef *find_node(const Target *target, const char *name) {
  const NodeDef *best = NULL;
  VEC_EACH (node, &target->nodes)
    if (best ? node->opcode == best->opcode && is_looser(target, best, node)
             : node->opcode && names_opcode(name, symbol_text(target->symbols, node->opcode)))
      best = node;
  return best;
}

const NodeDef *node_named(const Target *target, const char *name) {
  const NodeDef *found = find_node(target, name);
  for (size_t i = 0; !found && i < COUNT_OF(other_spellings); i++)
    if (strcmp(name, other_spellings[i].printed) == 0)
      found = find_node(target, other_spellings[i].opcode);
  return found;
}

static const Record *find_intrinsic(const Target *target, const char *name, Arena *arena) {
  const Schema *const schema = target->schema;
  char *const usual =
      arena_text(arena, arena_format(arena, "int%s", name + strlen("llvm")), strlen(name) - 1);
  for (char *dot = usual; (dot = strchr(dot, '.'));)
    *dot = '_';
  const Record *const def = records_def(target->records, usual);
  if (is_a(schema, def, CLASS_Intrinsic))
    return def;
  const Symbol symbol = symbol_find(target->symbols, name, strlen(name));
  const RecordList all =
      records_derived(target->records, symbol ? schema->classes[CLASS_Intrinsic] : NULL, arena);
  VEC_EACH (other, &all)
    if (field_string(schema, *other, FIELD_LLVMName) == symbol)
      return *other;
  return NULL;
}

// Such as i64, v4f32 or p0.
static bool is_overload_suffix(const Target *target, const char *word) {
  return type_named(target, word) || (*word == 'p' && isdigit((unsigned char)word[1]));
}

const Record *intrinsic_named(const Target *target, const char *name, Arena *arena) {
  if (strncmp(name, "llvm.", strlen("llvm.")) != 0)
    return NULL;
  char *const stem = arena_text(arena, name, strlen(name));
  for (;;) {
    const Record *const def = find_intrinsic(target, stem, arena);
    char *const dot = strrchr(stem, '.');
    if (def || dot == stem + strlen("llvm") || !is_overload_suffix(target, dot + 1))
      return def;
    *dot = '\0';
  }
}

const Record *condition_named(const Target *target, const char *name) {
  VEC_EACH (def, &target->condition_codes)
    if (is_spelt_alike(name, record_name(target->records, *def)))
      return *def;
  return NULL;
}

TypeId type_named(const Target *target, const char *name) {
  if (strcmp(name, "ch") == 0)
    return target->other_type;
  for (uint32_t type = 1; type < target->types.count; type++)
    if (is_spelt_alike(name, target->types.items[type].name))
      return (TypeId)type;
  return NO_TYPE;
}

const char *node_name_hint(const Target *target, const char *name, Arena *arena) {
  SpellChecker checker = spell_checker_for(name);
  VEC_EACH (node, &target->nodes)
    if (node->opcode)
      spell_checker_consider(&checker, symbol_text(target->symbols, node->opcode));
  return spell_checker_hint(&checker, arena);
}
