// --dump for a person: each pattern as an indented tree, with the sum that gives its complexity.
#include "emit/patterns/entries.h"
#include "emit/patterns/labels.h"
#include "patterns/check/check.h"
#include "patterns/rules/costs.h"

enum { LABEL_WIDTH = 12, TREE_WIDTH = 34, TYPES_WIDTH = 10 };

typedef enum Style { PLAIN, TITLE, FAINT, TYPE, TEST } Style;

typedef struct Page {
  const PatternSet *set;
  Buffer *out;
  bool in_colour;
  Buffer cell;
  Origins origins;
  Rivals rivals;
  const Entry *entry;
} Page;

// A node, and the way to it from its root.
typedef struct Path {
  const Tree *tree;
  const struct Path *parent;
  uint32_t position;
  bool is_source;
} Path;

// Writes the cell out and empties it, with spaces up to the width.
static void put_cell(Page *page, Style style, size_t width) {
  static const char *const codes[] = {
      [TITLE] = "\033[1m", [FAINT] = "\033[2m", [TYPE] = "\033[36m", [TEST] = "\033[33m"};
  const size_t length = page->cell.length;
  const bool is_painted = page->in_colour && style != PLAIN && length;
  if (is_painted)
    buffer_text(page->out, codes[style]);
  buffer_write(page->out, buffer_string(&page->cell), length);
  if (is_painted)
    buffer_text(page->out, "\033[0m");
  if (width)
    buffer_repeat(page->out, ' ', length < width ? width - length : 1);
  page->cell.length = 0;
}

static void start_line(Page *page, const char *label) {
  buffer_text(page->out, "  ");
  buffer_text(&page->cell, label);
  put_cell(page, FAINT, LABEL_WIDTH);
}

static void write_heading(Page *page, const Pattern *pattern) {
  const Records *const records = page->set->target->records;
  buffer_text(&page->cell, record_name(records, pattern->record));
  put_cell(page, TITLE, 0);
  if (pattern->alternative)
    buffer_format(page->out, ", alternative %u", pattern->alternative + 1U);
  buffer_text(page->out, "  ");
  write_location(page->set->target->records, record_location(pattern->record), page->out);
  buffer_char(page->out, '\n');
  page->origins.count = 0;
  record_origins(records, pattern->record, &page->origins);
  VEC_EACH (origin, &page->origins)
    if (origin->kind != ORIGIN_DEF) {
      start_line(page, "through");
      write_origin(records, origin, page->out);
      buffer_char(page->out, '\n');
    }
}

static void write_types(const Target *target, const Tree *tree, Buffer *out) {
  for (uint32_t i = 0; i < tree->type_count; i++) {
    buffer_text(out, i ? ", " : "");
    buffer_text(out, target->types.items[tree->types[i]].name);
  }
}

// The same node in another of the entry's modes.
static const Tree *in_mode(const Page *page, const Path *path, uint32_t mode) {
  const Pattern *const pattern = page->entry->items[mode];
  if (path->parent)
    return in_mode(page, path->parent, mode)->children[path->position];
  return path->is_source ? pattern->source : pattern->result;
}

static void write_types_by_mode(Page *page, const Path *path) {
  write_types(page->set->target, path->tree, &page->cell);
  for (uint32_t i = 1; i < page->entry->mode_count; i++)
    if (in_mode(page, path, i)->types != path->tree->types) {
      buffer_text(&page->cell, " (");
      write_types(page->set->target, in_mode(page, path, i), &page->cell);
      buffer_text(&page->cell, " in ");
      buffer_text(&page->cell, page->entry->items[i]->requirements->mode->name);
      buffer_char(&page->cell, ')');
    }
}

static void write_tests(Page *page, const Tree *tree) {
  VEC_EACH (call, &tree->annotations->calls) {
    buffer_text(&page->cell, call == tree->annotations->calls.items ? "if " : ", ");
    buffer_text(&page->cell, call->predicate->name);
  }
  put_cell(page, TEST, 0);
}

