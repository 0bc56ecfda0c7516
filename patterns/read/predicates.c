// Reads the test that a fragment puts on its node: declared facts, and code.
#include "patterns/read/facts.h"
#include "patterns/read/reader.h"

enum {
  ANY_ACCESS = FACT_LOAD | FACT_STORE | FACT_ATOMIC,
  ANY_EXTENSION =
      FACT_NOT_EXTENDING | FACT_ANY_EXTENDING | FACT_SIGN_EXTENDING | FACT_ZERO_EXTENDING,
  ANY_USE = FACT_NO_USE | FACT_ONE_USE,
};

static const struct {
  const char *field;
  uint32_t if_true, if_false;
  uint32_t needs; // one of these
} fact_fields[] = {
    {"IsLoad", FACT_LOAD, 0, 0},
    {"IsStore", FACT_STORE, 0, 0},
    {"IsAtomic", FACT_ATOMIC, 0, 0},
    {"HasNoUse", FACT_NO_USE, 0, 0},
    {"HasOneUse", FACT_ONE_USE, 0, 0},
    {"IsUnindexed", FACT_UNINDEXED, 0, FACT_LOAD | FACT_STORE},
    {"IsNonExtLoad", FACT_NOT_EXTENDING, 0, FACT_LOAD | FACT_ATOMIC},
    {"IsAnyExtLoad", FACT_ANY_EXTENDING, 0, FACT_LOAD | FACT_ATOMIC},
    {"IsSignExtLoad", FACT_SIGN_EXTENDING, 0, FACT_LOAD | FACT_ATOMIC},
    {"IsZeroExtLoad", FACT_ZERO_EXTENDING, 0, FACT_LOAD | FACT_ATOMIC},
    {"IsTruncStore", FACT_TRUNCATING, FACT_NOT_TRUNCATING, FACT_STORE},
    {"IsAtomicOrderingMonotonic", FACT_MONOTONIC, 0, FACT_ATOMIC},
    {"IsAtomicOrderingAcquire", FACT_ACQUIRE, 0, FACT_ATOMIC},
    {"IsAtomicOrderingRelease", FACT_RELEASE, 0, FACT_ATOMIC},
    {"IsAtomicOrderingAcquireRelease", FACT_ACQUIRE_RELEASE, 0, FACT_ATOMIC},
    {"IsAtomicOrderingSequentiallyConsistent", FACT_SEQUENTIALLY_CONSISTENT, 0, FACT_ATOMIC},
    {"IsAtomicOrderingAcquireOrStronger", FACT_ACQUIRE_OR_STRONGER, FACT_WEAKER_THAN_ACQUIRE,
     FACT_ATOMIC},
    {"IsAtomicOrderingReleaseOrStronger", FACT_RELEASE_OR_STRONGER, FACT_WEAKER_THAN_RELEASE,
     FACT_ATOMIC},
};

static void read_facts(const Schema *schema, NodePredicate *predicate) {
  int64_t value;
  for (size_t i = 0; i < COUNT_OF(fact_fields); i++)
    if (named_integer(schema, predicate->record, fact_fields[i].field, &value))
      predicate->facts |= value ? fact_fields[i].if_true : fact_fields[i].if_false;
}

static TypeId read_memory_type(Reader *reader, const Record *fragment, Field name) {
  const Record *const def = field_record(reader->schema, fragment, name);
  const TypeSet types = types_of_def(&reader->types, def);
  if (types >= reader->target->types.count)
    fail_in(
        reader->reporter, fragment, "%s must be one type, but '%s' depends on the hardware mode",
        spelling_of(reader->schema, reader->schema->fields[name]), name_of(reader->schema, def));
  return (TypeId)types;
}

static uint32_t read_unsigned(Reader *reader, const Record *def, const char *what, Init value) {
  int64_t number;
  if (!init_integer(reader->schema->records, value, &number) || number < 0 || number > UINT32_MAX)
    fail_in(reader->reporter, def, "%s must be a number from 0 to %u, not %s", what, UINT32_MAX,
            init_text(reader->schema->records, value));
  return (uint32_t)number;
}

static bool is_set(const Schema *schema, Init value) {
  return init_kind(schema->records, value) != INIT_UNSET;
}

