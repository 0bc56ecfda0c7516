// Draws the decision graph under one opcode or nonterminal for Graphviz.
#include "emit/isel/compile/decisions/clauses.h"
#include "emit/isel/isel.h"
#include "emit/patterns/dot_label.h"
#include "patterns/rules/costs.h"
#include "support/source/diagnostics.h"
#include "support/text/spelling.h"

typedef struct Drawing {
  const Matcher *matcher;
  Buffer *out;
  Buffer label;
  IntMap drawn; // the decision nodes
} Drawing;

static void write_label(Drawing *drawing) {
  write_dot_label(&drawing->label, DOT_FLUSH_LEFT, drawing->out);
}

static void describe_test(Drawing *drawing, Test test) {
  Path path = test_path(test);
  buffer_format(&drawing->label, "%s of %s", test_noun(test), path ? "operand " : "the root");
  for (; path; path >>= 4) {
    if ((path & 15) < DF_OTHER_SIDE)
      buffer_int(&drawing->label, (path & 15) - 1);
    else
      buffer_text(&drawing->label, (path & 15) == DF_OTHER_SIDE ? "(variable)" : "(constant)");
    buffer_text(&drawing->label, path > 15 ? "." : "");
  }
}

static void describe_key(Drawing *drawing, const uint32_t *clause, uint32_t key) {
  static const unsigned names[] = {[DF_ON_OPCODE] = DAGFOLD_OPCODES,
                                   [DF_ON_TYPE] = DAGFOLD_TYPES,
                                   [DF_ON_INTRINSIC] = DAGFOLD_INTRINSICS};
  const unsigned kind = *clause & DF_CLAUSE_KIND;
  static const char *const extensions[] = {"none", "any", "sign", "zero"};
  if (kind >= DF_ON_EXTENSION)
    buffer_text(&drawing->label, kind == DF_ON_EXTENSION ? extensions[key] : key ? "yes" : "no");
  else if (kind != DF_ON_CONSTANT)
    buffer_text(&drawing->label, number_name(&drawing->matcher->numbering, names[kind], key));
  else if (key == DF_EITHER_KEY && last_step(clause[1]) == DF_CONSTANT_SIDE)
    buffer_text(&drawing->label, "two constants");
  else
    buffer_int(&drawing->label, (int16_t)key);
}

static void describe_rows(Drawing *drawing, uint32_t count, uint32_t route) {
  const Matcher *const matcher = drawing->matcher;
  for (uint32_t i = 0; i < count; i++) {
    const Pattern *const pattern = route_pattern(matcher, route + i);
    const Term *const result = pattern->result->term;
    buffer_format(&drawing->label, "%s  ",
                  result->kind == TERM_INSTRUCTION || pattern_goal(pattern) ? result->name
                  : pattern->expansion                                      ? "expand"
                                                                            : "-");
    tree_print_plain(matcher->set, pattern->source, &drawing->label);
    VEC_EACH (feature, &pattern->requirements->features)
      buffer_format(&drawing->label, " [%s]", (*feature)->name);
    if (pattern->requirements->mode)
      buffer_format(&drawing->label, " [%s]", pattern->requirements->mode->name);
    if (matcher->set->cover == COVER_CHEAPEST && !pattern->expansion)
      buffer_format(&drawing->label, "  Cost %u", cover_cost(matcher->set, pattern));
    buffer_char(&drawing->label, '\n');
  }
}

static uint32_t draw_decision(Drawing *drawing, uint32_t decision, uint32_t route);

// A clause goes by its offset.
static uint32_t name_of(const Drawing *drawing, const uint32_t *clause) {
  return (uint32_t)(clause - drawing->matcher->graph.items);
}

static void draw_label(Drawing *drawing, const uint32_t *clause, const char *style) {
  buffer_format(drawing->out, "  n%u [%s", name_of(drawing, clause), style);
  write_label(drawing);
  buffer_text(drawing->out, "];\n");
}

