// The module as assembly: its functions and globals, among GNU directives.
#include "print.h"

enum { BYTES_PER_LINE = 16 };

static bool only_falls_through(const DfgSession *session, const DfgNode *node) {
  if (node->kind != DFG_INSTRUCTION || !(node->flags & DFG_TERMINATES) || node->result_count ||
      node->operand_count != 1 || node->operands[0].node)
    return false;
  const DfgLiteral *const target = &node->operands[0].as.literal;
  const uint32_t flags = dagfold_instruction(session->options.target, node->instruction).flags;
  return flags & DAGFOLD_IS_BRANCH && flags & DAGFOLD_IS_BARRIER && target->kind == DFG_BLOCK &&
         target->as.block == node->block->next;
}

static DfgStep print_node(void *session, DfgNode *node) {
  const bool has_arrived =
      node->kind == DFG_ARGUMENT && node->result_count && dfg_results(node)[0].reg;
  if (node->kind == DFG_TOKEN_FACTOR || has_arrived || only_falls_through(session, node))
    return DFG_CONTINUE;
  return dfg_print_line(session, node) ? DFG_CONTINUE : DFG_STOP;
}

static DfgStep print_block(void *session, DfgBlock *block) {
  if (block->references) {
    dfg_print_label(session, block);
    fputs(":\n", output_of(session));
  }
  return DFG_CONTINUE;
}

// An alignment of 0 leaves the place as it is.
static void print_definition(const DfgSession *session, const char *section, const char *name,
                             size_t alignment) {
  FILE *const output = output_of(session);
  fprintf(output, "\t%s\n\t.globl ", section);
  dfg_print_symbol(session, name);
  if (alignment)
    fprintf(output, "\n\t.balign %zu", alignment);
  fputc('\n', output);
  dfg_print_symbol(session, name);
  fputs(":\n", output);
}

static DfgStep print_function(void *session, DfgFunction *function) {
  dfg_number_nodes(function);
  print_definition(session, ".text", function->name, 0);
  return DFG_CONTINUE;
}

static void print_global(const DfgSession *session, const DfgVariable *global) {
  FILE *const output = output_of(session);
  print_definition(session, global->data ? ".data" : ".bss", global->name, global->alignment);
  if (!global->data)
    fprintf(output, "\t.zero %zu\n", global->size);
  for (size_t i = 0; global->data && i < global->size; i++) {
    const bool ends_line = (i + 1) % BYTES_PER_LINE == 0 || i + 1 == global->size;
    fprintf(output, "%s%d%s", i % BYTES_PER_LINE ? ", " : "\t.byte ", global->data[i],
            ends_line ? "\n" : "");
  }
}

bool dfg_abandon_output(const DfgSession *session) {
  fputs("\n\t.error \"the compiler failed while writing this file\"\n", output_of(session));
  fflush(output_of(session));
  return false;
}

bool dfg_print(DfgSession *session) {
  static const DfgVisitor visitor = {
      .begin_function = print_function, .begin_block = print_block, .node = print_node};
  if (session->status != DFG_OK)
    return false;
  if (!dfg_check_definitions(session) || !dfg_visit_module(session, DFG_FORWARD, &visitor, session))
    return dfg_abandon_output(session);
  for (const DfgVariable *global = session->module.variables.first; global; global = global->next)
    print_global(session, global);
  return dfg_finish_output(session);
}
