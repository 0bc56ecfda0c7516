#include "cli/lsp/protocol/transport.h"

#include "support/source/loader.h"
#include "support/text/spelling.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_HEADER = 1 << 16 };

void log_line(const Transport *transport, LogLevel level, const char *format, ...) {
  if (level > transport->log_level)
    return;
  Buffer line = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&line, format, arguments);
  va_end(arguments);
  fprintf(stderr, "dagfold-lsp: %s%s\n", level == LOG_ERROR ? "error: " : "", buffer_string(&line));
  buffer_free(&line);
}

// Receiving

// Without its line end. Of a line over the limit, only the last part is kept.
static bool read_line(Buffer *line, size_t limit) {
  line->length = 0;
  int letter;
  while ((letter = getchar()) != EOF && letter != '\n') {
    if (line->length == limit) {
      memmove(line->data, line->data + limit / 2, limit / 2);
      line->length = limit / 2;
    }
    buffer_char(line, (char)letter);
  }
  if (line->length && line->data[line->length - 1] == '\r')
    line->length--;
  buffer_string(line);
  return letter != EOF || line->length;
}

// The header need not begin the line, which may hold the end of a message whose length was wrong.
// Returns -1 if it is not there, or is not a number within the limit.
static long content_length(const Buffer *line) {
  static const char name[] = "Content-Length:";
  for (size_t end = line->length; end >= sizeof name - 1; end--) {
    if (!same_but_for_case(line->data + end - (sizeof name - 1), name, sizeof name - 1))
      continue;
    char *after;
    const long length = strtol(line->data + end, &after, 10);
    const bool is_number = after != line->data + end && !after[strspn(after, " \t")];
    return is_number && length >= 0 && length <= MAX_TOTAL_TEXT ? length : -1;
  }
  return -1;
}

static bool read_framed(const Transport *transport, Buffer *body) {
  long length = -1;
  bool has_header = false;
  while (read_line(body, MAX_HEADER)) {
    if (!body->length && length >= 0) {
      buffer_extend(body, (size_t)length);
      return fread(body->data, 1, body->length, stdin) == body->length;
    }
    if (!body->length && has_header)
      log_line(transport, LOG_ERROR, "a message has no valid Content-Length");
    has_header = body->length;
    length = content_length(body) >= 0 ? content_length(body) : length;
  }
  return false;
}

static bool read_delimited(Buffer *body) {
  Buffer line = {0};
  while (read_line(&line, MAX_TOTAL_TEXT)) {
    const char *const text = line.data + strspn(line.data, " \t");
    if (body->length && strncmp(text, "// -----", strlen("// -----")) == 0)
      break;
    if (*text && strncmp(text, "//", 2) != 0)
      buffer_format(body, "%s\n", text);
  }
  buffer_free(&line);
  return body->length;
}

// 0 if there is no escape of a surrogate at the place, 1 for the first of a pair, 2 for the second.
static int surrogate_at(const char *text) {
  if (text[0] != '\\' || text[1] != 'u' || tolower((unsigned char)text[2]) != 'd' ||
      strspn(text + 3, "0123456789abcdefABCDEF") < 3 || text[3] < '8')
    return 0;
  return strchr("89abAB", text[3]) ? 1 : 2;
}

// Editors may send half a surrogate pair, or bytes that are not UTF-8. To refuse the message would
// lose an edit, so each becomes U+FFFD.
static json_t *parse_leniently(const Buffer *body, json_error_t *error) {
  enum { ESCAPE = 6 };
  static const char replacement[ESCAPE] = {'\\', 'u', 'f', 'f', 'f', 'd'};
  json_t *const mended = json_textn(body->data, body->length);
  Buffer text = {0};
  buffer_write(&text, json_string_value(mended), json_string_length(mended));
  buffer_string(&text);
  for (char *at = text.data; (at = strchr(at, '\\')) && at[1]; at += 2) {
    if (surrogate_at(at) == 1 && surrogate_at(at + ESCAPE) == 2)
      at += ESCAPE;
    else if (surrogate_at(at))
      memcpy(at, replacement, ESCAPE);
  }
  json_t *const message =
      json_loadb(text.data, text.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, error);
  buffer_free(&text);
  json_decref(mended);
  return message;
}

json_t *transport_receive(const Transport *transport, bool *is_malformed) {
  Buffer body = {0};
  json_t *message = NULL;
  *is_malformed = false;
  if (transport->is_delimited ? read_delimited(&body) : read_framed(transport, &body)) {
    log_line(transport, LOG_VERBOSE, "<- %s", buffer_string(&body));
    json_error_t error;
    message = parse_leniently(&body, &error);
    *is_malformed = !message;
    message = message ? message : json_text(error.text);
  }
  buffer_free(&body);
  return message;
}

// Sending

static int append_text(const char *text, size_t length, void *buffer) {
  buffer_write(buffer, text, length);
  return 0;
}

static void send_message(const Transport *transport, json_t *message) {
  Buffer body = {0};
  json_dump_callback(message, append_text, &body,
                     transport->is_pretty ? JSON_INDENT(2) | JSON_SORT_KEYS : JSON_COMPACT);
  printf("Content-Length: %zu\r\n\r\n", body.length);
  fwrite(body.data, 1, body.length, stdout);
  fflush(stdout);
  log_line(transport, LOG_VERBOSE, "-> %s", buffer_string(&body));
  buffer_free(&body);
  json_decref(message);
}

void send_result(const Transport *transport, const json_t *id, json_t *result) {
  send_message(transport, json_pack("{ss sO so?}", "jsonrpc", "2.0", "id", id, "result", result));
}

void send_notification(const Transport *transport, const char *method, json_t *params) {
  send_message(transport,
               json_pack("{ss ss so*}", "jsonrpc", "2.0", "method", method, "params", params));
}

void send_request(const Transport *transport, const char *method, json_t *params) {
  send_message(transport, json_pack("{ss ss ss so*}", "jsonrpc", "2.0", "id", method, "method",
                                    method, "params", params));
}

void send_error(const Transport *transport, const json_t *id, ErrorCode code, const char *message) {
  send_message(transport, json_pack("{ss sO? s{si so}}", "jsonrpc", "2.0", "id", id, "error",
                                    "code", code, "message", json_text(message)));
}
