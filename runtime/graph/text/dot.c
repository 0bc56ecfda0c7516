// The dump for Graphviz: a cluster for each function and block, and an arrow for each input.
#include "text.h"
#include <inttypes.h>

typedef struct Drawing {
  Text text;
  unsigned function; // its number, which keeps names apart
} Drawing;

// The bytes of the UTF-8 character at `at`, or 0 if there is none.
static size_t character_length(const unsigned char *at) {
  if (*at < 0x80)
    return 1;
  const size_t length = *at < 0xc2 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : *at < 0xf5 ? 4 : 0;
  for (size_t i = 1; i < length; i++)
    if ((at[i] & 0xc0) != 0x80)
      return 0;
  return length;
}

// Graphviz reads UTF-8, so a byte that is not is shown by its number.
static void put_escaped(Drawing *drawing, const char *string) {
  size_t length;
  for (const unsigned char *at = (const unsigned char *)string; *at; at += length ? length : 1) {
    length = character_length(at);
    if (!length)
      dfg_put(&drawing->text, "\\\\%03o", *at);
    else if (*at == '"' || *at == '\\')
      dfg_put(&drawing->text, "\\%c", *at);
    else if (*at == '&')
      dfg_put(&drawing->text, "&amp;");
    else if (is_control(*at))
      dfg_put(&drawing->text, " ");
    else
      dfg_put(&drawing->text, "%.*s", (int)length, (const char *)at);
  }
}

static void put_name(Drawing *drawing, const DfgNode *node) {
  dfg_put(&drawing->text, "n%u_%" PRIu32, drawing->function, node->index);
}

static DfgStep begin_function(void *context, DfgFunction *function) {
  Drawing *const drawing = context;
  dfg_number_nodes(function);
  dfg_put(&drawing->text, "subgraph cluster_%u {\nlabel=\"", ++drawing->function);
  put_escaped(drawing, function->name);
  dfg_put(&drawing->text, "\";\n");
  return DFG_CONTINUE;
}

static DfgStep begin_block(void *context, DfgBlock *block) {
  Drawing *const drawing = context;
  dfg_put(&drawing->text, "subgraph cluster_%u_%" PRIu32 " {\nlabel=\"", drawing->function,
          block->index);
  put_escaped(drawing, block->label);
  dfg_put(&drawing->text, ".%" PRIu32 "\";\n", block->index);
  return DFG_CONTINUE;
}

static DfgStep draw_node(void *context, DfgNode *node) {
  Drawing *const drawing = context;
  char label[160];
  Text text = {drawing->text.target, NULL, label, sizeof label, .has_raw_names = true};
  dfg_put_node(&text, node);
  put_name(drawing, node);
  dfg_put(&drawing->text, " [label=\"");
  put_escaped(drawing, label);
  dfg_put(&drawing->text, "%s\"];\n", text.room > 1 ? "" : "...");
  return DFG_CONTINUE;
}

static DfgStep end_block(void *context, DfgBlock *block) {
  (void)block;
  dfg_put(&((Drawing *)context)->text, "}\n");
  return DFG_CONTINUE;
}

static void draw_edge(Drawing *drawing, const DfgNode *from, const DfgNode *to, const char *style) {
  put_name(drawing, from);
  dfg_put(&drawing->text, " -> ");
  put_name(drawing, to);
  dfg_put(&drawing->text, "%s;\n", style);
}

static DfgStep draw_inputs(void *drawing, DfgNode *node) {
  for (const DfgOperand *input = dfg_inputs(node); input < dfg_inputs_end(node); input++)
    if (input->node && input->node->block)
      draw_edge(drawing, input->node, node,
                input->result == DAGFOLD_CHAIN  ? " [color=blue, style=dashed]"
                : input->result == DAGFOLD_GLUE ? " [color=red, style=bold]"
                                                : "");
  return DFG_CONTINUE;
}

static DfgStep draw_successors(void *drawing, DfgBlock *block) {
  DfgSuccessors all = dfg_successors(block);
  for (const DfgBlock *next; (next = dfg_next_successor(&all));)
    if (next->first)
      draw_edge(drawing, all.exit, next->first, " [color=gray, style=bold]");
  return DFG_CONTINUE;
}

// The arrows come after the blocks, since naming a node in a cluster would pull it in.
static DfgStep end_function(void *drawing, DfgFunction *function) {
  static const DfgVisitor arrows = {.node = draw_inputs, .end_block = draw_successors};
  dfg_visit(function, DFG_FORWARD, &arrows, drawing);
  return end_block(drawing, NULL);
}

bool dfg_dump_dot(DfgSession *session) {
  static const DfgVisitor boxes = {begin_function, NULL,      begin_block,
                                   draw_node,      end_block, end_function};
  Drawing drawing = {{.target = session->options.target, .file = output_of(session)}, 0};
  dfg_put(&drawing.text, "digraph module {\nnode [shape=box, fontname=monospace];\n");
  dfg_visit_module(session, DFG_FORWARD, &boxes, &drawing);
  dfg_put(&drawing.text, "}\n");
  return dfg_finish_output(session);
}
