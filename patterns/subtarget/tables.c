// Compiles a Subtarget to tables.
#include "patterns/subtarget/tables.h"

#include "runtime/engine/code/subtarget.h"
#include "support/containers/hash.h"

typedef struct Compiler {
  SubtargetTables *tables;
  uint32_t feature_count;
  IntMap literals; // by the index of a formula, from 1
  IntMap lists;    // by the hash of a list: the offset of one that has it, from 1
} Compiler;

static uint32_t add_list(Compiler *compiler, FeatureIndices list) {
  SubtargetTables *const tables = compiler->tables;
  const uint32_t hash = hash_words(list.items, list.count);
  const uint32_t known = int_map_get(&compiler->lists, hash);
  if (known && tables->lists.items[known - 1] == list.count &&
      (!list.count || !memcmp(tables->lists.items + known, list.items, list.count * sizeof hash)))
    return known - 1;
  const uint32_t offset = tables->lists.count;
  VEC_PUSH(&tables->lists, list.count);
  VEC_EACH (index, &list)
    VEC_PUSH(&tables->lists, *index);
  int_map_put(&compiler->lists, hash, offset + 1);
  return offset;
}

static void add_entry(Compiler *compiler, const char *name, FeatureIndices implied) {
  SubtargetTables *const tables = compiler->tables;
  VEC_PUSH(&tables->names, (uint32_t)tables->text.length);
  buffer_write(&tables->text, name, strlen(name) + 1);
  VEC_PUSH(&tables->implied, add_list(compiler, implied));
}

static uint32_t add_gate(Compiler *compiler, uint32_t a, uint32_t b) {
  SubtargetTables *const tables = compiler->tables;
  VEC_PUSH(&tables->gates, a);
  VEC_PUSH(&tables->gates, b);
  return 2 * (compiler->feature_count + DF_FIXED_NODES) + tables->gates.count - 2;
}

static uint32_t add_either(Compiler *compiler, uint32_t a, uint32_t b) {
  return add_gate(compiler, a ^ 1, b ^ 1) ^ 1;
}

// The last term decides where the test is open but both arms agree.
static uint32_t add_choice(Compiler *compiler, uint32_t test, uint32_t a, uint32_t b) {
  const uint32_t first = add_gate(compiler, test, a);
  const uint32_t second = add_gate(compiler, test ^ 1, b);
  const uint32_t chosen = add_either(compiler, first, second);
  return add_either(compiler, chosen, add_gate(compiler, a, b));
}

static uint32_t literal_of(Compiler *compiler, const Formula *formula);

static uint32_t compile(Compiler *compiler, const Formula *formula) {
  const uint32_t open = 2 * (compiler->feature_count + DF_OPEN_NODE);
  uint32_t parts[3] = {0};
  for (unsigned i = 0; i < formula_ops[formula->op].operand_count; i++) {
    if (formula->operands[i]->sort != SORT_TRUTH)
      return open;
    parts[i] = literal_of(compiler, formula->operands[i]);
  }
  switch (formula->op) {
  case FORMULA_CONSTANT:
    return 2 * (compiler->feature_count + DF_TRUE_NODE) + !formula->value;
  case FORMULA_FEATURE:
    return 2 * (uint32_t)formula->value;
  case FORMULA_NOT:
    return parts[0] ^ 1;
  case FORMULA_BOTH:
    return add_gate(compiler, parts[0], parts[1]);
  case FORMULA_EITHER:
    return add_either(compiler, parts[0], parts[1]);
  case FORMULA_CHOICE:
    return add_choice(compiler, parts[0], parts[1], parts[2]);
  case FORMULA_EQUAL:
    return add_choice(compiler, parts[0], parts[1], parts[1] ^ 1);
  default:
    return open;
  }
}

static uint32_t literal_of(Compiler *compiler, const Formula *formula) {
  if (!int_map_get(&compiler->literals, formula->index)) {
    const uint32_t literal = compile(compiler, formula);
    int_map_put(&compiler->literals, formula->index, literal + 1);
  }
  return int_map_get(&compiler->literals, formula->index) - 1;
}

const SubtargetTables *subtarget_tables(Subtarget *subtarget) {
  if (subtarget->tables)
    return subtarget->tables;
  SubtargetTables *const tables = ARENA_NEW(&subtarget->arena, SubtargetTables);
  Compiler compiler = {tables, subtarget->features.count};
  VEC_EACH (feature, &subtarget->features) {
    add_entry(&compiler, feature->name, feature->implies);
    VEC_PUSH(&tables->groups, feature->group);
  }
  VEC_EACH (processor, &subtarget->processors)
    add_entry(&compiler, processor->name, processor->features);
  VEC_PUSH(&tables->lists, 0); // where all lists are empty, GCC would warn of reading an item
  for (uint32_t i = 0; i < subtarget->condition_count; i++)
    VEC_PUSH(&tables->literals, literal_of(&compiler, subtarget->conditions[i]));
  int_map_free(&compiler.literals);
  int_map_free(&compiler.lists);
  return subtarget->tables = tables;
}

void subtarget_tables_free(SubtargetTables *tables) {
  if (!tables)
    return;
  buffer_free(&tables->text);
  VEC_FREE(&tables->names);
  VEC_FREE(&tables->implied);
  VEC_FREE(&tables->lists);
  VEC_FREE(&tables->groups);
  VEC_FREE(&tables->gates);
  VEC_FREE(&tables->literals);
}
