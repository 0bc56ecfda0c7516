// Reads a dump line by line. What stands between brackets or quotes is free text, and so are the
// lines of a log around the nodes.
#include "emit/isel/explain/llvm/dump.h"
#include "support/source/diagnostics.h"
#include "support/text/names.h"

#include <ctype.h>
#include <errno.h>

static const char failure_mark[] = "Cannot select:";

typedef struct DumpReader {
  Session *session;
  const Source *source;
  const char *at, *end; // the rest of the line
} DumpReader;

size_t dump_name_length(const char *text) {
  size_t length = 0;
  for (;;) {
    length += word_length(text + length);
    const size_t joint = text[length] == '.' ? 1 : strncmp(text + length, "::", 2) == 0 ? 2 : 0;
    if (!length || !joint || !isalnum((unsigned char)text[length + joint]))
      return length;
    length += joint;
  }
}

bool read_dump_integer(const char *text, int64_t *value) {
  char *end = NULL;
  errno = 0;
  *value = *text == '-' ? strtoll(text, &end, 10) : (int64_t)strtoull(text, &end, 10);
  return isdigit((unsigned char)text[*text == '-']) && !*end && !errno;
}

// Of t5 or 0x5576cb662290; 0 for anything else.
static size_t label_length(const char *text) {
  const size_t prefix = *text == 't' ? 1 : strncmp(text, "0x", 2) == 0 ? 2 : 0;
  const size_t digits =
      strspn(text + prefix, prefix == 1 ? "0123456789" : "0123456789abcdefABCDEF");
  return prefix && digits && dump_name_length(text) == prefix + digits ? prefix + digits : 0;
}

// A log may have a prefix of its own on each line, such as the > of a quotation.
static const char *find_node_line(const char *line) {
  line += strspn(line, " \t>");
  return label_length(line) && line[label_length(line)] == ':' ? line : NULL;
}

static const char *next_line(const char *line) {
  line += strcspn(line, "\n");
  return line + (*line == '\n');
}

bool looks_like_dump(const char *text) {
  if (text[strspn(text, " \t\r\n")] == '(')
    return false;
  for (const char *line = text; *line; line = next_line(line))
    if (find_node_line(line))
      return true;
  return strstr(text, failure_mark);
}

static Range range_of(const DumpReader *reader, const char *start, const char *end) {
  const Source *const source = reader->source;
  return (Range){source->start + (Location)(start - source->text),
                 source->start + (Location)(end - source->text)};
}

static bool expected(const DumpReader *reader, const char *what) {
  report(reader->session, SEVERITY_ERROR, range_of(reader, reader->at, reader->at), "expected %s",
         what);
  return false;
}

static const char *take_text(DumpReader *reader, size_t length) {
  reader->at += length;
  return arena_text(&reader->session->arena, reader->at - length, length);
}

static bool is_at_end(DumpReader *reader) {
  while (reader->at < reader->end && isspace((unsigned char)*reader->at))
    reader->at++;
  return reader->at >= reader->end;
}

static bool take(DumpReader *reader, char mark) {
  const bool is_next = !is_at_end(reader) && *reader->at == mark;
  reader->at += is_next;
  return is_next;
}

// Moves past one character, or a whole quotation or group in brackets.
static bool skip_piece(DumpReader *reader) {
  const char *const start = reader->at;
  size_t depth = 0;
  do {
    const char mark = *reader->at++;
    const char *const closing = mark == '"' || mark == '\''
                                    ? memchr(reader->at, mark, (size_t)(reader->end - reader->at))
                                    : NULL;
    reader->at = closing ? closing + 1 : reader->at;
    depth += strchr("<([", mark) != NULL;
    depth -= depth && strchr(">)]", mark);
  } while (depth && reader->at < reader->end);
  if (depth)
    report(reader->session, SEVERITY_ERROR, range_of(reader, start, start + 1),
           "this '%c' is not closed on its line", *start);
  return !depth;
}

