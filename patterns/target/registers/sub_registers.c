// Finds which sub-register each index names, by LLVM's rules. A register has
//   - its parts, under their SubRegIndices;
//   - their sub-registers, under the same indices, where an earlier part has not taken them;
//   - the rest of those, under the composition of the part's index and the inner one;
//   - each register that is covered by some of these, under the concatenation of their indices.
// Where the description names no such index, one is made up, since a larger index that it does name
// may be built from that. Made-up indices are numbered after the named ones.
#include "patterns/target/description/limits.h"
#include "patterns/target/description/schema.h"
#include "patterns/target/registers/layout.h"
#include "patterns/target/registers/shift.h"
#include "support/source/diagnostics.h"

typedef VEC(uint32_t) IdVec;
typedef VEC(SubRegister) SubRegisterVec;

typedef struct IndexFacts {
  SLICE(uint32_t) cover; // the indices that it is the concatenation of
  uint32_t reg;          // that it names in the open register, or 0
} IndexFacts;

typedef struct RegisterFacts {
  SubRegisterList subs; // without concatenations; its parts come first
  SubRegisterList all;  // with them; the named ones come first
  uint32_t named_count;
  IdVec leads;     // the covered registers whose first part it is
  uint32_t index;  // under which the open register has it, or 0
  bool is_covered; // by its parts
} RegisterFacts;

// A node of the trie of concatenations.
typedef struct Concatenation {
  uint32_t index;                // or 0
  uint32_t last_key, last_child; // spares most look-ups
} Concatenation;

typedef struct SubRegisterFinder {
  const Target *target;
  Arena *arena;
  VEC(IndexFacts) indices;
  RegisterFacts *registers;
  RegisterShift shift;
  IntMap compositions; // by the outer and the inner index
  VEC(Concatenation) trie;
  IntMap trie_edges;   // by node and index
  SubRegisterVec open; // the sub-registers of the register at hand
  size_t steps;
} SubRegisterFinder;

static bool is_named(const SubRegisterFinder *finder, uint32_t index) {
  return index <= finder->target->subregister_indices.count;
}

static uint32_t make_up_index(SubRegisterFinder *finder) {
  VEC_PUSH(&finder->indices, (IndexFacts){0});
  return finder->indices.count - 1;
}

// The open register

static bool add_sub(SubRegisterFinder *finder, uint32_t index, uint32_t reg) {
  if (finder->indices.items[index].reg)
    return false;
  finder->indices.items[index].reg = reg;
  if (!finder->registers[reg].index)
    finder->registers[reg].index = index;
  VEC_PUSH(&finder->open, (SubRegister){index, reg});
  return true;
}

static void close_register(SubRegisterFinder *finder) {
  VEC_EACH (sub, &finder->open)
    finder->indices.items[sub->index].reg = finder->registers[sub->reg].index = 0;
  finder->steps += finder->open.count;
  finder->open.count = 0;
}

// The indices under which it has the parts of another register.
static void set_cover(SubRegisterFinder *finder, uint32_t index, RegisterList parts) {
  uint32_t *const cover = ARENA_ARRAY(finder->arena, uint32_t, parts.count);
  for (uint32_t i = 0; i < parts.count; i++) {
    cover[i] = finder->registers[register_id(parts.items[i])].index;
    if (!cover[i] || cover[i] == index)
      return;
  }
  finder->indices.items[index].cover.items = cover;
  finder->indices.items[index].cover.count = parts.count;
}

// Parts and compositions

static void add_parts(SubRegisterFinder *finder, const Register *physical) {
  Session *const session = records_session(finder->target->records);
  if (physical->part_indices.count > physical->parts.count)
    report_warning(session, record_location(physical->record),
                   "'%s' has more SubRegIndices than SubRegs", physical->name);
  for (uint32_t i = 0; i < physical->parts.count; i++) {
    const SubregisterIndex *const index =
        i < physical->part_indices.count ? physical->part_indices.items[i] : NULL;
    if (index && add_sub(finder, index->index + 1, register_id(physical->parts.items[i])))
      continue;
    if (index)
      report_warning(session, record_location(physical->record),
                     "'%s' has two parts at '%s', which will name the first", physical->name,
                     index->name);
    add_sub(finder, make_up_index(finder), register_id(physical->parts.items[i]));
  }
}

// Adds what the open register still lacks of one of its sub-registers.
static void add_compositions(SubRegisterFinder *finder, SubRegister outer, bool may_make_up) {
  const SubRegisterList subs = finder->registers[outer.reg].subs;
  finder->steps += subs.count;
  VEC_EACH (inner, &subs) {
    if (finder->registers[inner->reg].index)
      continue;
    const uint64_t key = key_pair(outer.index, inner->index);
    uint32_t index = int_map_get(&finder->compositions, key);
    if (!index && may_make_up)
      int_map_put(&finder->compositions, key, index = make_up_index(finder));
    if (index && (may_make_up || is_named(finder, index)))
      add_sub(finder, index, inner->reg);
  }
}

