#include "test/code/description.h"

#include "patterns/prelude/prelude.h"

static Description *start(void) {
  Description *const description = memory_zeroed(1, sizeof *description);
  description->printer.stream = stderr;
  description->session = session_create(print_diagnostic, &description->printer);
  description->session->sources.embedded = embedded_prelude;
  return description;
}

static Description *finish(Description *description, Source *source, bool is_c) {
  description->records = records_create(description->session);
  if (source && records_load(description->records, source))
    description->set = patterns_build(description->records, COVER_RANKED, NULL);
  if (description->set && !is_c)
    ((Target *)description->set->target)->dialect = &llvm_dialect;
  description->matcher = description->set ? matcher_build(description->set) : NULL;
  if (!description->matcher) {
    fputs("the description could not be loaded\n", stderr);
    exit(1);
  }
  return description;
}

Description *description_of_file(int count, char **words) {
  Description *const description = start();
  const char *problem;
  for (int i = 1; i < count; i++)
    VEC_PUSH(&description->session->sources.include_folders, words[i]);
  return finish(description, sources_read(&description->session->sources, words[0], &problem),
                false);
}

Description *description_of_text(const char *text, bool is_c) {
  Description *const description = start();
  Session *const session = description->session;
  const char *problem;
  text = arena_format(&session->arena, "include \"dagfold/Target.td\"\ndef T : Target;\n%s", text);
  return finish(description,
                sources_add_text(&session->sources, "test.td", text, strlen(text), &problem), is_c);
}

void description_free(Description *description) {
  matcher_destroy(description->matcher);
  patterns_destroy(description->set);
  records_destroy(description->records);
  session_destroy(description->session);
  free(description);
}

const Meaning *meaning_of_text(const Description *description, CodeRole role, const char *text) {
  static const CodeKind kinds[] = {[AS_NODE_TEST] = CODE_NODE,
                                   [AS_IMMEDIATE_TEST] = CODE_IMMEDIATE,
                                   [AS_AP_INT_TEST] = CODE_AP_INT,
                                   [AS_AP_FLOAT_TEST] = CODE_AP_FLOAT};
  Symbols *const symbols = &description->session->symbols;
  Meanings *const meanings = description->set->meanings;
  const Symbol code = symbol_of(symbols, text);
  const NodeKind constant = {.opcode = symbol_of(symbols, "ISD::Constant")};
  if (role == AS_TRANSFORM)
    return meaning_of_transform(meanings, &(Transform){.input = &constant, .code = code});
  NodePredicate predicate = {.code_kind = kinds[role], .code = code, .uses_operands = true};
  predicate.operand_names.count = 2;
  return meaning_of_predicate(meanings, &predicate);
}
