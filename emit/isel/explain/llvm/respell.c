#include "emit/isel/explain/llvm/respell.h"

#include "emit/isel/explain/llvm/dump.h"
#include "emit/isel/explain/llvm/node_names.h"
#include "support/source/diagnostics.h"
#include "support/text/names.h"

#include <ctype.h>

typedef struct Respeller {
  Query *query;
  const Target *target;
  const Source *source;
  const char *at;
  Buffer *out;
} Respeller;

static Range range_from(const Respeller *respeller, const char *start) {
  const Source *const source = respeller->source;
  return (Range){source->start + (Location)(start - source->text),
                 source->start + (Location)(respeller->at - source->text)};
}

static const char *def_text(const Respeller *respeller, const Record *def) {
  return record_name(respeller->target->records, def);
}

// Takes `:type`, if that comes next, and returns the type's def.
static const Record *take_type(Respeller *respeller) {
  if (*respeller->at != ':')
    return NULL;
  const size_t length = dump_name_length(respeller->at + 1);
  const TypeId type =
      type_named(respeller->target, arena_text(respeller->query->arena, respeller->at + 1, length));
  respeller->at += type ? 1 + length : 0;
  return type ? respeller->target->types.items[type].record : NULL;
}

static void write_cast(Respeller *respeller, const Record *type, const char *value) {
  if (type)
    buffer_format(respeller->out, "(%s %s)", def_text(respeller, type), value);
  else
    buffer_text(respeller->out, value);
}

// `node` is timm or fpimm.
static const char *name_constant(Respeller *respeller, const char *node, int64_t value,
                                 const char *text) {
  Query *const query = respeller->query;
  const char *const name = arena_format(query->arena, "%s%u", node, query->constants.count);
  VEC_PUSH(&query->constants,
           (NamedConstant){symbol_of(&query->matcher->session->symbols, name), value, text});
  return arena_format(query->arena, "%s:$%s", node, name);
}

// Returns false unless the whole text is a number, and the type is f32 or f64.
static bool read_real(const char *text, const char *type, int64_t *bits) {
  char *end = NULL;
  if (strcmp(type, "f32") == 0) {
    const float real = strtof(text, &end);
    uint32_t word;
    memcpy(&word, &real, sizeof word);
    *bits = word;
  } else if (strcmp(type, "f64") == 0) {
    const double real = strtod(text, &end);
    memcpy(bits, &real, sizeof *bits);
  }
  return end && end != text && !*end;
}

// Takes `<text>`, and returns the text; or "" if it is not closed.
static const char *take_details(Respeller *respeller) {
  const char *const start = ++respeller->at;
  respeller->at += strcspn(start, ">,)\n");
  if (*respeller->at != '>')
    return "";
  return arena_text(respeller->query->arena, start, (size_t)(respeller->at++ - start));
}

static void respell_real(Respeller *respeller, const char *start, const Record *type) {
  int64_t bits = 0;
  const char *const text = take_details(respeller);
  if (!read_real(text, type ? def_text(respeller, type) : "", &bits))
    report(respeller->query->matcher->session, SEVERITY_ERROR, range_from(respeller, start),
           "expected an f32 or an f64, such as ConstantFP:f64<1.5>");
  write_cast(respeller, type, name_constant(respeller, "fpimm", bits, text));
}

static void respell_constant(Respeller *respeller, const char *start, const Record *type,
                             bool is_target) {
  Query *const query = respeller->query;
  int64_t value = 0;
  const char *const text = take_details(respeller);
  if (!read_dump_integer(text, &value))
    report(query->matcher->session, SEVERITY_ERROR, range_from(respeller, start),
           "expected an integer of at most 64 bits between < and >");
  write_cast(respeller, type,
             is_target ? name_constant(respeller, "timm", value, text)
                       : arena_format(query->arena, "%lld", (long long)value));
}

// The def that a name stands for, unless it is a def's own; or null.
static const Record *find_def(const Respeller *respeller, const char *name) {
  const Target *const target = respeller->target;
  if (records_def(target->records, name) || records_class(target->records, name))
    return NULL;
  const NodeDef *const node = node_named(target, name);
  if (node)
    return node->record;
  if (strncmp(name, "ISD::SET", strlen("ISD::SET")) == 0)
    return condition_named(target, name + strlen("ISD::"));
  return intrinsic_named(target, name, respeller->query->arena);
}

static void report_unknown(const Respeller *respeller, const char *start, const char *name) {
  Query *const query = respeller->query;
  if (strstr(name, "::"))
    report(query->matcher->session, SEVERITY_ERROR, range_from(respeller, start),
           "no SDNode has the opcode %s%s", name,
           node_name_hint(respeller->target, name, query->arena));
  else if (strncmp(name, "llvm.", strlen("llvm.")) == 0)
    report(query->matcher->session, SEVERITY_ERROR, range_from(respeller, start),
           "the description has no intrinsic %s", name);
}

static void respell_name(Respeller *respeller) {
  const Target *const target = respeller->target;
  const char *const start = respeller->at;
  const char *const name = arena_text(respeller->query->arena, start, dump_name_length(start));
  respeller->at += strlen(name);
  const Record *const type = take_type(respeller);
  const bool is_other = type && target_type(target, type) == target->other_type;
  const bool has_details = *respeller->at == '<' && (type || !records_class(target->records, name));
  const NodeDef *const leaf = has_details ? node_named(target, name) : NULL;
  const char *const opcode = leaf ? symbol_text(target->symbols, leaf->opcode) : "";
  const bool is_target = strcmp(opcode, "ISD::TargetConstant") == 0;
  if (is_target || strcmp(opcode, "ISD::Constant") == 0) {
    respell_constant(respeller, start, type, is_target);
  } else if (strcmp(opcode, "ISD::ConstantFP") == 0) {
    respell_real(respeller, start, type);
  } else if (type && strcmp(name, "ValueType") == 0) {
    const Record *const held = take_type(respeller);
    buffer_text(respeller->out, def_text(respeller, held ? held : type));
  } else if (is_other && condition_named(target, name)) {
    buffer_text(respeller->out, def_text(respeller, condition_named(target, name)));
  } else {
    const Record *const def = find_def(respeller, name);
    if (!def)
      report_unknown(respeller, start, name);
    write_cast(respeller, is_other ? NULL : type, def ? def_text(respeller, def) : name);
  }
}

// A string, or a $name, a !operator or a number, in which nothing is to be looked up.
static size_t verbatim_length(const char *text) {
  if (*text == '"')
    return strchr(text + 1, '"') ? (size_t)(strchr(text + 1, '"') + 1 - text) : 1;
  const bool starts_word = *text == '$' || *text == '!' || isdigit((unsigned char)*text);
  return 1 + (starts_word ? word_length(text + 1) : 0);
}

bool respell_expression(Query *query, const Source *source, Buffer *out) {
  Respeller respeller = {query, query->matcher->set->target, source, source->text, out};
  while (*respeller.at)
    if (isalpha((unsigned char)*respeller.at) || *respeller.at == '_') {
      respell_name(&respeller);
    } else {
      const size_t length = verbatim_length(respeller.at);
      buffer_write(out, respeller.at, length);
      respeller.at += length;
    }
  return !query->matcher->session->error_count;
}
