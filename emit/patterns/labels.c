// Puts patterns and their places into words.
#include "emit/patterns/labels.h"

void write_label(const PatternSet *set, const Tree *tree, Buffer *out) {
  const bool is_bare_name = tree->name && !tree->term->record;
  if (tree->term->kind == TERM_LITERAL)
    buffer_int(out, tree->term->literal);
  else if (!is_bare_name)
    buffer_text(out, tree->term->name);
  if (tree->name) {
    buffer_text(out, is_bare_name ? "$" : ":$");
    buffer_text(out, symbol_text(set->target->symbols, tree->name));
  }
}

void write_location(const Records *records, Location location, Buffer *out) {
  location_print(&records_session(records)->sources, location, WHOLE_PATH, out);
}

void write_title(const PatternSet *set, const Pattern *pattern, Buffer *out) {
  if (!record_is_anonymous(pattern->record)) {
    buffer_text(out, record_name(set->target->records, pattern->record));
    return;
  }
  buffer_text(out, pattern->expansion      ? "the expansion of "
                   : pattern_goal(pattern) ? "the rule for "
                                           : "the pattern for ");
  write_label(set, pattern->expansion ? pattern->source : pattern->result, out);
}

void write_origin(const Records *records, const Origin *origin, Buffer *out) {
  buffer_text(out, origin->kind == ORIGIN_DEFM ? "defm of " : "foreach ");
  buffer_text(out,
              origin->name ? symbol_text(&records_session(records)->symbols, origin->name) : "");
  if (origin->kind == ORIGIN_FOREACH && origin->value) {
    buffer_text(out, " = ");
    init_print(records, origin->value, out);
  }
  buffer_text(out, ", ");
  write_location(records, origin->location, out);
}

const char *expansion_text(const Pattern *pattern) {
  static const char *const texts[] = {[EXPANSION_CERTAIN] = "certain",
                                      [EXPANSION_PRESUMED] = "presumed",
                                      [EXPANSION_OF_LAST_RESORT] = "last resort"};
  assert(pattern->expansion);
  return texts[pattern->expansion];
}

const char *tie_break(const Pattern *better, const Pattern *worse) {
  assert(better->complexity == worse->complexity);
  if (better->cost != worse->cost)
    return "a result of lower cost goes first";
  if (better->code_size != worse->code_size)
    return "a smaller CodeSize goes first";
  const bool better_has_mode = better->requirements->mode || better->requirements->excluded.count;
  const bool worse_has_mode = worse->requirements->mode || worse->requirements->excluded.count;
  if (!better_has_mode && worse_has_mode)
    return "a pattern for all modes goes first";
  if (!better->variant && worse->variant)
    return "a pattern as written goes before a variant";
  if (record_id(better->record) < record_id(worse->record))
    return "the earlier definition goes first";
  return better->result->term->record == better->record
             ? "among variants and modes, an instruction's own pattern goes before a Pat"
             : "among variants and modes, Pats go in the order of their names";
}