static bool read_details(DumpReader *reader, DumpNode *node) {
  const char *const start = reader->at;
  if (!skip_piece(reader))
    return false;
  node->details = arena_text(&reader->session->arena, start + 1, (size_t)(reader->at - start) - 2);
  return true;
}

// A label, or a name with a type after its colon. `D:1` and `file.c:3` are neither.
static bool is_at_operand(const DumpReader *reader) {
  const char *const at = reader->at;
  const size_t length = dump_name_length(at);
  return label_length(at) || (isalpha((unsigned char)*at) && length > 1 && at[length] == ':' &&
                              isalpha((unsigned char)at[length + 1]));
}

// What follows a name, up to a comma or the first operand: flags, details, offsets and such.
static bool read_trimmings(DumpReader *reader, DumpNode *node) {
  const char *const start = reader->at;
  if (reader->at < reader->end && *reader->at == ':') {
    reader->at++;
    node->details = take_text(reader, dump_name_length(reader->at));
  }
  while (!is_at_end(reader) && *reader->at != ',' &&
         !(isspace((unsigned char)reader->at[-1]) && is_at_operand(reader)))
    if (!(*reader->at == '<' && !*node->details ? read_details(reader, node) : skip_piece(reader)))
      return false;
  node->rest = arena_text(&reader->session->arena, start, (size_t)(reader->at - start));
  return true;
}

static DumpNode *read_name(DumpReader *reader) {
  const char *const start = reader->at;
  DumpNode *const node = ARENA_NEW(&reader->session->arena, DumpNode);
  // An opcode without a name is printed as <<Unknown Target Node #9>>.
  if (*start == '<' && !skip_piece(reader))
    return NULL;
  const size_t length = *start == '<' ? (size_t)(reader->at - start) : dump_name_length(start);
  reader->at = start;
  node->name = take_text(reader, length);
  node->details = "";
  node->range = range_of(reader, start, reader->at);
  return length || expected(reader, "the name of a node") ? node : NULL;
}

static bool read_leaf(DumpReader *reader, DumpOperand *operand) {
  DumpNode *const leaf = operand->leaf = read_name(reader);
  if (!leaf || !take(reader, ':'))
    return false;
  const char *const type = take_text(reader, dump_name_length(reader->at));
  leaf->types.items = ARENA_COPY(&reader->session->arena, &type, 1);
  leaf->types.count = 1;
  return read_trimmings(reader, leaf);
}

static bool read_operand(DumpReader *reader, DumpOperand *operand) {
  const char *const start = reader->at;
  operand->range = range_of(reader, start, start + dump_name_length(start));
  if (!label_length(start))
    return read_leaf(reader, operand);
  operand->label = take_text(reader, label_length(start));
  if (*reader->at != ':')
    return true;
  const size_t digits = strspn(++reader->at, "0123456789");
  if (!digits || digits > 4)
    return expected(reader, "the number of a result");
  operand->result = (uint32_t)strtoul(take_text(reader, digits), NULL, 10);
  return true;
}

// A debug location ends the line: `a.c:3:7`, or `a.c:3 @[ b.c:9:1 ]` in an inlined function.
static bool is_at_location(const DumpReader *reader) {
  const char *last = reader->end;
  while (last > reader->at && (isspace((unsigned char)last[-1]) || last[-1] == ']'))
    last--;
  const char *digits = last;
  while (digits > reader->at && isdigit((unsigned char)digits[-1]))
    digits--;
  return digits < last && digits > reader->at && digits[-1] == ':';
}

