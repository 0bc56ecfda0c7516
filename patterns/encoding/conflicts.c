#include "patterns/encoding/conflicts.h"

#include "support/source/diagnostics.h"

typedef struct ConflictSearch {
  const Encodings *encodings;
  Arena *arena;
  bool *is_second; // by an instruction's index
  EncodingConflicts found;
} ConflictSearch;

static int compare_fixed_bits(const EncodedForm *a, const EncodedForm *b) {
  int order = memcmp(a->pattern.mask, b->pattern.mask, sizeof a->pattern.mask);
  for (unsigned i = 0; !order && i < ENCODING_WORDS; i++) {
    const uint64_t left = a->pattern.bits[i] & a->pattern.mask[i],
                   right = b->pattern.bits[i] & b->pattern.mask[i];
    order = (left > right) - (left < right);
  }
  return order;
}

static void add_conflict(void *context, DecodedForm first, DecodedForm second) {
  ConflictSearch *const search = context;
  const Instruction *const kept = first.encoding->instruction;
  const Instruction *const lost = second.encoding->instruction;
  if (search->is_second[lost->index])
    return;
  search->is_second[lost->index] = true;
  const char *const message =
      compare_fixed_bits(first.form, second.form)
          ? arena_format(search->arena,
                         "llvm-tblgen's decoder finds no run of bits that tells %s from %s",
                         lost->name, kept->name)
          : arena_format(search->arena,
                         "%s has the same encoding as %s; change its bits, or set its "
                         "DecoderNamespace or isCodeGenOnly",
                         lost->name, kept->name);
  VEC_PUSH(&search->found, (EncodingConflict){kept, lost, message});
}

// On the prelude, the decoder passes on to the next form if one refuses a word.

static bool has_predicate(const Encoding *encoding, uint32_t index) {
  VEC_EACH (each, &encoding->predicates)
    if (*each == index)
      return true;
  return false;
}

static bool has_predicates_of(const Encoding *encoding, const Encoding *other) {
  VEC_EACH (each, &other->predicates)
    if (!has_predicate(encoding, *each))
      return false;
  return true;
}

static bool has_exclusion(const EncodedForm *form, const BitPattern *exclusion) {
  VEC_EACH (each, &form->exclusions)
    if (!memcmp(each, exclusion, sizeof *each))
      return true;
  return false;
}

// C can only refuse through `call`.
static bool method_may_refuse(const Target *target, Method method) {
  return method.name && (!method.code || strstr(symbol_text(target->symbols, method.code), "call"));
}

static bool is_same_method(Method a, Method b) {
  return a.name && b.name ? !strcmp(a.name, b.name) : a.name == b.name;
}

static bool takes_bits(const OperandField *field, uint64_t bits) {
  if (field->kind == FIELD_OF_REGISTER)
    return register_in_field(field->class->register_class, field->mask, bits);
  return field->kind != FIELD_OF_LIST || bits < field->values.count;
}

// The one that reads the same bits in the same way, or null.
static const OperandField *find_counterpart(const EncodedForm *form, const OperandField *field) {
  VEC_EACH (other, &form->fields)
    if (other->slices.count == field->slices.count && other->mask == field->mask &&
        other->fixed == field->fixed &&
        (!field->slices.count || !memcmp(other->slices.items, field->slices.items,
                                         field->slices.count * sizeof(FieldSlice))))
      return other;
  return NULL;
}

// Whether the field may refuse a word that the other form takes.
static bool may_leave_to(const Target *target, const OperandField *field, const EncodedForm *form) {
  enum { WIDEST_SEARCH = 16 };
  const OperandField *const other = find_counterpart(form, field);
  if (field->decoder.name)
    return method_may_refuse(target, field->decoder) &&
           !(other && is_same_method(field->decoder, other->decoder));
  if (field->kind != FIELD_OF_REGISTER && field->kind != FIELD_OF_LIST)
    return field->kind == FIELD_OF_EQUAL;
  if (other && other->class == field->class)
    return false;
  const uint64_t free_bits = field->mask & ~field->fixed_mask;
  if (__builtin_popcountll(free_bits) > WIDEST_SEARCH)
    return true;
  for (uint64_t bits = free_bits;; bits = (bits - 1) & free_bits) {
    if (!takes_bits(field, bits | field->fixed) &&
        (!other || other->decoder.name || takes_bits(other, bits | field->fixed)))
      return true;
    if (!bits)
      return false;
  }
}

