// Reads the test that a fragment puts on its node: declared facts, and code.
#include "patterns/builder.h"

enum {
  ANY_ACCESS = FACT_LOAD | FACT_STORE | FACT_ATOMIC,
  ANY_EXTENSION =
      FACT_NOT_EXTENDING | FACT_ANY_EXTENDING | FACT_SIGN_EXTENDING | FACT_ZERO_EXTENDING,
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

static void require_access(Builder *builder, const NodePredicate *predicate, const char *name,
                           uint32_t needs) {
  if (needs && !(predicate->facts & needs))
    fail_in(builder, predicate->record, "%s needs one of these to be set too:%s%s%s", name,
            needs & FACT_LOAD ? " IsLoad" : "", needs & FACT_STORE ? " IsStore" : "",
            needs & FACT_ATOMIC ? " IsAtomic" : "");
}

// Without code or one of the facts that need no other, llvm-tblgen ignores the rest.
static bool has_leading_fact(const Builder *builder, const Record *def) {
  int64_t value;
  for (size_t i = 0; i < COUNT_OF(fact_fields); i++)
    if (!fact_fields[i].needs &&
        named_integer(&builder->schema, def, fact_fields[i].field, &value) && value)
      return true;
  return false;
}

static void read_facts(Builder *builder, NodePredicate *predicate) {
  for (size_t i = 0; i < COUNT_OF(fact_fields); i++) {
    int64_t value;
    if (!named_integer(&builder->schema, predicate->record, fact_fields[i].field, &value))
      continue;
    const uint32_t fact = value ? fact_fields[i].if_true : fact_fields[i].if_false;
    if (fact)
      require_access(builder, predicate, fact_fields[i].field, fact_fields[i].needs);
    predicate->facts |= fact;
  }
  if (__builtin_popcount(predicate->facts & ANY_ACCESS) > 1)
    fail_in(builder, predicate->record, "only one of IsLoad, IsStore and IsAtomic may be set");
  if (__builtin_popcount(predicate->facts & ANY_EXTENSION) > 1)
    fail_in(builder, predicate->record, "a load can extend its value in only one way");
}

static TypeId read_memory_type(Builder *builder, const NodePredicate *predicate, Field name) {
  const Record *const def = field_record(&builder->schema, predicate->record, name);
  if (def)
    require_access(builder, predicate, text_of(builder, builder->schema.fields[name]), ANY_ACCESS);
  const TypeSet types = types_of_def(builder, def);
  return type_set_facts(&builder->types, types)->first[DEFAULT_MODE];
}

static void read_memory(Builder *builder, NodePredicate *predicate) {
  const Schema *const schema = &builder->schema;
  const InitList items = field_items(schema, predicate->record, FIELD_AddressSpaces);
  uint32_t *const spaces = ARENA_ARRAY(&builder->arena, uint32_t, items.count);
  predicate->address_spaces.items = spaces;
  int64_t space;
  VEC_EACH (item, &items)
    if (init_integer(schema->records, *item, &space))
      spaces[predicate->address_spaces.count++] = (uint32_t)space;
  predicate->min_alignment = field_count(schema, predicate->record, FIELD_MinAlignment);
}

static void read_code(Builder *builder, NodePredicate *predicate) {
  const Schema *const schema = &builder->schema;
  const Record *const def = predicate->record;
  const Symbol about_node = field_string(schema, def, FIELD_PredicateCode);
  const Symbol about_immediate = field_string(schema, def, FIELD_ImmediateCode);
  if (about_node && about_immediate)
    fail_in(builder, def, "a fragment cannot have both PredicateCode and ImmediateCode");
  predicate->code = about_node ? about_node : about_immediate;
  predicate->code_kind = about_node                                ? CODE_NODE
                         : !about_immediate                        ? CODE_NONE
                         : field_bit(schema, def, FIELD_IsAPFloat) ? CODE_AP_FLOAT
                         : field_bit(schema, def, FIELD_IsAPInt)   ? CODE_AP_INT
                                                                   : CODE_IMMEDIATE;
}

const NodePredicate *read_predicate(Builder *builder, const Record *def, const Fragment *fragment) {
  NodePredicate predicate = {
      .record = def,
      .name = name_of(builder, def),
      .uses_operands = field_bit(&builder->schema, def, FIELD_PredicateCodeUsesOperands),
      .operand_names = {fragment->operands.items, fragment->operands.count},
      .index = builder->target->predicates.count,
  };
  read_code(builder, &predicate);
  if (!predicate.code && !builder->target->is_on_prelude && !has_leading_fact(builder, def))
    return NULL;
  read_facts(builder, &predicate);
  predicate.memory_type = read_memory_type(builder, &predicate, FIELD_MemoryVT);
  predicate.scalar_memory_type = read_memory_type(builder, &predicate, FIELD_ScalarMemoryVT);
  if (!predicate.facts && !predicate.code)
    return NULL;
  if (predicate.facts & ANY_ACCESS)
    read_memory(builder, &predicate);
  VEC_PUSH(&builder->target->predicates, ARENA_COPY(&builder->arena, &predicate, 1));
  return VEC_LAST(&builder->target->predicates);
}