static void find_nested(SubRegisterFinder *finder, const Register *physical) {
  SubRegisterVec *const open = &finder->open;
  add_parts(finder, physical);
  const uint32_t part_count = open->count;
  VEC_EACH (part, &physical->parts)
    VEC_EACH (inner, &finder->registers[register_id(*part)].subs)
      add_sub(finder, inner->index, inner->reg);
  const uint32_t inherited_end = open->count;
  for (uint32_t i = 0; i < open->count; i++)
    if (i < part_count || i >= inherited_end)
      add_compositions(finder, open->items[i], false);
  // The innermost first, so that each made-up index extends the longest named one.
  for (uint32_t i = open->count; i--;)
    if (i < part_count || i >= inherited_end)
      add_compositions(finder, open->items[i], true);
  for (uint32_t i = 0; i < part_count; i++) {
    const uint32_t index = open->items[i].index;
    if (finder->registers[open->items[i].reg].is_covered &&
        !finder->indices.items[index].cover.count)
      set_cover(finder, index, physical->parts.items[i]->parts);
  }
  finder->registers[register_id(physical)].subs =
      (SubRegisterList){ARENA_COPY(finder->arena, open->items, open->count), open->count};
  close_register(finder);
}

// Concatenations

static uint32_t find_child(SubRegisterFinder *finder, uint32_t node, uint32_t index) {
  uint32_t child = int_map_get(&finder->trie_edges, key_pair(node, index));
  if (!child) {
    int_map_put(&finder->trie_edges, key_pair(node, index), child = finder->trie.count);
    VEC_PUSH(&finder->trie, (Concatenation){0});
  }
  finder->trie.items[node].last_key = index;
  return finder->trie.items[node].last_child = child;
}

// Goes down the trie by the smallest indices that make up this one.
static uint32_t descend(SubRegisterFinder *finder, uint32_t node, uint32_t index, unsigned depth) {
  const IndexFacts *const facts = &finder->indices.items[index];
  if (!facts->cover.count || depth == MAX_INDEX_DEPTH || ++finder->steps > MAX_SUB_REGISTER_STEPS)
    return finder->trie.items[node].last_key == index ? finder->trie.items[node].last_child
                                                      : find_child(finder, node, index);
  VEC_EACH (part, &facts->cover)
    node = descend(finder, node, *part, depth + 1);
  return node;
}

static void enter_covers(SubRegisterFinder *finder) {
  for (uint32_t index = 1; index < finder->indices.count; index++) {
    if (!finder->indices.items[index].cover.count)
      continue;
    const uint32_t node = descend(finder, 0, index, 0);
    if (!finder->trie.items[node].index)
      finder->trie.items[node].index = index;
  }
}

static void add_if_contained(SubRegisterFinder *finder, const Register *candidate) {
  const RegisterList parts = candidate->parts;
  for (uint32_t i = parts.count; i--;) // the last is the likeliest to be missing
    if (!finder->registers[register_id(parts.items[i])].index)
      return;
  uint32_t node = 0;
  VEC_EACH (part, &parts)
    node = descend(finder, node, finder->registers[register_id(*part)].index, 0);
  if (!finder->trie.items[node].index) {
    const uint32_t index = finder->trie.items[node].index = make_up_index(finder);
    set_cover(finder, index, parts);
  }
  add_sub(finder, finder->trie.items[node].index, register_id(candidate));
}

static void find_concatenations(SubRegisterFinder *finder, const Register *physical) {
  VEC_EACH (sub, &finder->registers[register_id(physical)].subs)
    add_sub(finder, sub->index, sub->reg);
  for (uint32_t i = 0; i < finder->open.count; i++) {
    const IdVec *const leads = &finder->registers[finder->open.items[i].reg].leads;
    finder->steps += leads->count;
    VEC_EACH (lead, leads)
      if (*lead != register_id(physical) && !finder->registers[*lead].index)
        add_if_contained(finder, finder->target->registers.items[*lead - 1]);
  }
  RegisterFacts *const facts = &finder->registers[register_id(physical)];
  SubRegister *const all = ARENA_ARRAY(finder->arena, SubRegister, finder->open.count);
  uint32_t unnamed = finder->open.count;
  VEC_EACH (sub, &finder->open)
    all[is_named(finder, sub->index) ? facts->named_count++ : --unnamed] = *sub;
  facts->all = (SubRegisterList){all, finder->open.count};
  close_register(finder);
}

// Shifts

// Returns false if the map lacks one of the registers, or there are none.
static bool shift_list(SubRegisterFinder *finder, const uint32_t *next, SubRegisterList from,
                       SubRegisterList *to) {
  if (!from.count)
    return false;
  SubRegister *const subs = arena_alloc(finder->arena, from.count * sizeof *subs);
  finder->steps += from.count;
  for (uint32_t i = 0; i < from.count; i++) {
    subs[i] = (SubRegister){from.items[i].index, next[from.items[i].reg]};
    if (!subs[i].reg)
      return false;
  }
  *to = (SubRegisterList){subs, from.count};
  return true;
}