static void read_address_spaces(Reader *reader, NodePredicate *predicate) {
  const Schema *const schema = reader->schema;
  const Record *const def = predicate->record;
  const InitList items = field_items(schema, def, FIELD_AddressSpaces);
  if (!items.count && is_set(schema, field(schema, def, FIELD_AddressSpaces)))
    fail_in(reader->reporter, def,
            "AddressSpaces is empty, so nothing can match; leave it unset for any");
  uint32_t *const spaces = ARENA_ARRAY(reader->arena, uint32_t, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    spaces[i] = read_unsigned(reader, def, "an address space", items.items[i]);
  predicate->address_spaces.items = spaces;
  predicate->address_spaces.count = items.count;
}

static void read_memory(Reader *reader, NodePredicate *predicate) {
  const Record *const def = predicate->record;
  const Init alignment = field(reader->schema, def, FIELD_MinAlignment);
  if (is_set(reader->schema, alignment))
    predicate->min_alignment = read_unsigned(reader, def, "MinAlignment", alignment);
  predicate->memory_type = read_memory_type(reader, def, FIELD_MemoryVT);
  predicate->scalar_memory_type = read_memory_type(reader, def, FIELD_ScalarMemoryVT);
  read_address_spaces(reader, predicate);
}

void read_predicate_code(const Schema *schema, const Record *def, NodePredicate *predicate) {
  const Symbol about_node = field_string(schema, def, FIELD_PredicateCode);
  const Symbol about_immediate = field_string(schema, def, FIELD_ImmediateCode);
  predicate->code = about_node ? about_node : about_immediate;
  predicate->code_kind = about_node                                ? CODE_NODE
                         : !about_immediate                        ? CODE_NONE
                         : field_bit(schema, def, FIELD_IsAPFloat) ? CODE_AP_FLOAT
                         : field_bit(schema, def, FIELD_IsAPInt)   ? CODE_AP_INT
                                                                   : CODE_IMMEDIATE;
}

static void read_code(Reader *reader, NodePredicate *predicate) {
  const Record *const def = predicate->record;
  read_predicate_code(reader->schema, def, predicate);
  if (predicate->code_kind == CODE_NODE && field_string(reader->schema, def, FIELD_ImmediateCode))
    fail_in(reader->reporter, def, "a fragment cannot have both PredicateCode and ImmediateCode");
}

static bool tests_memory(const NodePredicate *predicate) {
  return predicate->facts & ~(uint32_t)ANY_USE || predicate->memory_type ||
         predicate->scalar_memory_type || predicate->min_alignment ||
         predicate->address_spaces.count;
}

static void require_access(Reader *reader, const NodePredicate *predicate, const char *name,
                           uint32_t needs) {
  if (!(predicate->facts & needs))
    fail_in(reader->reporter, predicate->record, "%s needs one of these to be set too:%s%s%s", name,
            needs & FACT_LOAD ? " IsLoad" : "", needs & FACT_STORE ? " IsStore" : "",
            needs & FACT_ATOMIC ? " IsAtomic" : "");
}

static void require_accesses(Reader *reader, const NodePredicate *predicate) {
  const Dialect *const dialect = reader->target->dialect;
  for (size_t i = 0; i < COUNT_OF(fact_fields); i++)
    if (fact_fields[i].needs &&
        predicate->facts & (fact_fields[i].if_true | fact_fields[i].if_false))
      require_access(reader, predicate, fact_fields[i].field, fact_fields[i].needs);
  if (predicate->memory_type)
    require_access(reader, predicate, "MemoryVT", ANY_ACCESS);
  if (predicate->scalar_memory_type)
    require_access(reader, predicate, "ScalarMemoryVT",
                   dialect->atomics_have_scalar_type ? ANY_ACCESS : FACT_LOAD | FACT_STORE);
  if (predicate->min_alignment && !dialect->overlooks_bare_memory_tests)
    require_access(reader, predicate, "MinAlignment", ANY_ACCESS);
  if (predicate->address_spaces.count && !dialect->overlooks_bare_memory_tests)
    require_access(reader, predicate, "AddressSpaces", ANY_ACCESS);
}

// IsLoad tests nothing itself. The prelude's LoadFrag sets it, whatever else follows.
static void require_detail(Reader *reader, const NodePredicate *predicate) {
  const uint32_t access = predicate->facts & ANY_ACCESS;
  NodePredicate details = *predicate;
  details.facts &= ~access;
  if (access == FACT_ATOMIC)
    details.min_alignment = 0;
  if (access && !tests_memory(&details) && reader->target->dialect->access_needs_detail)
    fail_in(reader->reporter, predicate->record,
            "%s needs a test of the access with it, such as MemoryVT",
            access == FACT_LOAD    ? "IsLoad"
            : access == FACT_STORE ? "IsStore"
                                   : "IsAtomic");
}

static void check_fields(Reader *reader, const NodePredicate *predicate) {
  const Record *const def = predicate->record;
  if (predicate->code_kind > CODE_NODE && tests_memory(predicate))
    fail_in(reader->reporter, def,
            "ImmediateCode tests a constant, which has no access to memory to test");
  if (__builtin_popcount(predicate->facts & ANY_ACCESS) > 1)
    fail_in(reader->reporter, def, "only one of IsLoad, IsStore and IsAtomic may be set");
  if (__builtin_popcount(predicate->facts & ANY_EXTENSION) > 1)
    fail_in(reader->reporter, def, "a load can extend its value in only one way");
  if (!predicate->is_unlisted)
    require_accesses(reader, predicate);
  require_detail(reader, predicate);
  if (predicates_conflict(predicate, predicate))
    error_or_warn_at(reader->reporter, (Place){0}, "no node can pass all the tests of '%s'",
                     predicate->name);
}

const NodePredicate *read_predicate(Reader *reader, const Record *def, const Fragment *fragment) {
  NodePredicate predicate = {
      .record = def,
      .name = name_of(reader->schema, def),
      .uses_operands = field_bit(reader->schema, def, FIELD_PredicateCodeUsesOperands),
      .operand_names = {fragment->operands.items, fragment->operands.count},
      .index = reader->vocabulary.predicates.count,
  };
  read_code(reader, &predicate);
  read_facts(reader->schema, &predicate);
  read_memory(reader, &predicate);
  if (!predicate.code && !predicate.facts && !tests_memory(&predicate))
    return NULL;
  predicate.is_unlisted = reader->target->dialect->overlooks_bare_memory_tests && !predicate.code &&
                          !(predicate.facts & (ANY_ACCESS | ANY_USE));
  check_fields(reader, &predicate);
  VEC_PUSH(&reader->vocabulary.predicates, ARENA_COPY(reader->arena, &predicate, 1));
  return VEC_LAST(&reader->vocabulary.predicates);
}

// Returns what the node would have to be for the predicate's tests to mean anything, or null if it
// is that.
static const char *lacked_access(const NodePredicate *predicate, uint32_t properties) {
  const uint32_t direction = properties & (NODE_MAY_LOAD | NODE_MAY_STORE);
  if (!direction && !(properties & NODE_MEMORY_OPERAND))
    return "an access to memory";
  if (direction == NODE_MAY_STORE && predicate->facts & (FACT_LOAD | ANY_EXTENSION))
    return "a load";
  if (direction == NODE_MAY_LOAD &&
      predicate->facts & (FACT_STORE | FACT_TRUNCATING | FACT_NOT_TRUNCATING))
    return "a store";
  return NULL;
}

// LLVM's C++ knows more of a node than its description says, so there IsLoad is taken on trust.
void check_tested_node(Reader *reader, const Node *node) {
  VEC_EACH (call, &node->annotations->calls) {
    const NodePredicate *const predicate = call->predicate;
    if (!tests_memory(predicate) ||
        (predicate->facts & ANY_ACCESS && reader->target->dialect->trusts_access_kinds))
      continue;
    const char *const lacked = lacked_access(predicate, node_properties(node));
    if (!lacked)
      continue;
    diagnose(reader->reporter, node->place, "'%s' tests %s, but '%s' is none", predicate->name,
             lacked, node->term->name ? node->term->name : "a number");
    report_note(reader->reporter->session, record_location(predicate->record),
                "'%s' is defined here", predicate->name);
    abandon(reader->reporter);
  }
}
