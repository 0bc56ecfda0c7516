// Evaluates set expressions. An operator evaluates its operands, pushes elements on one stack,
// repeats and all, and its result is what is left without the repeats.
#include "records/sets.h"

#include "support/source/diagnostics.h"

typedef struct Call {
  Sets *sets;
  const Record *owner;
  Init expression;
  Dag dag;
} Call;

PRINTF_LIKE(2) _Noreturn static void fail(const Call *call, const char *format, ...) {
  const Records *const records = call->sets->records;
  Session *const session = records_session(records);
  va_list arguments;
  va_start(arguments, format);
  vreport(session, SEVERITY_ERROR, range_at(record_location(call->owner)), format, arguments);
  va_end(arguments);
  report_note(session, NO_LOCATION, "in the set %s", init_text(records, call->expression));
  record_note_origins(records, call->owner);
  session_unwind(session);
}

static void push_range(Sets *sets, Set set, uint32_t from, uint32_t to) {
  VEC_RESERVE(&sets->stack, to - from);
  for (uint32_t i = from; i < to; i++)
    sets->stack.items[sets->stack.count++] = set.items[i];
}

static void push_all(Sets *sets, Set set) { push_range(sets, set, 0, set.count); }

// Returns whether this round had met the element before.
static bool meet(Sets *sets, SetElement element) {
  const bool met = VEC_GET(&sets->seen, element) == sets->round;
  VEC_SET(&sets->seen, element, sets->round);
  return met;
}

static Set pop_set(Sets *sets, uint32_t start) {
  uint32_t count = 0;
  VEC_RESERVE(&sets->stack, 0);
  SetElement *const items = sets->stack.items + start;
  sets->round++;
  for (uint32_t i = 0; i < sets->stack.count - start; i++)
    if (!meet(sets, items[i]))
      items[count++] = items[i];
  sets->stack.count = start;
  return (Set){ARENA_COPY(&sets->arena, items, count), count};
}

static Set operand(const Call *call, uint32_t index) {
  return sets_evaluate(call->sets, call->dag.arguments[index], call->owner);
}

static int64_t integer_operand(const Call *call, uint32_t index, int64_t least, int64_t most) {
  int64_t integer;
  if (!init_integer(call->sets->records, call->dag.arguments[index], &integer))
    fail(call, "operand %u of this set operator must be an integer", index + 1);
  if (integer < least || integer > most)
    fail(call, "%lld is out of range for operand %u of this set operator", (long long)integer,
         index + 1);
  return integer;
}

// The second operand, cut down to the size of the set.
static uint32_t count_operand(const Call *call, Set set) {
  const int64_t count = integer_operand(call, 1, 0, INT64_MAX);
  return count < set.count ? (uint32_t)count : set.count;
}

static void unite(const Call *call) {
  for (uint32_t i = 0; i < call->dag.count; i++)
    push_all(call->sets, operand(call, i));
}

// Pushes the members of the first operand that are among the other operands, or that are not.
static void filter(const Call *call, bool among) {
  Sets *const sets = call->sets;
  const Set first = operand(call, 0);
  const uint32_t start = sets->stack.count;
  for (uint32_t i = 1; i < call->dag.count; i++)
    push_all(sets, operand(call, i));
  sets->round++;
  while (sets->stack.count > start)
    meet(sets, VEC_POP(&sets->stack));
  VEC_EACH (element, &first)
    if (meet(sets, *element) == among)
      VEC_PUSH(&sets->stack, *element);
}

static void subtract(const Call *call) { filter(call, false); }
static void intersect(const Call *call) { filter(call, true); }

static void drop_first(const Call *call) {
  const Set set = operand(call, 0);
  push_range(call->sets, set, count_operand(call, set), set.count);
}

static void keep_first(const Call *call) {
  const Set set = operand(call, 0);
  push_range(call->sets, set, 0, count_operand(call, set));
}

static void rotate(const Call *call, int direction) {
  const Set set = operand(call, 0);
  const int64_t amount = direction * integer_operand(call, 1, -INT64_MAX, INT64_MAX);
  const uint32_t cut = set.count ? (uint32_t)((amount % set.count + set.count) % set.count) : 0;
  push_range(call->sets, set, cut, set.count);
  push_range(call->sets, set, 0, cut);
}

static void rotate_left(const Call *call) { rotate(call, 1); }
static void rotate_right(const Call *call) { rotate(call, -1); }

static void decimate(const Call *call) {
  const Set set = operand(call, 0);
  const uint64_t stride = (uint64_t)integer_operand(call, 1, 1, INT64_MAX);
  for (uint64_t i = 0; i < set.count; i += stride)
    VEC_PUSH(&call->sets->stack, set.items[i]);
}

static void interleave(const Call *call) {
  Set *const rest = ARENA_ARRAY(&call->sets->arena, Set, call->dag.count);
  for (uint32_t i = 0; i < call->dag.count; i++)
    rest[i] = operand(call, i);
  for (uint32_t position = 0, live = call->dag.count; live; position++) {
    const uint32_t count = live;
    live = 0;
    for (uint32_t i = 0; i < count; i++)
      if (position < rest[i].count) {
        VEC_PUSH(&call->sets->stack, rest[i].items[position]);
        rest[live++] = rest[i];
      }
  }
}

