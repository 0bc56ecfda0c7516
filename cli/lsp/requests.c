#include "cli/lsp/analysis/report.h"
#include "cli/lsp/features/features.h"
#include "cli/lsp/query_context.h"

typedef struct Request {
  const Answerer *answerer;
  const json_t *id, *params;
  const Handler *handler;
  bool is_first_try;
} Request;

json_t *announce_requests(const Answerer *answerer) {
  json_t *const capabilities =
      json_pack("{s{s[s]}}", "codeActionProvider", "codeActionKinds", "quickfix");
  Arena arena = {0};
  QueryContext context = {answerer};
  const LspQuery query = {&context, NULL, &arena};
  if (!query_client_has(&query,
                        "textDocument.codeAction.codeActionLiteralSupport.codeActionKind.valueSet",
                        "quickfix"))
    json_object_set(capabilities, "codeActionProvider", json_true());
  features_announce(&query, capabilities);
  arena_free(&arena);
  return capabilities;
}

static bool refuse(const Request *request, ErrorCode code, const char *message) {
  send_error(request->answerer->workspace->transport, request->id, code, message);
  return true;
}

static bool answer(const Request *request, json_t *result) {
  send_result(request->answerer->workspace->transport, request->id, result);
  return true;
}

// Requests about the whole workspace

static bool is_settled(const Request *request) {
  Workspace *const workspace = request->answerer->workspace;
  bool is_current = true;
  VEC_EACH (unit, &workspace->units) {
    if (request->is_first_try)
      unit_check_files(workspace, *unit);
    is_current &= unit_is_current(*unit);
  }
  return is_current;
}

static bool try_everywhere(const Request *request) {
  if (!is_settled(request))
    return false;
  json_t *const all = json_array();
  VEC_EACH (unit, &request->answerer->workspace->units) {
    Arena arena = {0};
    QueryContext context = {request->answerer};
    LspQuery query = {&context, request->params, &arena, (*unit)->analysis};
    json_t *const result = query.analysis->root ? request->handler->answer(&query) : NULL;
    json_unite(all, result);
    json_decref(result);
    places_free(&context.places);
    arena_free(&arena);
  }
  return answer(request, all);
}

// Requests about one document

static bool try_code_actions(const Request *request, const Document *document, const Unit *unit) {
  const json_t *const range = json_at(request->params, "range");
  const json_t *const only = json_at(request->params, "context.only");
  uint32_t offset;
  if (!document_offset(document, json_at(range, "start"), &offset) ||
      !document_offset(document, json_at(range, "end"), &offset))
    return refuse(request, INVALID_PARAMS, "the request has no valid range");
  json_t *const kind = json_string("quickfix");
  const bool is_wanted = !json_array_size(only) || json_holds(only, kind);
  json_decref(kind);
  if (!is_wanted)
    return answer(request, json_array());
  return unit->is_reported &&
         answer(request,
                quick_fixes(document->uri, json_object_get(unit->report, document->uri), range));
}

static bool is_fresh_enough(const Request *request, const Unit *unit, const LspQuery *query) {
  if (unit_is_current(unit))
    return true;
  if (!unit->is_large || !query->source)
    return false;
  return request->handler->freshness == NEEDS_ANY ||
         (request->handler->freshness == NEEDS_POSITION &&
          places_has_line(query_places(query), query->source, query->offset));
}

static bool run_handler(const Request *request, LspQuery *query, const json_t *position) {
  if (!query->source)
    return answer(request, NULL);
  query->at = position ? query_locate(query, position) : NO_LOCATION;
  json_t *const result = request->handler->answer(query);
  if (!query->refusal)
    return answer(request, result);
  json_decref(result);
  return refuse(request, REQUEST_FAILED, query->refusal);
}

static bool needs_position(const char *method) {
  static const char *const methods[] = {"hover",      "definition",    "references",
                                        "rename",     "prepareRename", "documentHighlight",
                                        "completion", "signatureHelp"};
  for (size_t i = 0; i < COUNT_OF(methods); i++)
    if (strcmp(strchr(method, '/') + 1, methods[i]) == 0)
      return true;
  return false;
}

static bool try_feature(const Request *request, const Document *document, Unit *unit) {
  const json_t *const position = json_at(request->params, "position");
  Arena arena = {0};
  QueryContext context = {request->answerer, document};
  LspQuery query = {&context,
                    request->params,
                    &arena,
                    unit->analysis,
                    .text = document->text.data,
                    .length = (uint32_t)document->text.length};
  if ((position || needs_position(request->handler->method)) &&
      !document_offset(document, position, &query.offset))
    return refuse(request, INVALID_PARAMS, "the request has no valid position");
  if (request->is_first_try)
    unit_check_files(request->answerer->workspace, unit);
  query.source = unit->analysis ? analysis_source(unit->analysis, document->path) : NULL;
  const bool is_done =
      is_fresh_enough(request, unit, &query) && run_handler(request, &query, position);
  places_free(&context.places);
  arena_free(&arena);
  return is_done;
}

static bool try_in_document(const Request *request) {
  const Workspace *const workspace = request->answerer->workspace;
  const char *const uri = json_string_value(json_at(request->params, "textDocument.uri"));
  if (!uri)
    return refuse(request, INVALID_PARAMS, "the request names no document");
  const Document *const document = workspace_document(workspace, uri);
  if (!document)
    return answer(request, NULL);
  Unit *const unit = workspace_unit(workspace, document);
  return request->handler ? try_feature(request, document, unit)
                          : try_code_actions(request, document, unit);
}

bool try_request(const Answerer *answerer, const json_t *message, bool is_first_try) {
  const char *const method = json_string_value(json_at(message, "method"));
  Request request = {answerer, json_at(message, "id"), json_at(message, "params"), NULL,
                     is_first_try};
  if (strcmp(method, "dagfold/sync") == 0)
    return is_settled(&request) && answer(&request, NULL);
  if (strcmp(method, "textDocument/codeAction") == 0)
    return try_in_document(&request);
  for (request.handler = feature_handlers; request.handler->method; request.handler++)
    if (strcmp(request.handler->method, method) == 0)
      return strncmp(method, "workspace/", strlen("workspace/")) == 0 ? try_everywhere(&request)
                                                                      : try_in_document(&request);
  return refuse(&request, METHOD_NOT_FOUND, "the server has no such method");
}