static void write_tree(Page *page, const char *label, const Path *path, size_t depth) {
  const Tree *const tree = path->tree;
  const bool has_tests = path->is_source && tree->annotations->calls.count;
  start_line(page, label);
  buffer_repeat(&page->cell, ' ', 2 * depth);
  write_label(page->set, tree_intrinsic(tree) ? tree->children[0] : tree, &page->cell);
  put_cell(page, PLAIN, tree->type_count || has_tests ? TREE_WIDTH : 0);
  write_types_by_mode(page, path);
  put_cell(page, TYPE, has_tests ? TYPES_WIDTH : 0);
  if (has_tests)
    write_tests(page, tree);
  buffer_char(page->out, '\n');
  for (uint32_t i = tree_intrinsic(tree) != NULL; i < tree->child_count; i++)
    write_tree(page, "", &(Path){tree->children[i], path, i, path->is_source}, depth + 1);
}

static void write_modes(Page *page) {
  start_line(page, "modes");
  for (uint32_t i = 0; i < page->entry->mode_count; i++) {
    const Requirements *const requirements = page->entry->items[i]->requirements;
    buffer_text(page->out, i ? "; " : "");
    buffer_text(page->out, requirements->mode ? requirements->mode->name : "the default");
    VEC_EACH (mode, &requirements->excluded) {
      buffer_text(page->out, ", not ");
      buffer_text(page->out, (*mode)->name);
    }
  }
  buffer_char(page->out, '\n');
}

static void write_requirements(Page *page, const Requirements *requirements) {
  VEC_EACH (feature, &requirements->features) {
    start_line(page, feature == requirements->features.items ? "requires" : "");
    buffer_text(&page->cell, (*feature)->name);
    put_cell(page, TEST, TREE_WIDTH);
    const Requirements alone = {.features = {feature, 1}};
    requirements_print(page->set, &alone, page->out);
    buffer_char(page->out, '\n');
  }
  if (requirements->mode || requirements->excluded.count)
    write_modes(page);
}

// The cell holds what the term is for.
static void put_term(Page *page, int64_t weight, bool *is_first) {
  if (weight) {
    buffer_text(page->out, *is_first ? " = " : weight < 0 ? " - " : " + ");
    buffer_int(page->out, weight < 0 && !*is_first ? -weight : weight);
    buffer_text(page->out, " (");
    put_cell(page, PLAIN, 0);
    buffer_char(page->out, ')');
    *is_first = false;
  }
  page->cell.length = 0;
}

static void write_sum(Page *page, const Tree *tree, bool is_root, bool *is_first) {
  const Weight weight = tree_weight(page->set->target, tree, is_root);
  const bool is_literal = tree->term->kind == TERM_LITERAL;
  buffer_text(&page->cell, is_literal ? "constant " : tree->term->name);
  if (is_literal)
    buffer_int(&page->cell, tree->term->literal);
  const int32_t own_test = tree->annotations->calls.count ? 0 : weight.predicate;
  put_term(page, (int64_t)weight.node + weight.constant + own_test, is_first);
  buffer_text(&page->cell, "its Complexity");
  put_term(page, weight.complex, is_first);
  if (tree->annotations->calls.count) {
    buffer_text(&page->cell, "if ");
    buffer_text(&page->cell, VEC_LAST(&tree->annotations->calls).predicate->name);
    put_term(page, weight.predicate, is_first);
  }
  for (uint32_t i = 0; weight.counts_children && i < tree->child_count; i++)
    write_sum(page, tree->children[i], false, is_first);
}

static void write_complexity(Page *page, const Pattern *pattern) {
  bool is_first = true;
  start_line(page, "complexity");
  buffer_int(page->out, pattern->complexity);
  write_sum(page, pattern->source, !pattern_goal(pattern), &is_first);
  buffer_text(&page->cell, "AddedComplexity");
  put_term(page, pattern->added_complexity, &is_first);
  buffer_text(page->out, has_nonterminal(pattern->source) ? ", plus that of its rules\n" : "\n");
}

static void write_cover_cost(Page *page, const Pattern *pattern) {
  if (page->set->cover != COVER_CHEAPEST)
    return;
  start_line(page, "Cost");
  if (is_last_resort(pattern))
    buffer_text(page->out, "more than any cover without an expansion of last resort\n");
  else if (pattern->expansion)
    buffer_format(page->out, "an estimated %u, plus that of putting its operands in registers\n",
                  cover_cost(page->set, pattern));
  else
    buffer_format(page->out, "%u, plus that of %s; the cheapest wins, whatever its rank\n",
                  cover_cost(page->set, pattern),
                  has_nonterminal(pattern->source) ? "its rules and inputs" : "its inputs");
}

