// --dump for scripts: one JSON array, with an entry on each line. docs/debugging.md has the keys.
#include "emit/patterns/entries.h"
#include "emit/patterns/json.h"
#include "emit/patterns/labels.h"
#include "patterns/rules/costs.h"

typedef struct Writer {
  const PatternSet *set;
  Buffer *out;
  Buffer text;
  const Encodings *encodings; // or null
} Writer;

static void put_tree(Writer *writer, const char *prefix, const Tree *tree) {
  const Target *const target = writer->set->target;
  Buffer *const out = writer->out;
  buffer_text(out, prefix);
  if (tree->term->kind == TERM_LITERAL)
    json_number(writer->out, "{\"value\":", tree->term->literal);
  else
    json_quoted(writer->out, tree->is_leaf ? "{\"leaf\":" : "{\"operator\":", tree->term->name);
  if (tree->name)
    json_quoted(writer->out, ",\"name\":", symbol_text(target->symbols, tree->name));
  if (term_nonterminal(tree->term))
    buffer_text(out, ",\"nonterminal\":true");
  buffer_text(out, ",\"types\":[");
  for (uint32_t i = 0; i < tree->type_count; i++)
    json_quoted(writer->out, i ? "," : "", target->types.items[tree->types[i]].name);
  VEC_EACH (call, &tree->annotations->calls)
    json_quoted(writer->out, call == tree->annotations->calls.items ? "],\"predicates\":[" : ",",
                call->predicate->name);
  for (uint32_t i = 0; i < tree->child_count; i++)
    put_tree(writer, i ? "," : "],\"operands\":[", tree->children[i]);
  buffer_text(out, "]}");
}

static void put_requirements(Writer *writer, const Requirements *requirements) {
  buffer_text(writer->out, ",\"requires\":[");
  VEC_EACH (feature, &requirements->features)
    json_quoted(writer->out, feature == requirements->features.items ? "" : ",", (*feature)->name);
  buffer_char(writer->out, ']');
  if (requirements->mode || requirements->excluded.count)
    json_quoted(
        writer->out, ",\"mode\":",
        (requirements->mode ? requirements->mode : writer->set->target->modes.items[0])->name);
  writer->text.length = 0;
  requirements_print(writer->set, requirements, &writer->text);
  json_quoted(writer->out, ",\"condition\":", buffer_string(&writer->text));
}

static void put_entry(Writer *writer, const Entry *entry) {
  const Pattern *const first = entry->items[0];
  buffer_char(writer->out, '{');
  json_definition(writer->out, writer->set->target->records, first->record);
  json_number(writer->out, ",\"alternative\":", first->alternative);
  json_number(writer->out, ",\"complexity\":", first->complexity);
  json_number(writer->out, ",\"added_complexity\":", first->added_complexity);
  json_number(writer->out, ",\"cost\":", first->cost);
  json_number(writer->out, ",\"code_size\":", first->code_size);
  if (writer->set->cover == COVER_CHEAPEST && !first->expansion)
    json_number(writer->out, ",\"cover_cost\":", cover_cost(writer->set, first));
  if (pattern_goal(first))
    json_quoted(writer->out, ",\"goal\":", pattern_goal(first)->complex->name);
  if (first->expansion)
    json_quoted(writer->out, ",\"expansion\":", expansion_text(first));
  const Instruction *const instruction = target_instruction(writer->set->target, first->record);
  if (instruction && writer->encodings)
    write_json_forms(writer->set->target, &writer->encodings->all[instruction->index], writer->out);
  VEC_EACH (item, entry) {
    json_number(writer->out, item == entry->items ? ",\"patterns\":[{\"rank\":" : "},{\"rank\":",
                rank_of(writer->set, *item));
    json_number(writer->out, ",\"variant\":", (*item)->variant);
    put_requirements(writer, (*item)->requirements);
    put_tree(writer, ",\"source\":", (*item)->source);
    put_tree(writer, ",\"result\":", (*item)->result);
  }
  buffer_text(writer->out, "}]}");
}

void write_json(const PatternSet *set, Entries entries, const Encodings *encodings,
                EncodingList extra, Buffer *out) {
  Writer writer = {.set = set, .out = out, .encodings = encodings};
  buffer_char(out, '[');
  VEC_EACH (entry, &entries) {
    buffer_text(out, entry == entries.items ? "\n" : ",\n");
    put_entry(&writer, entry);
  }
  VEC_EACH (each, &extra) {
    buffer_text(out, each == extra.items && !entries.count ? "\n{" : ",\n{");
    json_definition(out, set->target->records, (*each)->instruction->record);
    write_json_forms(set->target, *each, out);
    buffer_text(out, ",\"patterns\":[]}");
  }
  buffer_text(out, "\n]\n");
  buffer_free(&writer.text);
}
