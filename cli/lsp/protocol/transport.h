// JSON-RPC messages on standard input and output, and the log on standard error.
#ifndef DAGFOLD_CLI_LSP_PROTOCOL_TRANSPORT_H
#define DAGFOLD_CLI_LSP_PROTOCOL_TRANSPORT_H

#include "cli/lsp/protocol/json.h"
#include "support/os/format.h"

typedef enum LogLevel { LOG_ERROR, LOG_INFO, LOG_VERBOSE } LogLevel;

typedef struct Transport {
  bool is_delimited; // messages come without headers, between lines of `// -----`
  bool is_pretty;
  LogLevel log_level;
} Transport;

typedef enum ErrorCode {
  PARSE_ERROR = -32700,
  INVALID_REQUEST = -32600,
  METHOD_NOT_FOUND = -32601,
  INVALID_PARAMS = -32602,
  SERVER_NOT_INITIALIZED = -32002,
  REQUEST_FAILED = -32803,
  CONTENT_MODIFIED = -32801,
  REQUEST_CANCELLED = -32800,
} ErrorCode;

// Returns null at the end of the input. A message that is not JSON sets `*is_malformed`, and comes
// as a string that says why. One thread may receive while another sends.
json_t *transport_receive(const Transport *transport, bool *is_malformed);

// These take over the result or the parameters, where null stands for JSON's null.
void send_result(const Transport *transport, const json_t *id, json_t *result);
void send_notification(const Transport *transport, const char *method, json_t *params);
// Its id is its method, and its answer is of no interest.
void send_request(const Transport *transport, const char *method, json_t *params);
// The id may be null.
void send_error(const Transport *transport, const json_t *id, ErrorCode code, const char *message);

PRINTF_LIKE(3) void log_line(const Transport *transport, LogLevel level, const char *format, ...);

#endif
