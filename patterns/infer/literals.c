// Checks that the constants of a pattern mean, in their types, what their author wrote.
#include "patterns/infer/elaborator.h"

// LLVM's targets also write the complement of a 32-bit mask.
bool literal_fits(const Target *target, int64_t value, TypeId type) {
  const uint32_t bits = target->types.items[type].bits;
  if (!bits || bits >= 64)
    return true;
  const bool may_be_complement = bits >= 32 && !target->dialect->checks_literals;
  return (value < 0 ? ~value >> (bits - !may_be_complement) : value >> bits) == 0;
}

// The first character of what is written there, in this def.
static char written_at(Elaborator *elaborator, const Record *def, Place place) {
  const Reporter *const reporter = elaborator->reporter;
  const Location at =
      place_range(&reporter->paths, reporter->schema, def, reporter->current.location, place).begin;
  const Source *const source = sources_at(&elaborator->reporter->session->sources, at);
  return source->text[at - source->start];
}

// Whether the number has its minus sign wherever the operand, or a fragment that it names, has it.
static bool is_signed(Elaborator *elaborator, const Record *def, Place place, int64_t number) {
  const Records *const records = elaborator->schema->records;
  Dag dag;
  if (!init_dag(records, place.dag, &dag))
    return false;
  const Init value = place.position == AT_OPERATOR ? dag.head : dag.arguments[place.position];
  const Record *const named = init_record(records, value);
  int64_t written;
  if (!named && init_integer(records, value, &written))
    return written != number || written_at(elaborator, def, place) == '-';
  const bool is_fragment = named && term_of_def(elaborator->reader, named)->kind == TERM_FRAGMENT;
  const InitList dags =
      is_fragment ? field_items(elaborator->schema, named, FIELD_Fragments) : (InitList){&value, 1};
  Paths *const paths = &elaborator->reporter->paths;
  for (uint32_t i = 0; i < dags.count; i++) {
    const Place outer = is_fragment ? item_place(paths, FIELD_Fragments, i) : place;
    const int32_t count = init_dag(records, dags.items[i], &dag) ? (int32_t)dag.count : AT_OPERATOR;
    for (Place part = operator_place(paths, outer, dags.items[i]); part.position < count;
         part.position++)
      if (!is_signed(elaborator, is_fragment ? named : def, part, number))
        return false;
  }
  return true;
}

// Past 64 bits, 0xffffffffffffffff and -1 are different masks, but they are one value of the
// language. If the literal is not written in place, any unsigned spelling could be where it is
// from. LLVM's targets have many of those, and LLVM takes the number as negative.
static void check_wide_literal(Elaborator *elaborator, const Node *node, const ValueType *type) {
  const uint64_t bits = (uint64_t)node->term->literal;
  const Location spelling = int_map_get(&elaborator->reporter->session->unsigned_literals, bits);
  if (!spelling && !elaborator->target->dialect->checks_literals)
    return;
  const Record *const def = elaborator->reporter->current.record;
  const char first = written_at(elaborator, def, node->place);
  const bool is_in_place = first >= '0' && first <= '9';
  if (!is_in_place && (!spelling || !elaborator->target->dialect->checks_literals ||
                       is_signed(elaborator, def, node->place, node->term->literal)))
    return;
  diagnose(elaborator->reporter, node->place,
           "%#llx and %lld are one number in a description, but differ in %s; write %lld, or test "
           "the constant in code",
           (unsigned long long)bits, (long long)bits, type->name, (long long)bits);
  if (!is_in_place)
    report_note(elaborator->reporter->session, spelling, "it is written without a sign here");
  abandon(elaborator->reporter);
}

void check_literal(Elaborator *elaborator, const Node *node) {
  const SetFacts *const facts =
      type_set_facts(&elaborator->reader->type_sets, node_slots(node)->types);
  EACH_MODE (mode, facts->is_concrete ? facts->modes : 0) {
    const ValueType *const type = &elaborator->target->types.items[facts->first[mode]];
    if (!literal_fits(elaborator->target, node->term->literal, facts->first[mode]))
      fail_literal_range(elaborator->solver, node, type);
    if (type->bits > 64 && !type->is_vector && node->term->literal < 0)
      check_wide_literal(elaborator, node, type);
  }
}
