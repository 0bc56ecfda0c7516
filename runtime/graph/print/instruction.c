// An instruction's line: its assembly string, with one variant chosen and the operands filled in.
#include "../../engine/assembly.h"
#include "print.h"

enum { LONGEST_MODIFIER = 63 };

static bool refuse(DfgSession *session, const DfgNode *node, const char *fault) {
  return dfg_fail_at(session, DFG_INVALID, node, "the assembly string %s", fault);
}

static bool print_reference(DfgSession *session, const DfgNode *node, DfPiece piece) {
  char modifier[LONGEST_MODIFIER + 1] = "";
  if (piece.modifier_length > LONGEST_MODIFIER)
    return refuse(session, node, "has a modifier that is too long");
  memcpy(modifier, piece.modifier, piece.modifier_length);
  return dfg_print_operand(session, node, piece.text, piece.length, modifier);
}

static bool print_piece(DfgSession *session, const DfgNode *node, DfPiece piece) {
  switch (piece.kind) {
  case DF_PIECE_OPERAND:
    return print_reference(session, node, piece);
  case DF_PIECE_FAULT:
    return refuse(session, node, piece.text);
  case DF_PIECE_NO_VARIANT:
    return dfg_fail_at(session, DFG_INVALID, node, "the assembly string has no variant %u",
                       syntax_of(session)->variant);
  default:
    fwrite(piece.text, 1, piece.length, output_of(session));
    if (piece.text[0] == '\n' && piece.text[1] != '\t')
      fputc('\t', output_of(session));
    return true;
  }
}

static bool print_string(DfgSession *session, const DfgNode *node, const char *text) {
  DfAssemblyReader reader = {text, syntax_of(session)->variant, NULL, NULL};
  for (DfPiece piece; (piece = df_next_piece(&reader)).kind != DF_PIECE_END;)
    if (!print_piece(session, node, piece))
      return false;
  return true;
}

static bool is_comment(const char *text) {
  static const char *const starts[] = {"#", ";", "!", "@ ", "//", "/*"};
  for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
    if (strncmp(text, starts[i], strlen(starts[i])) == 0)
      return !strchr(text, '\n');
  return false;
}

// Whether the instruction can be done by no code at all, like a barrier for the compiler alone, an
// undefined value, or a change of type within a register.
static bool needs_no_code(const DagfoldTarget *target, const DagfoldInstruction *instruction) {
  const uint32_t control = DAGFOLD_IS_BRANCH | DAGFOLD_IS_INDIRECT_BRANCH | DAGFOLD_IS_CALL |
                           DAGFOLD_IS_RETURN | DAGFOLD_USES_CUSTOM_INSERTER;
  const bool has_inputs = instruction->operand_count > instruction->output_count;
  const bool accesses = has_inputs && instruction->flags & (DAGFOLD_MAY_LOAD | DAGFOLD_MAY_STORE);
  unsigned tied = 0;
  for (unsigned i = instruction->output_count; i < instruction->operand_count; i++)
    tied += dagfold_operand_info(target, instruction, i).tied_to >= 0;
  return !(instruction->flags & control) && !accesses && !instruction->implicit_defs[0] &&
         (!has_inputs || tied >= instruction->output_count);
}

static bool print_instruction(DfgSession *session, const DfgNode *node, Text *text) {
  const DagfoldInstruction instruction = dagfold_instruction(text->target, node->instruction);
  const char *const first = instruction.assembly + strspn(instruction.assembly, " \t\n");
  if (!*first) {
    dfg_put_node(text, node);
    return true;
  }
  // LLVM gives many pseudo-instructions a string such as "#CMOV PSEUDO!".
  if (is_comment(first) && !needs_no_code(text->target, &instruction))
    return refuse(session, node, "is only a comment, so the instruction must be expanded first");
  return print_string(session, node, instruction.assembly);
}

bool dfg_print_line(DfgSession *session, const DfgNode *node) {
  if (node->kind == DFG_OPERATION)
    return dfg_fail_at(session, DFG_INVALID, node,
                       "cannot print a node that has not been selected");
  Text text = {.target = session->options.target, .file = output_of(session)};
  fputc('\t', text.file);
  if (node->kind != DFG_INSTRUCTION)
    dfg_put_node(&text, node);
  else if (!print_instruction(session, node, &text))
    return false;
  fputc('\n', text.file);
  return session->status == DFG_OK;
}

bool dfg_print_instruction(DfgSession *session, const DfgNode *node) {
  return dfg_print_line(session, node) || dfg_abandon_output(session);
}
