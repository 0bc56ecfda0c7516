#include "patterns/prune/definitions.h"

#include "patterns/target/description/schema.h"

// Nothing has checked the dags yet: they may be deep, share parts, or have fragments in a cycle.
typedef struct Search {
  const Target *target;
  Arena *arena;
  PatternDefs found;
  VEC(Init) work;
  uint32_t steps; // in this definition
  IntMap visits;  // by a dag or a fragment: the last definition that had it, from 1
  VEC(const Instruction *) built;
} Search;

static void push_all(Search *search, InitList values) {
  VEC_EACH (value, &values)
    VEC_PUSH(&search->work, *value);
}

// Most results are small, and not worth remembering.
static bool is_new(Search *search, Init value) {
  enum { FEW_STEPS = 64 };
  if (++search->steps <= FEW_STEPS)
    return true;
  if (int_map_get(&search->visits, value) == search->found.count + 1)
    return false;
  int_map_put(&search->visits, value, search->found.count + 1);
  return true;
}

static void visit(Search *search, Init value) {
  const Schema *const schema = search->target->schema;
  const Record *const def = init_record(schema->records, value);
  const Instruction *const instruction = target_instruction(search->target, def);
  Dag dag;
  if (instruction)
    VEC_PUSH(&search->built, instruction);
  if (is_a(schema, def, CLASS_PatFrags) && is_new(search, value))
    push_all(search, field_items(schema, def, FIELD_Fragments));
  if (!def && init_dag(schema->records, value, &dag) && is_new(search, value)) {
    VEC_PUSH(&search->work, dag.head);
    push_all(search, (InitList){dag.arguments, dag.count});
  }
}

// Takes what is in `built`, and all that the work leads to.
static void add_definition(Search *search, const Record *def, InitList predicates) {
  while (search->work.count)
    visit(search, VEC_POP(&search->work));
  const uint32_t count = search->built.count;
  VEC_PUSH(&search->found,
           (PatternDef){
               def, predicates, {ARENA_COPY(search->arena, search->built.items, count), count}});
  search->built.count = search->steps = 0;
}

static void add_def(Search *search, const Record *def) {
  const Schema *const schema = search->target->schema;
  const Instruction *const instruction = target_instruction(search->target, def);
  if (instruction && field_items(schema, def, FIELD_Pattern).count)
    VEC_PUSH(&search->built, instruction);
  if (is_a(schema, def, CLASS_Pattern))
    push_all(search, field_items(schema, def, FIELD_ResultInstrs));
  if (is_a(schema, def, CLASS_Rule))
    VEC_PUSH(&search->work, field(schema, def, FIELD_Operands));
  if (search->built.count || search->work.count || is_a(schema, def, CLASS_Expand))
    add_definition(search, def, field_items(schema, def, FIELD_Predicates));
}

PatternDefs list_definitions(const Target *target, Arena *arena) {
  Search search = {target, arena};
  const RecordList defs = records_defs(target->records);
  VEC_EACH (def, &defs)
    add_def(&search, *def);
  VEC_EACH (class, &target->operand_classes)
    if ((*class)->has_defaults) {
      VEC_PUSH(&search.work, field(target->schema, (*class)->record, FIELD_DefaultOps));
      add_definition(&search, (*class)->record, (InitList){0});
    }
  VEC_FREE(&search.work);
  VEC_FREE(&search.built);
  int_map_free(&search.visits);
  return search.found;
}