// These two return the clause that follows, and move the route on to it.
static const uint32_t *draw_switch(Drawing *drawing, const uint32_t *clause, uint32_t *route) {
  describe_test(drawing, clause_test(clause));
  draw_label(drawing, clause, "style=\"rounded,filled\", ");
  for (uint32_t i = 0; i < df_clause_count(*clause); i++, ++*route) {
    const uint32_t *const slot = clause_slot(clause, i);
    if (!slot[1])
      continue;
    const uint32_t first = draw_decision(drawing, slot[1], drawing->matcher->routes.items[*route]);
    buffer_format(drawing->out, "  n%u -> n%u [", name_of(drawing, clause), first);
    describe_key(drawing, clause, slot[0]);
    write_label(drawing);
    buffer_text(drawing->out, "];\n");
  }
  return next_clause(clause);
}

// All the rows up to the next switch are one box.
static const uint32_t *draw_rows(Drawing *drawing, const uint32_t *first, uint32_t *route) {
  const uint32_t *clause = first;
  for (; clause && !df_is_switch(*clause); clause = next_clause(clause)) {
    describe_rows(drawing, df_clause_count(*clause), *route);
    *route += df_clause_count(*clause);
  }
  draw_label(drawing, first, "");
  return clause;
}

// Returns the name of its first clause.
static uint32_t draw_decision(Drawing *drawing, uint32_t decision, uint32_t route) {
  const uint32_t *const first = first_clause(drawing->matcher, decision);
  if (int_map_get(&drawing->drawn, decision))
    return name_of(drawing, first);
  int_map_put(&drawing->drawn, decision, 1);
  for (const uint32_t *clause = first, *next; clause; clause = next) {
    next = (df_is_switch(*clause) ? draw_switch : draw_rows)(drawing, clause, &route);
    if (next)
      buffer_format(drawing->out, "  n%u -> n%u [style=dashed, label=\"else\"];\n",
                    name_of(drawing, clause), name_of(drawing, next));
  }
  return name_of(drawing, first);
}

static void report_no_patterns(const Matcher *matcher, const char *name) {
  SpellChecker checker = spell_checker_for(name);
  VEC_EACH (known, &matcher->numbering.kinds[DAGFOLD_OPCODES].names)
    if (matcher->roots.items[known->number])
      spell_checker_consider(&checker, known->text);
  VEC_EACH (known, &matcher->set->vocabulary->nonterminals)
    if (matcher->roots.items[goal_number(matcher, *known)])
      spell_checker_consider(&checker, (*known)->complex->name);
  report_error(matcher->session, NO_LOCATION, "no pattern has the node '%s' at its root%s", name,
               spell_checker_hint(&checker, &matcher->session->arena));
}

static uint32_t goal_named(const Matcher *matcher, const char *name) {
  VEC_EACH (each, &matcher->set->vocabulary->nonterminals)
    if (strcmp((*each)->complex->name, name) == 0)
      return goal_number(matcher, *each);
  return number_named(&matcher->numbering, DAGFOLD_OPCODES, name);
}

static void draw_opcode(const Matcher *matcher, const char *name, Buffer *out) {
  const uint32_t opcode = goal_named(matcher, name);
  if (!matcher->roots.items[opcode]) {
    report_no_patterns(matcher, name);
    return;
  }
  Drawing drawing = {.matcher = matcher, .out = out};
  buffer_text(out, "digraph decisions {\n  rankdir=LR;\n"
                   "  node [shape=box, fontname=monospace, fillcolor=lightblue];\n"
                   "  edge [fontname=monospace];\n  root [shape=plain, ");
  buffer_text(&drawing.label, name);
  write_label(&drawing);
  buffer_text(out, "];\n");
  const uint32_t first =
      draw_decision(&drawing, matcher->roots.items[opcode], matcher->routes.items[opcode]);
  buffer_format(out, "  root -> n%u;\n}\n", first);
  buffer_free(&drawing.label);
  int_map_free(&drawing.drawn);
}

void draw_decisions(PatternSet *set, const char *name, Buffer *out) {
  Matcher *const matcher = matcher_build(set);
  if (matcher)
    draw_opcode(matcher, name, out);
  matcher_destroy(matcher);
}
