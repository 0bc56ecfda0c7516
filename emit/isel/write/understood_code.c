// Writes a hook for each piece of C++ that is understood, and lists the others for the host.
#include "emit/isel/write/writer.h"
#include "emit/target/formulas.h"

static void write_result(FormulaWriter *formulas, const Hook *hook, const Meaning *meaning) {
  CWriter *const c = formulas->c;
  if (hook->kind == HOOK_PREDICATE) {
    write_formula(formulas, meaning->value);
  } else if (!meaning->value) {
    c_text(c, "df_give_leaf(call)");
  } else {
    c_text(c, "df_give_number(call, ");
    write_formula(formulas, meaning->value);
    c_text(c, ",");
    c_space(c);
    write_formula(formulas, meaning->type);
    c_text(c, ")");
  }
}

static void write_exit(CWriter *c, const char *result) {
  c_open(c, ")");
  c_line(c, "return %s;", result);
  c_close(c);
}

static void write_hook(const SelectorWriter *writer, CWriter *c, const Hook *hook,
                       const char *word) {
  const Meaning *const meaning = hook_meaning(writer->matcher, hook);
  const Formula *const parts[] = {meaning->is_defined, meaning->value, meaning->type};
  const bool is_test = hook->kind == HOOK_PREDICATE;
  FormulaWriter formulas = {c, &writer->constants};
  c_comment(c, "%s", symbol_text(writer->target->symbols, hook->code));
  c_open(c, "static bool df_hook_%s(const DagfoldCall *call)", word);
  if (assumes_constant(meaning)) {
    c_text(c, "if (!df_is_on_constant(call)");
    write_exit(c, is_test ? "true" : "false");
  } else if (is_test && !(meaning->is_defined->inputs | meaning->value->inputs)) {
    c_line(c, "(void)call;");
  }
  declare_shared_parts(&formulas, parts, COUNT_OF(parts));
  if (!formula_is(meaning->is_defined, true)) {
    c_text(c, "if (");
    write_negation(&formulas, meaning->is_defined);
    write_exit(c, is_test ? "df_undecided(call)" : "false");
  }
  c_text(c, "return ");
  write_result(&formulas, hook, meaning);
  c_line(c, ";");
  c_close(c);
  formula_writer_free(&formulas);
}

void write_understood_code(const SelectorWriter *writer, CWriter *c) {
  const Matcher *const matcher = writer->matcher;
  if (count_hooks_to_supply(matcher) == matcher->hooks.count)
    return;
  c_line(c, "DF_BEGIN_ENGINE");
  c_copy_runtime(c, "arithmetic.h");
  c_copy_runtime(c, "code.h");
  for (uint32_t i = 0; i < matcher->hooks.count; i++)
    if (!hook_obstacle(matcher, &matcher->hooks.items[i]))
      write_hook(writer, c, &matcher->hooks.items[i],
                 c_enum_word(names_of(writer, DAGFOLD_HOOKS), i + 1));
  c_line(c, "DF_END_OPTIONS");
}

void list_hooks_to_supply(const SelectorWriter *writer, CWriter *c) {
  const Matcher *const matcher = writer->matcher;
  const CEnum *const names = names_of(writer, DAGFOLD_HOOKS);
  const uint32_t count = count_hooks_to_supply(matcher);
  Buffer place = {0};
  c_comment(c, "Hooks to supply, if your programs reach them: %u. The selector has the other %u.",
            count, matcher->hooks.count - count);
  for (uint32_t i = 0; i < matcher->hooks.count; i++) {
    const Hook *const hook = &matcher->hooks.items[i];
    const char *const obstacle = hook_obstacle(matcher, hook);
    if (!obstacle)
      continue;
    const Location literal =
        hook->code ? records_first_text(writer->target->records, hook->code) : 0;
    place.length = 0;
    location_print(&matcher->session->sources, literal ? literal : record_location(hook->record),
                   FILE_NAME_ONLY, &place);
    c_comment(c, "- %s%s, %s: %s", names->prefix, c_enum_word(names, i + 1), buffer_string(&place),
              obstacle);
  }
  c_blank_line(c);
  buffer_free(&place);
}
