// Owns the tables, and has the patterns of each opcode made into a part of the decision graph.
#include "emit/isel/compile/matcher.h"

#include "emit/isel/compile/decisions/decisions.h"
#include "emit/isel/compile/programs/compiler.h"
#include "emit/isel/compile/rivals/rivals.h"
#include "support/containers/hash.h"
#include "support/source/diagnostics.h"

Matcher *matcher_create(PatternSet *set) {
  Matcher *const matcher = memory_zeroed(1, sizeof *matcher);
  matcher->session = records_session(set->target->records);
  matcher->set = set;
  matcher->capacity = matcher->yield_size = 1;
  matcher->needs = set->cover == COVER_CHEAPEST ? NEEDS_LABEL | NEEDS_USE_COUNT : 0;
  numbering_start(&matcher->numbering, set->target);
  word_pool_start(&matcher->actions, DF_ACTION_SIZE);
  word_pool_start(&matcher->requirements, 2);
  word_pool_start(&matcher->spaces, 1);
  word_pool_start(&matcher->type_lists, 1);
  programs_start(&matcher->programs);
  VEC_PUSH(&matcher->numbers, 0);
  int_map_put(&matcher->number_indexes, 0, 1);
  matcher->compiler = compiler_create(matcher);
  return matcher;
}

void matcher_destroy(Matcher *matcher) {
  if (!matcher)
    return;
  compiler_destroy(matcher->compiler);
  VEC_FREE(&matcher->hooks);
  numbering_free(&matcher->numbering);
  VEC_FREE(&matcher->roots);
  VEC_FREE(&matcher->graph);
  VEC_FREE(&matcher->routes);
  word_pool_free(&matcher->actions);
  word_pool_free(&matcher->requirements);
  programs_free(&matcher->programs);
  word_pool_free(&matcher->spaces);
  word_pool_free(&matcher->type_lists);
  VEC_FREE(&matcher->numbers);
  int_map_free(&matcher->number_indexes);
  VEC_FREE(&matcher->contests);
  int_map_free(&matcher->contest_numbers);
  free(matcher);
}

static void add_root(WordVec *opcodes, uint32_t opcode) {
  VEC_EACH (known, opcodes)
    if (*known == opcode)
      return;
  VEC_PUSH(opcodes, opcode);
}

void pattern_roots(const Matcher *matcher, const Pattern *pattern, WordVec *opcodes) {
  const Term *const term = pattern->source->term;
  if (pattern_goal(pattern)) {
    add_root(opcodes, goal_number(matcher, pattern_goal(pattern)));
  } else if (term->kind == TERM_NODE) {
    add_root(opcodes, opcode_number(&matcher->numbering, term->node));
  } else if (term->kind == TERM_LITERAL) {
    add_root(opcodes, DF_IMM);
  } else if (term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS) {
    add_root(opcodes, DF_BUILD_VECTOR);
    add_root(opcodes, DF_SPLAT_VECTOR);
  } else if (term->kind == TERM_COMPLEX) {
    VEC_EACH (root, &term->complex->roots)
      add_root(opcodes, opcode_number(&matcher->numbering, *root));
  }
}

// For each goal, the ranks of its patterns.
static WordVec *sort_by_root(const Matcher *matcher) {
  WordVec *const lists = memory_zeroed(goal_limit(matcher), sizeof *lists);
  WordVec opcodes = {0};
  for (uint32_t rank = 0; rank < matcher->set->patterns.count; rank++) {
    opcodes.count = 0;
    pattern_roots(matcher, &matcher->set->patterns.items[rank], &opcodes);
    VEC_EACH (opcode, &opcodes)
      VEC_PUSH(&lists[*opcode], rank);
  }
  VEC_FREE(&opcodes);
  return lists;
}

// Keys and the lists in descriptions have 16 bits.
static void check_count(Matcher *matcher, uint32_t count, const char *things) {
  if (count >= UINT16_MAX)
    report_error(matcher->session, NO_LOCATION,
                 "the target has %u %s; a selector can have at most %u", count, things,
                 UINT16_MAX - 1);
}

