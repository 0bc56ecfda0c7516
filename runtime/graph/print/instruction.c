// An instruction's line: its assembly string, with one variant chosen and the operands filled in.
#include "print.h"

enum { LONGEST_MODIFIER = 63 };

static bool refuse(DfgSession *session, const DfgNode *node, const char *fault) {
  return dfg_fail_at(session, DFG_INVALID, node, "the assembly string %s", fault);
}

static size_t name_length(const char *text) { return strspn(text, DFG_WORD_CHARACTERS); }

// `at` is just past the $. Returns what follows the reference, or null after an error.
static const char *print_reference(DfgSession *session, const DfgNode *node, const char *at) {
  char modifier[LONGEST_MODIFIER + 1] = "";
  const bool is_braced = *at == '{';
  const char *const name = at + is_braced;
  const size_t length = name_length(name);
  at = name + length;
  if (is_braced && *at == ':' && name_length(at + 1) <= LONGEST_MODIFIER) {
    memcpy(modifier, at + 1, name_length(at + 1));
    at += 1 + strlen(modifier);
  }
  if (is_braced && *at++ != '}') {
    refuse(session, node, "has a ${ that is neither ${name} nor ${name:modifier}");
    return NULL;
  }
  return dfg_print_operand(session, node, name, length, modifier) ? at : NULL;
}

// Whether the text starts with two characters that stand for the second.
static bool is_escape(const char *at) {
  return at[0] == '$' ? at[1] == '$' : at[0] == '\\' && at[1] && strchr("${|}\\", at[1]);
}

// Returns the | or } that ends a side of {a|b}, or the end of the string. Braces nest.
static const char *side_end(const char *at) {
  for (size_t depth = 0; *at && (depth || (*at != '|' && *at != '}')); at++) {
    if (is_escape(at))
      at++;
    else if (*at == '{')
      depth++;
    else if (*at == '}')
      depth--;
  }
  return at;
}

// Writes the character, escape or reference at `at`. Returns what follows, or null after an error.
static const char *print_piece(DfgSession *session, const DfgNode *node, const char *at) {
  if (is_escape(at))
    at++;
  else if (*at == '$')
    return print_reference(session, node, at + 1);
  fputc(*at, output_of(session));
  if (at[0] == '\n' && at[1] != '\t')
    fputc('\t', output_of(session));
  return at + 1;
}

// `at` is the { of {a|b}. Returns what follows the }, or null after an error.
// A lone side, as in mov{l}, is one that the other variants do without.
static const char *print_variant(DfgSession *session, const DfgNode *node, const char *at) {
  const unsigned variant = syntax_of(session)->variant;
  unsigned sides = 0;
  do {
    const char *const end = side_end(++at);
    while (sides == variant && at < end)
      if (!(at = print_piece(session, node, at)))
        return NULL;
    at = end;
    sides++;
  } while (*at == '|');
  if (!*at)
    refuse(session, node, "has a { without a }");
  else if (sides > 1 && variant >= sides)
    dfg_fail_at(session, DFG_INVALID, node, "the assembly string has no variant %u", variant);
  else
    return at + 1;
  return NULL;
}

static bool print_string(DfgSession *session, const DfgNode *node, const char *at) {
  while (at && *at)
    at = *at == '{' ? print_variant(session, node, at) : print_piece(session, node, at);
  return at != NULL;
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