// The format comes from the description, so only its one plain conversion reaches printf.
static const char *sequence_name(const Call *call, const char *format, unsigned number) {
  const char *const percent = strchr(format, '%');
  if (!percent)
    return format;
  const size_t digits = strspn(percent + 1, "0123456789");
  const char *const conversion = percent + 1 + digits;
  if (digits > 2 || !*conversion || !strchr("udixX", *conversion) || strchr(conversion, '%'))
    fail(call, "the format of a sequence takes one number, as in \"R%%u\" or \"R%%02x\"");
  const int width = percent[1] == '0' ? (int)strtol(percent + 1, NULL, 10) : 0;
  return arena_format(&call->sets->arena,
                      *conversion == 'x'   ? "%.*s%0*x%s"
                      : *conversion == 'X' ? "%.*s%0*X%s"
                                           : "%.*s%0*u%s",
                      (int)(percent - format), format, width, number, conversion + 1);
}

static void sequence(const Call *call) {
  enum { LARGEST = (1 << 30) - 1 };
  const Records *const records = call->sets->records;
  const Symbol format = init_string(call->dag.arguments[0]);
  if (!format)
    fail(call, "the first operand of a sequence must be a string");
  const char *const text = symbol_text(&records_session(records)->symbols, format);
  const int64_t from = integer_operand(call, 1, 0, LARGEST);
  const int64_t to = integer_operand(call, 2, 0, LARGEST);
  const int64_t stride = call->dag.count > 3 ? integer_operand(call, 3, 1, LARGEST) : 1;
  const int64_t steps = strchr(text, '%') ? llabs(to - from) / stride : 0;
  for (int64_t step = 0; step <= steps; step++) {
    const int64_t number = from + step * (from <= to ? stride : -stride);
    const char *const name = sequence_name(call, text, (unsigned)number);
    const Record *const def = records_def(records, name);
    if (!def)
      fail(call, "the sequence names '%s', which is not defined", name);
    push_all(call->sets, sets_of_def(call->sets, def));
  }
}

typedef struct SetOperator {
  const char *name;
  uint32_t fewest, most; // operands
  void (*apply)(const Call *call);
} SetOperator;

static const SetOperator operators[] = {
    {"add", 0, UINT32_MAX, unite}, {"sub", 2, UINT32_MAX, subtract},
    {"and", 2, 2, intersect},      {"shl", 2, 2, drop_first},
    {"trunc", 2, 2, keep_first},   {"rotl", 2, 2, rotate_left},
    {"rotr", 2, 2, rotate_right},  {"decimate", 2, 2, decimate},
    {"sequence", 3, 4, sequence},  {"interleave", 0, UINT32_MAX, interleave},
};

static void apply_operator(const Call *call) {
  const char *const name = init_text(call->sets->records, call->dag.head);
  for (const SetOperator *op = operators; op < operators + COUNT_OF(operators); op++) {
    if (strcmp(op->name, name) != 0)
      continue;
    if (call->dag.count < op->fewest || call->dag.count > op->most)
      fail(call, "'%s' takes %s%u operands, not %u", name, op->most > op->fewest ? "at least " : "",
           op->fewest, call->dag.count);
    op->apply(call);
    return;
  }
  fail(call, "'%s' is not a set operator", name);
}

// Returns the key's position in `known`, from 1. A new one starts with the empty set.
static uint32_t remember(Sets *sets, uint64_t key) {
  VEC_PUSH(&sets->known, (Set){0});
  int_map_put(&sets->known_index, key, sets->known.count);
  return sets->known.count;
}

Set sets_of_def(Sets *sets, const Record *def) {
  const SetElement element = record_id(def);
  uint32_t position = int_map_get(&sets->known_index, key_pair(1, element));
  if (!position) {
    position = remember(sets, key_pair(1, element));
    Set members;
    if (!sets->expand(sets, def, &members))
      members = (Set){ARENA_COPY(&sets->arena, &element, 1), 1};
    sets->known.items[position - 1] = members;
  }
  return sets->known.items[position - 1];
}

Set sets_evaluate(Sets *sets, Init expression, const Record *owner) {
  const Record *const def = init_record(sets->records, expression);
  if (def)
    return sets_of_def(sets, def);
  const uint32_t known = int_map_get(&sets->known_index, expression);
  if (known)
    return sets->known.items[known - 1];

  Call call = {sets, owner, expression, {0}};
  const uint32_t start = sets->stack.count;
  if (++sets->depth > MAX_SET_DEPTH)
    fail(&call, "sets are nested more than %d deep", MAX_SET_DEPTH);
  if (init_dag(sets->records, expression, &call.dag)) {
    apply_operator(&call);
  } else if (init_kind(sets->records, expression) == INIT_LIST) {
    const InitList items = init_items(sets->records, expression);
    call.dag = (Dag){.count = items.count, .arguments = items.items};
    unite(&call);
  } else {
    fail(&call, "a set is made of defs, lists and dags");
  }
  sets->depth--;
  const uint32_t position = remember(sets, expression);
  return sets->known.items[position - 1] = pop_set(sets, start);
}

void sets_free(Sets *sets) {
  arena_free(&sets->arena);
  VEC_FREE(&sets->stack);
  VEC_FREE(&sets->seen);
  VEC_FREE(&sets->known);
  int_map_free(&sets->known_index);
}