Matcher *matcher_build(PatternSet *set) {
  timing_begin(&records_session(set->target->records)->timing, "matcher tables");
  Matcher *const matcher = matcher_create(set);
  matcher->is_for_selector = true;
  const unsigned earlier_errors = matcher->session->error_count;
  const Target *const target = matcher->set->target;
  WordVec *const lists = sort_by_root(matcher);
  if (has_contests(matcher))
    plan_contests(matcher, lists);
  build_decisions(matcher, lists, goal_limit(matcher));
  for (uint32_t goal = 0; goal < goal_limit(matcher); goal++)
    VEC_FREE(&lists[goal]);
  free(lists);
  numbering_finish(&matcher->numbering);
  if (target->pruning)
    add_needs_of_hooks(matcher);
  check_count(matcher, goal_limit(matcher) - 1, "opcodes");
  check_count(matcher, matcher->numbering.kinds[DAGFOLD_INTRINSICS].limit - 1, "intrinsics in use");
  check_count(matcher, target->registers.count, "registers");
  check_count(matcher, target->register_classes.count, "register classes");
  if (matcher->session->error_count == earlier_errors)
    return matcher;
  matcher_destroy(matcher);
  return NULL;
}

void matcher_tables(const Matcher *matcher, NamedTable tables[TABLE_COUNT]) {
  const NamedTable all[TABLE_COUNT] = {
      {"roots", &matcher->roots},
      {"graph", &matcher->graph},
      {"actions", &matcher->actions.words},
      {"requirements", &matcher->requirements.words},
      {"match_programs", &matcher->programs.match_programs.words},
      {"emit_programs", &matcher->programs.emit_programs.words},
      {"ops", &matcher->programs.ops.words},
      {"type_lists", &matcher->type_lists.words},
      {"spaces", &matcher->spaces.words},
  };
  memcpy(tables, all, sizeof all);
}

unsigned matcher_word_size(const Matcher *matcher) {
  NamedTable tables[TABLE_COUNT];
  matcher_tables(matcher, tables);
  uint32_t bits = 0;
  for (unsigned i = 0; i < TABLE_COUNT; i++)
    VEC_EACH (word, tables[i].words)
      bits |= *word;
  return bits > UINT16_MAX ? 4 : 2;
}

size_t matcher_size(const Matcher *matcher) {
  NamedTable tables[TABLE_COUNT];
  matcher_tables(matcher, tables);
  size_t words = 0;
  for (unsigned i = 0; i < TABLE_COUNT; i++)
    words += tables[i].words->count;
  return words * matcher_word_size(matcher) + matcher->numbers.count * sizeof(int64_t);
}

enum { MANY_PATTERNS = 8192 };

bool is_large_target(const Matcher *matcher) {
  return matcher->set->patterns.count >= MANY_PATTERNS;
}

bool is_part_of_large_target(const Matcher *matcher) {
  const Pruning *const pruning = matcher->set->target->pruning;
  return pruning && pruning->definition_count >= MANY_PATTERNS;
}

TypeId usual_pointer_type(const Target *target) {
  const ValueType *const types = target->types.items;
  TypeId widest = NO_TYPE;
  VEC_EACH (class, &target->register_classes)
    VEC_EACH (id, &(*class)->type_list) {
      const ValueType *const type = &types[*id];
      const bool fits = type->is_integer && !type->is_vector && type->bits <= 64;
      if (fits && type->bits > types[widest].bits)
        widest = *id;
    }
  return widest ? widest : target->pointer_type;
}

uint32_t matcher_fingerprint(const Matcher *matcher) {
  NamedTable tables[TABLE_COUNT + 1];
  matcher_tables(matcher, tables);
  tables[TABLE_COUNT].words = &matcher->routes;
  uint32_t hashes[COUNT_OF(tables)];
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    hashes[i] = hash_bytes(tables[i].words->items, tables[i].words->count * sizeof(uint32_t));
  return hash_bytes(hashes, sizeof hashes);
}