// One line can make many definitions, so the line alone does not tell them apart.
static void write_origins(Page *page, const Record *record) {
  const Records *const records = page->set->target->records;
  page->origins.count = 0;
  record_origins(records, record, &page->origins);
  VEC_EACH (origin, &page->origins)
    if (origin->kind != ORIGIN_DEF) {
      buffer_text(page->out, ", through ");
      write_origin(records, origin, page->out);
    }
}

static void write_rival(Page *page, const char *label, const Pattern *rival,
                        const Pattern *opposite, const char *reason) {
  const Location location = record_location(rival->record);
  start_line(page, label);
  write_title(page->set, rival, page->out);
  buffer_text(page->out, ", ");
  write_location(page->set->target->records, location, page->out);
  if (location == record_location(page->entry->items[0]->record) ||
      (opposite && location == record_location(opposite->record))) {
    write_origins(page, rival->record);
    buffer_format(page->out, ", rank %u", rank_of(page->set, rival));
  }
  buffer_text(page->out, ": ");
  buffer_text(page->out, reason);
  buffer_char(page->out, '\n');
}

static void write_rank(Page *page, const Pattern *pattern) {
  Buffer *const out = page->out;
  start_line(page, "rank");
  buffer_int(out, rank_of(page->set, pattern));
  buffer_text(out, " of ");
  buffer_int(out, page->set->patterns.count);
  if (pattern->expansion) {
    buffer_format(out, "; after all patterns, as an expansion (%s)\n", expansion_text(pattern));
    return;
  }
  buffer_text(out, "; ties go by cost ");
  buffer_int(out, pattern->cost);
  buffer_text(out, ", CodeSize ");
  buffer_int(out, pattern->code_size);
  buffer_text(out, ", then order\n");
  const Pattern *const better = page->rivals.better[pattern - page->set->patterns.items];
  const Pattern *const worse = page->rivals.worse[pattern - page->set->patterns.items];
  if (better)
    write_rival(page, "loses to", better, worse, tie_break(better, pattern));
  if (worse)
    write_rival(page, "wins over", worse, better, tie_break(pattern, worse));
}

static void write_variants(Page *page) {
  const Entry *const entry = page->entry;
  const char *label = "variants";
  for (uint32_t i = entry->mode_count; i < entry->count; i++) {
    if (entry->items[i]->requirements != entry->items[0]->requirements)
      continue;
    start_line(page, label);
    tree_print_plain(page->set, entry->items[i]->source, page->out);
    buffer_text(&page->cell, "  rank ");
    buffer_int(&page->cell, rank_of(page->set, entry->items[i]));
    put_cell(page, FAINT, 0);
    buffer_char(page->out, '\n');
    label = "";
  }
}

static void find_all_rivals(Page *page, Entries entries) {
  bool *const is_shown = memory_zeroed(page->set->patterns.count, sizeof *is_shown);
  VEC_EACH (entry, &entries)
    is_shown[entry->items[0] - page->set->patterns.items] = true;
  page->rivals = find_rivals(page->set, is_shown);
  free(is_shown);
}

static const char *result_label(const Pattern *pattern) {
  if (pattern->expansion)
    return "expands to";
  return pattern->result->term->kind == TERM_GOAL ? "gives" : "builds";
}

void write_text(const PatternSet *set, Entries entries, bool in_colour, Buffer *out) {
  Page page = {.set = set, .out = out, .in_colour = in_colour};
  find_all_rivals(&page, entries);
  VEC_EACH (entry, &entries) {
    const Pattern *const pattern = entry->items[0];
    page.entry = entry;
    buffer_text(out, entry == entries.items ? "" : "\n");
    write_heading(&page, pattern);
    write_tree(&page, "matches", &(Path){.tree = pattern->source, .is_source = true}, 0);
    write_tree(&page, result_label(pattern), &(Path){.tree = pattern->result}, 0);
    write_requirements(&page, pattern->requirements);
    write_cover_cost(&page, pattern);
    write_complexity(&page, pattern);
    write_rank(&page, pattern);
    write_variants(&page);
  }
  buffer_free(&page.cell);
  VEC_FREE(&page.origins);
  free(page.rivals.better);
  free(page.rivals.worse);
}