// A register that is no other's image may turn up in a tuple although the tuple before had nothing
// like it. So concatenations cannot be shifted onto its first part.
static void stop_shift_at_newcomers(SubRegisterFinder *finder) {
  const RegisterShift shift = finder->shift;
  for (uint32_t reg = 1; reg <= finder->target->registers.count; reg++)
    VEC_EACH (lead, &finder->registers[reg].leads)
      if (!shift.previous[*lead])
        shift.next[shift.previous[reg]] = 0;
}

static void settle_nested(SubRegisterFinder *finder, const Register *physical) {
  const uint32_t reg = register_id(physical);
  const RegisterFacts *const before = &finder->registers[finder->shift.previous[reg]];
  if (!shift_list(finder, finder->shift.next, before->subs, &finder->registers[reg].subs))
    find_nested(finder, physical);
}

static SubRegisterList settle_named(SubRegisterFinder *finder, const Register *physical) {
  RegisterFacts *const facts = &finder->registers[register_id(physical)];
  const RegisterFacts *const before =
      &finder->registers[finder->shift.previous[register_id(physical)]];
  if (shift_list(finder, finder->shift.next, before->all, &facts->all))
    facts->named_count = before->named_count;
  else
    find_concatenations(finder, physical);
  return (SubRegisterList){facts->all.items, facts->named_count};
}

// The whole

// Returns their count, which is 0 if the list holds anything else.
static uint32_t read_indices(SubRegisterFinder *finder, const Record *def, Field name,
                             const uint32_t **indices) {
  const Target *const target = finder->target;
  const InitList items = field_items(target->schema, def, name);
  uint32_t *const ids = ARENA_ARRAY(finder->arena, uint32_t, items.count);
  *indices = ids;
  for (uint32_t i = 0; i < items.count; i++) {
    const SubregisterIndex *const index =
        target_subregister_index(target, init_record(target->records, items.items[i]));
    if (!index)
      return 0;
    ids[i] = index->index + 1;
  }
  return items.count;
}

static void read_index(SubRegisterFinder *finder, const SubregisterIndex *index) {
  IndexFacts facts = {0};
  facts.cover.count =
      read_indices(finder, index->record, FIELD_CoveringSubRegIndices, &facts.cover.items);
  VEC_PUSH(&finder->indices, facts);
  const uint32_t *pair;
  if (read_indices(finder, index->record, FIELD_ComposedOf, &pair) == 2)
    int_map_put(&finder->compositions, key_pair(pair[0], pair[1]), index->index + 1);
  else if (field_items(finder->target->schema, index->record, FIELD_ComposedOf).count)
    report_warning(records_session(finder->target->records), record_location(index->record),
                   "the ComposedOf of '%s' has no effect, since it is not two indices",
                   index->name);
}

static void read_coverage(SubRegisterFinder *finder, const Register *physical) {
  if (!is_covered_by_parts(finder->target, physical))
    return;
  finder->registers[register_id(physical)].is_covered = true;
  VEC_PUSH(&finder->registers[register_id(physical->parts.items[0])].leads, register_id(physical));
}

static bool is_within_limit(const SubRegisterFinder *finder, const Register *physical) {
  if (finder->steps <= MAX_SUB_REGISTER_STEPS)
    return true;
  report_error(records_session(finder->target->records), record_location(physical->record),
               "registers such as '%s' have too many sub-registers", physical->name);
  return false;
}

static const SubRegisterList *find_all(SubRegisterFinder *finder) {
  const RegisterList order = registers_bottom_up(finder->target, finder->arena);
  SubRegisterList *const lists = ARENA_ARRAY(finder->arena, SubRegisterList, order.count);
  VEC_EACH (each, &order) {
    read_coverage(finder, *each);
    settle_nested(finder, *each);
    if (!is_within_limit(finder, *each))
      return NULL;
  }
  enter_covers(finder);
  stop_shift_at_newcomers(finder);
  VEC_EACH (each, &order) {
    lists[(*each)->index] = settle_named(finder, *each);
    if (!is_within_limit(finder, *each))
      return NULL;
  }
  return lists;
}

const SubRegisterList *find_sub_registers(const Target *target, Arena *arena) {
  const uint32_t limit = target->registers.count + 1;
  SubRegisterFinder finder = {.target = target,
                              .arena = arena,
                              .registers = ARENA_ARRAY(arena, RegisterFacts, limit),
                              .shift = find_register_shift(target, arena)};
  make_up_index(&finder);
  VEC_PUSH(&finder.trie, (Concatenation){0});
  VEC_EACH (index, &target->subregister_indices)
    read_index(&finder, *index);
  const SubRegisterList *const lists = find_all(&finder);
  for (uint32_t reg = 0; reg < limit; reg++)
    VEC_FREE(&finder.registers[reg].leads);
  VEC_FREE(&finder.indices);
  VEC_FREE(&finder.trie);
  VEC_FREE(&finder.open);
  int_map_free(&finder.compositions);
  int_map_free(&finder.trie_edges);
  return lists;
}