// The two have the same fixed bits, which llvm-tblgen never allows.
static bool hides(const Target *target, DecodedForm first, DecodedForm second) {
  if (!target->dialect->has_c_code)
    return true;
  if (first.encoding == second.encoding || !has_predicates_of(second.encoding, first.encoding) ||
      method_may_refuse(target, first.encoding->decoder))
    return false;
  VEC_EACH (exclusion, &first.form->exclusions)
    if (!has_exclusion(second.form, exclusion))
      return false;
  VEC_EACH (field, &first.form->fields)
    if (!first.encoding->decoder.name && may_leave_to(target, field, second.form))
      return false;
  return true;
}

static void find_hidden_forms(ConflictSearch *search, const DecodedForm *forms, uint32_t count) {
  for (uint32_t start = 0, second = 1; second < count; second++) {
    start = compare_fixed_bits(forms[start].form, forms[second].form) ? second : start;
    uint32_t first = start;
    while (first < second && !hides(search->encodings->target, forms[first], forms[second]))
      first++;
    if (first < second)
      add_conflict(search, forms[first], forms[second]);
  }
}

// The whole

// Each namespace has a decoder for each size.
static int compare_decoders(const DecodedForm *a, const DecodedForm *b) {
  return a->form->size != b->form->size ? (a->form->size < b->form->size ? -1 : 1)
                                        : strcmp(a->encoding->space, b->encoding->space);
}

static int compare_forms(const void *left, const void *right) {
  const DecodedForm *const a = left, *const b = right;
  int order = compare_decoders(a, b);
  order = order ? order : compare_fixed_bits(a->form, b->form);
  return order ? order : (a->encoding > b->encoding) - (a->encoding < b->encoding);
}

static EncodingConflicts search_decoders(const Encodings *encodings, bool as_llvm, Arena *arena) {
  const Target *const target = encodings->target;
  ConflictSearch search = {encodings, arena, ARENA_ARRAY(arena, bool, target->instructions.count)};
  VEC(DecodedForm) forms = {0};
  for (uint32_t i = 0; i < target->instructions.count; i++)
    VEC_EACH (form, &encodings->all[i].forms)
      if (encodings->all[i].is_decoded)
        VEC_PUSH(&forms, (DecodedForm){&encodings->all[i], form});
  if (forms.count)
    qsort(forms.items, forms.count, sizeof *forms.items, compare_forms);
  for (uint32_t first = 0, end = 0; first < forms.count; first = end) {
    while (end < forms.count && !compare_decoders(&forms.items[first], &forms.items[end]))
      end++;
    if (as_llvm)
      find_inseparable_forms(forms.items + first, end - first, add_conflict, &search);
    else
      find_hidden_forms(&search, forms.items + first, end - first);
  }
  VEC_FREE(&forms);
  return search.found;
}

EncodingConflicts find_conflicts(const Encodings *encodings, Arena *arena) {
  return search_decoders(encodings, !encodings->target->dialect->has_c_code, arena);
}

void report_conflicts(const Encodings *encodings) {
  const Records *const records = encodings->target->records;
  Session *const session = records_session(records);
  EncodingConflicts conflicts = search_decoders(encodings, false, &session->arena);
  VEC_EACH (conflict, &conflicts) {
    report_error(session, record_location(conflict->second->record), "%s", conflict->message);
    record_note_origins(records, conflict->second->record);
    report_note(session, record_location(conflict->first->record), "%s is defined here",
                conflict->first->name);
  }
  VEC_FREE(&conflicts);
}
