#include "records/values/errors/missing.h"

#include "records/values/errors/failure.h"
#include "records/values/operation.h"
#include "support/text/glob.h"

enum { MAX_GLOB = 1000 }; // bytes; the rest of a longer name can be anything

void poison_names(Records *records, NameKind kind, Symbol glob) {
  Buffer escaped = {0};
  for (const char *letter = store_text(records, glob); *letter; letter++) {
    if (strchr("\\?[", *letter))
      buffer_char(&escaped, '\\');
    buffer_char(&escaped, *letter);
  }
  int_map_put(&records->poisoned_names,
              key_pair(kind, symbol_of(records->symbols, buffer_string(&escaped))), true);
  buffer_free(&escaped);
}

static Init bound_value(Symbol name, const VarBinding *bindings, uint32_t count) {
  while (count-- > 0)
    if (bindings[count].name == name)
      return bindings[count].value;
  return NO_INIT;
}

static void write_glob(const Records *records, Init name, const VarBinding *bindings,
                       uint32_t count, Buffer *out) {
  const InitNode *const join = node_as(records, name, INIT_OPERATION + OP_STRCONCAT);
  const Symbol variable = init_variable(records, name);
  if (variable)
    name = bound_value(variable, bindings, count);
  if (join && out->length < MAX_GLOB) {
    write_glob(records, join->words[0], bindings, count, out);
    write_glob(records, join->words[1], bindings, count, out);
  } else {
    const Symbol text = name_text(records, name);
    buffer_text(out, text ? store_text(records, text) : WILDCARD);
  }
}

void poison_def(Records *records, Init name, const VarBinding *bindings, uint32_t count) {
  Buffer glob = {0};
  write_glob(records, name, bindings, count, &glob);
  poison_names(records, NAME_OF_DEF, symbol_of(records->symbols, buffer_string(&glob)));
  buffer_free(&glob);
}

void fail_if_poisoned(Records *records, NameKind kind, Symbol name) {
  const IntMap *const poisoned = &records->poisoned_names;
  spend(records, poisoned->count);
  for (uint32_t i = 0; poisoned->slots && i <= poisoned->mask; i++)
    if (poisoned->slots[i].value && poisoned->slots[i].high == kind &&
        glob_matches(store_text(records, poisoned->slots[i].low), store_text(records, name)))
      fail_quietly(records);
}

void consider_defs(const Records *records, SpellChecker *checker) {
  VEC_EACH (def, &records->defs) {
    if (is_string((*def)->name) && !record_is_anonymous(*def))
      spell_checker_consider(checker, record_name(records, *def));
  }
}

void consider_fields(const Records *records, const Record *record, SpellChecker *checker) {
  for (uint32_t slot = 0; slot < record_field_count(record); slot++)
    spell_checker_consider(checker, store_text(records, record_field_at(record, slot).name));
}

const char *hint_of(const Records *records, const SpellChecker *checker) {
  return spell_checker_hint(checker, &records->session->arena);
}

const char *records_class_hint(const Records *records, const char *name) {
  SpellChecker checker = spell_checker_for(name);
  VEC_EACH (class, &records->classes) {
    spell_checker_consider(&checker, record_name(records, *class));
  }
  return hint_of(records, &checker);
}

const char *records_def_hint(const Records *records, const char *name) {
  SpellChecker checker = spell_checker_for(name);
  consider_defs(records, &checker);
  return hint_of(records, &checker);
}
