// --dump for Graphviz. A source hangs down from its root and a result stands up on the same named
// values, so the picture shows where each operand goes.
#include "emit/patterns/dot_label.h"
#include "emit/patterns/entries.h"

#include "emit/patterns/labels.h"
#include "patterns/rules/costs.h"
#include "support/containers/int_map.h"

typedef struct Drawing {
  const PatternSet *set;
  Buffer *out;
  Buffer label;
  uint32_t node_count;
  uint32_t first_node; // of the current pattern
  bool is_expansion;
  IntMap made;  // the last node drawn for each tree of an expansion's nodes
  IntMap named; // the last node drawn for each name
} Drawing;

static void put_node_id(Drawing *drawing, const char *before, uint32_t node) {
  buffer_text(drawing->out, before);
  buffer_int(drawing->out, node);
}

static uint32_t draw_node(Drawing *drawing, const Tree *tree, bool is_result) {
  Buffer *const label = &drawing->label;
  write_label(drawing->set, tree_intrinsic(tree) ? tree->children[0] : tree, label);
  for (uint32_t i = 0; i < tree->type_count; i++) {
    buffer_text(label, i ? ", " : "\n");
    buffer_text(label, drawing->set->target->types.items[tree->types[i]].name);
  }
  VEC_EACH (call, &tree->annotations->calls) {
    buffer_text(label, "\nif ");
    buffer_text(label, call->predicate->name);
  }
  put_node_id(drawing, "    n", ++drawing->node_count);
  buffer_text(drawing->out, " [");
  write_dot_label(&drawing->label, DOT_CENTRED, drawing->out);
  if (tree->term->kind == TERM_GOAL || term_nonterminal(tree->term))
    buffer_text(drawing->out, ", peripheries=2");
  buffer_text(drawing->out, is_result && drawing->is_expansion ? ", fillcolor=\"#dff0d8\"];\n"
                            : is_result  ? ", shape=box, fillcolor=\"#dff0d8\"];\n"
                            : tree->name ? ", fillcolor=\"#fcf8e3\"];\n"
                                         : "];\n");
  return drawing->node_count;
}

// A result's edges are written upside down, which puts it below the values that it uses.
static void draw_edge(Drawing *drawing, uint32_t parent, uint32_t child, uint32_t position,
                      bool is_result) {
  put_node_id(drawing, "    n", is_result ? child : parent);
  put_node_id(drawing, " -> n", is_result ? parent : child);
  put_node_id(drawing, is_result ? " [dir=back, label=" : " [label=", position);
  buffer_text(drawing->out, "];\n");
}

static uint32_t draw_tree(Drawing *drawing, const Tree *tree, bool is_result) {
  const bool is_shared = is_result && drawing->is_expansion && tree->child_count;
  const uint32_t earlier = tree->name  ? int_map_get(&drawing->named, tree->name)
                           : is_shared ? int_map_get(&drawing->made, tree->index)
                                       : 0;
  if (earlier > drawing->first_node)
    return earlier;
  const uint32_t node = draw_node(drawing, tree, is_result);
  if (tree->name)
    int_map_put(&drawing->named, tree->name, node);
  else if (is_shared)
    int_map_put(&drawing->made, tree->index, node);
  const uint32_t first = tree_intrinsic(tree) != NULL;
  for (uint32_t i = first; i < tree->child_count; i++)
    draw_edge(drawing, node, draw_tree(drawing, tree->children[i], is_result), i + 1 - first,
              is_result);
  return node;
}

static void draw_pattern(Drawing *drawing, const Pattern *pattern) {
  Buffer *const label = &drawing->label;
  drawing->first_node = drawing->node_count;
  drawing->is_expansion = pattern->expansion;
  put_node_id(drawing, "  subgraph cluster_", rank_of(drawing->set, pattern));
  buffer_text(drawing->out, " {\n    ");
  write_title(drawing->set, pattern, label);
  buffer_char(label, '\n');
  write_location(drawing->set->target->records, record_location(pattern->record), label);
  buffer_text(label, "\ncomplexity ");
  buffer_int(label, pattern->complexity);
  if (drawing->set->cover == COVER_CHEAPEST && !pattern->expansion)
    buffer_format(label, ", Cost %u", cover_cost(drawing->set, pattern));
  const FeatureList features = pattern->requirements->features;
  VEC_EACH (feature, &features) {
    buffer_text(label, feature == features.items ? "\nrequires " : ", ");
    buffer_text(label, (*feature)->name);
  }
  if (pattern->requirements->mode)
    buffer_format(label, "\nin mode %s", pattern->requirements->mode->name);
  write_dot_label(&drawing->label, DOT_CENTRED, drawing->out);
  buffer_text(drawing->out, ";\n");
  draw_tree(drawing, pattern->source, false);
  draw_tree(drawing, pattern->result, true);
  buffer_text(drawing->out, "  }\n");
}

void write_dot(const PatternSet *set, Entries entries, Buffer *out) {
  Drawing drawing = {.set = set, .out = out};
  buffer_text(out,
              "digraph patterns {\n"
              "  graph [fontname=Helvetica, fontsize=11, style=rounded, color=gray60];\n"
              "  node [fontname=Helvetica, fontsize=11, style=filled, fillcolor=\"#d9edf7\"];\n"
              "  edge [fontname=Helvetica, fontsize=9, arrowsize=0.6];\n");
  VEC_EACH (entry, &entries)
    draw_pattern(&drawing, entry->items[0]);
  buffer_text(out, "}\n");
  buffer_free(&drawing.label);
  int_map_free(&drawing.named);
  int_map_free(&drawing.made);
}
