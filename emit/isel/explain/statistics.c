// Counts what a target has, and what its tables take.
#include "emit/isel/isel.h"
#include "emit/isel/write/specialise.h"

static void write_figure(Buffer *out, const char *what, size_t figure) {
  buffer_format(out, "  %-24s%10zu\n", what, figure);
}

static void write_target(const Matcher *matcher, Buffer *out) {
  const Target *const target = matcher->set->target;
  uint32_t variants = 0, rules = 0;
  VEC_EACH (pattern, &matcher->set->patterns) {
    variants += pattern->variant != 0;
    rules += pattern_goal(pattern) != NULL;
  }
  buffer_text(out, "target\n");
  write_figure(out, "records", records_defs(target->records).count);
  write_figure(out, "instructions", target->instructions.count - count_left_out(target));
  write_figure(out, "registers", target->registers.count);
  write_figure(out, "register classes", target->register_classes.count);
  write_figure(out, "features", matcher->numbering.kinds[DAGFOLD_FEATURES].code.count);
  write_figure(out, target->dialect->has_c_code ? "pieces of code" : "hooks", matcher->hooks.count);
  write_figure(out, "hooks to supply", count_hooks_to_supply(matcher));
  write_figure(out, "patterns", matcher->set->patterns.count);
  write_figure(out, "  of which variants", variants);
  if (rules) {
    write_figure(out, "  of which rules", rules);
    write_figure(out, "nonterminals", matcher->set->vocabulary->nonterminals.count);
  }
}

// The padding between choices is zeros.
static void write_graph(const Matcher *matcher, Buffer *out) {
  uint32_t roots = 0, switches = 0, rows = 0;
  for (uint32_t opcode = 0; opcode < opcode_limit_of(matcher); opcode++)
    roots += matcher->roots.items[opcode] != 0;
  for (uint32_t at = 0; at < matcher->graph.count;) {
    const uint32_t head = matcher->graph.items[at];
    switches += df_is_switch(head);
    rows += df_is_switch(head) ? 0 : df_clause_count(head);
    at += head ? df_clause_size(head) : 1;
  }
  buffer_text(out, "decision graph\n");
  write_figure(out, "opcodes with patterns", roots);
  write_figure(out, "switches", switches);
  write_figure(out, "rows", rows);
  write_figure(out, "actions", matcher->actions.words.count / DF_ACTION_SIZE - 1);
}

static void write_code(const Specialisation *plan, Buffer *out) {
  buffer_text(out, "also specialised as C\n");
  write_figure(out, "decision nodes", plan->chosen[PART_DECISION].count);
  write_figure(out, "match programs", plan->chosen[PART_MATCH].count);
  write_figure(out, "emit programs", plan->chosen[PART_EMIT].count);
  write_figure(out, "bytes, by estimate", plan->size);
  write_figure(out, "budget", plan->budget);
}

static void write_sizes(const Matcher *matcher, Buffer *out) {
  NamedTable tables[TABLE_COUNT];
  matcher_tables(matcher, tables);
  const size_t word = matcher_word_size(matcher);
  buffer_text(out, "tables, in bytes\n");
  for (unsigned i = 0; i < TABLE_COUNT; i++)
    write_figure(out, tables[i].name, tables[i].words->count * word);
  write_figure(out, "numbers", matcher->numbers.count * sizeof(int64_t));
  write_figure(out, "total", matcher_size(matcher));
}

void report_statistics(PatternSet *set, const CodeOptions *options, Buffer *out) {
  Matcher *const matcher = matcher_build(set);
  Specialisation plan;
  if (matcher && plan_specialisation(matcher, options, &plan)) {
    write_target(matcher, out);
    write_graph(matcher, out);
    write_code(&plan, out);
    write_sizes(matcher, out);
    specialisation_free(&plan);
  }
  matcher_destroy(matcher);
}