static bool read_operands(DumpReader *reader, DumpNode *node) {
  VEC(DumpOperand) operands = {0};
  bool is_good = true;
  while (is_good && !is_at_end(reader)) {
    const bool has_comma = take(reader, ',');
    if (!is_at_end(reader) && is_at_operand(reader) && has_comma == (operands.count > 0)) {
      VEC_PUSH(&operands, (DumpOperand){0});
      is_good = read_operand(reader, &VEC_LAST(&operands));
    } else if (has_comma && is_at_location(reader)) {
      reader->at = reader->end;
    } else {
      is_good = expected(reader, has_comma ? "an operand, such as t1 or Constant:i32<1>" : "','");
    }
  }
  node->operands.items =
      operands.count ? ARENA_COPY(&reader->session->arena, operands.items, operands.count) : NULL;
  node->operands.count = operands.count;
  VEC_FREE(&operands);
  return is_good;
}

static bool read_types(DumpReader *reader, Words *types) {
  do {
    if (is_at_end(reader) || !dump_name_length(reader->at))
      return expected(reader, "a type");
    VEC_PUSH(types, take_text(reader, dump_name_length(reader->at)));
  } while (take(reader, ','));
  return take(reader, '=') || expected(reader, "'='");
}

static bool read_node(DumpReader *reader, Dump *dump) {
  const char *const label = take_text(reader, label_length(reader->at));
  reader->at++;
  Words types = {0};
  DumpNode *const node =
      read_types(reader, &types) && (!is_at_end(reader) || expected(reader, "the name of a node"))
          ? read_name(reader)
          : NULL;
  if (node) {
    node->label = label;
    node->types.items = ARENA_COPY(&reader->session->arena, types.items, types.count);
    node->types.count = types.count;
    VEC_PUSH(&dump->nodes, node);
  }
  VEC_FREE(&types);
  return node && read_trimmings(reader, node) && read_operands(reader, node);
}

static void enter_line(DumpReader *reader, const char *start) {
  reader->at = start;
  reader->end = start + strcspn(start, "\n");
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

// The failure's nodes stand on the lines up to the function's name.
static bool read_failure(DumpReader *reader, const char *start, Dump *dump) {
  static const char *const intrinsic_marks[] = {"intrinsic %", "target intrinsic %"};
  dump->is_failure = true;
  start += strspn(start, " \t\r\n");
  for (size_t i = 0; i < COUNT_OF(intrinsic_marks); i++)
    if (starts_with(start, intrinsic_marks[i])) {
      const char *const name = start + strlen(intrinsic_marks[i]);
      enter_line(reader, name);
      dump->intrinsic = take_text(reader, dump_name_length(name));
      dump->intrinsic_range = range_of(reader, name, reader->at);
      return *dump->intrinsic || expected(reader, "the name of an intrinsic");
    }
  enter_line(reader, start);
  if (!find_node_line(start))
    return expected(reader, "a node, such as t3: i32 = add t1, t2");
  for (const char *line = start; *line && !starts_with(line + strspn(line, " \t>"), "In function:");
       line = next_line(line))
    if (find_node_line(line)) {
      enter_line(reader, find_node_line(line));
      if (!read_node(reader, dump))
        return false;
    }
  return true;
}

// A DAG's lines follow its heading without a gap. Without a heading, all lines of nodes count.
static bool read_last_dag(DumpReader *reader, Dump *dump) {
  static const char heading[] = "SelectionDAG has ";
  const char *line = reader->source->text;
  const bool has_heading = strstr(line, heading);
  while (strstr(line, heading))
    line = next_line(strstr(line, heading));
  for (; *line && (!has_heading || find_node_line(line)); line = next_line(line))
    if (find_node_line(line)) {
      enter_line(reader, find_node_line(line));
      if (!read_node(reader, dump))
        return false;
    }
  enter_line(reader, line);
  return dump->nodes.count || expected(reader, "a node, such as t3: i32 = add t1, t2");
}

bool read_dump(Session *session, const Source *source, Dump *dump) {
  DumpReader reader = {session, source};
  const char *const failure = strstr(source->text, failure_mark);
  return failure ? read_failure(&reader, failure + strlen(failure_mark), dump)
                 : read_last_dag(&reader, dump);
}
