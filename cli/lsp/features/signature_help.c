// Signature help, for the arguments of a class, a multiclass, a bang operator or a dag's operator.
#include "cli/lsp/features/describe.h"

#include "support/text/utf8.h"

enum { LONGEST_OPERAND = 60 };

typedef struct SignatureText {
  const LspQuery *query;
  Buffer label, documentation;
  json_t *parameters;
  uint32_t active;
} SignatureText;

static json_int_t utf16_length(const char *text, size_t length) {
  json_int_t count = 0;
  for (size_t i = 0; i < length; i++)
    count += !utf8_is_continuation(text[i]) + ((unsigned char)text[i] >= 0xf0);
  return count;
}

// The parameter is the label's text from the offset on.
static void add_parameter(SignatureText *signature, size_t begin) {
  const Buffer *const label = &signature->label;
  const bool takes_offsets = query_client_has(
      signature->query,
      "textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport",
      NULL);
  json_array_append_new(signature->parameters,
                        json_pack("{so}", "label",
                                  takes_offsets
                                      ? json_pack("[II]", utf16_length(label->data, begin),
                                                  utf16_length(label->data, label->length))
                                      : json_textn(label->data + begin, label->length - begin)));
}

static Symbol symbol_at(const LspQuery *query, Lexeme word) {
  return symbol_find(&query->analysis->session->symbols, query->text + word.begin,
                     word.end - word.begin);
}

static bool describe_template(SignatureText *signature, const Nest *nest) {
  const SymbolIndex *const index = index_of(signature->query);
  const Nest *const outer = nest - 1;
  const Symbol name = symbol_at(signature->query, nest->callee);
  const bool is_statement = outer->kind == NEST_STATEMENTS;
  const bool may_be_multiclass =
      is_statement && (outer->head == HEAD_DEFM || outer->head == HEAD_MULTICLASS);
  EntityId id =
      may_be_multiclass ? index_find(index, SPACE_MULTICLASS, NO_ENTITY, name) : NO_ENTITY;
  id = id ? id : index_find(index, SPACE_TYPE, NO_ENTITY, name);
  const bool declares = is_statement && !outer->has_colon &&
                        (outer->head == HEAD_CLASS || outer->head == HEAD_MULTICLASS);
  if (!id || declares)
    return false;
  buffer_format(&signature->label, "%s<", entity_name(index, id));
  uint32_t position = 0;
  for (EntityId each = entity_of(index, id)->first_parameter; each;
       each = entity_of(index, each)->next, position++) {
    buffer_text(&signature->label, position ? ", " : "");
    const size_t begin = signature->label.length;
    write_declaration(index, each, &signature->label);
    add_parameter(signature, begin);
    if (nest->argument_name.kind &&
        symbol_at(signature->query, nest->argument_name) == entity_of(index, each)->name)
      signature->active = position;
  }
  buffer_char(&signature->label, '>');
  write_comment_on(index, id, &signature->documentation);
  return true;
}

static bool describe_operator(SignatureText *signature, Lexeme bang) {
  const OperatorHelp *const help =
      operator_help(signature->query->text + bang.begin + 1, bang.end - bang.begin - 1);
  if (!help)
    return false;
  buffer_format(&signature->label, "!%s", help->name);
  size_t begin = 0;
  for (const char *at = help->operands; *at; at++) {
    const uint32_t position = (uint32_t)json_array_size(signature->parameters);
    if (*at == ',' || *at == ')')
      add_parameter(signature, begin);
    if (strncmp(at, "...", 3) == 0 && signature->active > position)
      signature->active = position;
    buffer_char(&signature->label, *at);
    if (*at == '(' || (*at == ' ' && at[-1] == ','))
      begin = signature->label.length;
  }
  buffer_text(&signature->documentation, help->summary);
  return true;
}

// Instructions, fragments and MLIR's operations each list their operands in a dag.
static bool find_operands(const SymbolIndex *index, const Record *def, Dag *operands) {
  static const char *const fields[] = {"InOperandList", "Operands", "arguments"};
  for (size_t i = 0; def && i < COUNT_OF(fields); i++) {
    const Symbol name = symbol_find(&index->session->symbols, fields[i], strlen(fields[i]));
    if (name && init_dag(index->records, record_field(def, name), operands))
      return true;
  }
  return false;
}

static bool describe_dag(SignatureText *signature, Lexeme head) {
  const SymbolIndex *const index = index_of(signature->query);
  const Symbols *const symbols = &index->session->symbols;
  const Symbol name = symbol_at(signature->query, head);
  Dag operands;
  if (!name ||
      !find_operands(index, records_def(index->records, symbol_text(symbols, name)), &operands))
    return false;
  buffer_format(&signature->label, "(%s", symbol_text(symbols, name));
  for (uint32_t i = 0; i < operands.count; i++) {
    buffer_text(&signature->label, i ? ", " : " ");
    const size_t begin = signature->label.length;
    write_brief_value(index->records, operands.arguments[i], LONGEST_OPERAND, &signature->label);
    if (operands.names[i])
      buffer_format(&signature->label, ":$%s", symbol_text(symbols, operands.names[i]));
    add_parameter(signature, begin);
  }
  buffer_char(&signature->label, ')');
  return true;
}

static bool describe_call(SignatureText *signature, const Nest *nest) {
  signature->active = nest->comma_count;
  if (nest->callee.kind == LEXEME_BANG)
    return nest->closer == ')' && describe_operator(signature, nest->callee);
  if (nest->callee.kind != LEXEME_WORD)
    return false;
  return nest->closer == '>' ? describe_template(signature, nest)
                             : describe_dag(signature, nest->callee);
}

json_t *answer_signature_help(LspQuery *query) {
  Prefix prefix = prefix_read(query->text, query->length, query->offset, false);
  SignatureText signature = {query, .parameters = json_array()};
  const Nest *nest = &VEC_LAST(&prefix.nests);
  while (nest->kind == NEST_BRACKET && !describe_call(&signature, nest))
    nest--;
  json_t *answer = NULL;
  if (nest->kind == NEST_BRACKET) {
    const json_int_t active = signature.active;
    answer = json_pack("{s[{sososOsI}]sisI}", "signatures", "label",
                       json_text(buffer_string(&signature.label)), "documentation",
                       json_text(buffer_string(&signature.documentation)), "parameters",
                       signature.parameters, "activeParameter", active, "activeSignature", 0,
                       "activeParameter", active);
  }
  json_decref(signature.parameters);
  buffer_free(&signature.label);
  buffer_free(&signature.documentation);
  prefix_free(&prefix);
  return answer;
}
