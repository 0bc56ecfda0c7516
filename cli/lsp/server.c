// One thread reads messages, and each analysis has another. All else happens here, so an answer
// never waits for a lock. Messages take effect in their order.
#include "cli/lsp/server.h"

#include "cli/lsp/project/paths.h"
#include "cli/lsp/protocol/uri.h"
#include "cli/lsp/requests.h"

enum {
  READER_STACK_SIZE = 8 << 20,
  // How long an edit is held back for the requests before it, in milliseconds, where a run is
  // expected to be quick; and how long `shutdown` is for diagnostics.
  PATIENCE = 500,
};

typedef enum LifeStage { STAGE_NEW, STAGE_SERVING, STAGE_SHUT_DOWN, STAGE_EXITED } LifeStage;

typedef struct Server {
  const Transport *transport;
  Mailbox mailbox;
  Workspace workspace;
  Answerer answerer;
  LifeStage stage;
  int status;
  Events backlog;        // messages that have yet to take effect
  double held_since;     // when the first of those began to be held back, or 0
  VEC(json_t *) waiting; // requests that wait for a run
} Server;

static const char *method_of(const json_t *message) {
  const char *const method = json_string_value(json_at(message, "method"));
  return method ? method : "";
}

static bool is_method(const json_t *message, const char *method) {
  return strcmp(method_of(message), method) == 0;
}

static bool is_exit(const json_t *message) {
  return is_method(message, "exit") && !json_at(message, "id");
}

static void *read_messages(void *context) {
  Server *const server = context;
  for (bool goes_on = true; goes_on;) {
    bool is_malformed;
    json_t *const message = transport_receive(server->transport, &is_malformed);
    goes_on = message && !is_exit(message);
    mailbox_post(&server->mailbox, (Event){!message       ? EVENT_END_OF_INPUT
                                           : is_malformed ? EVENT_MALFORMED
                                                          : EVENT_MESSAGE,
                                           message});
  }
  return NULL;
}

// The life cycle

static void add_workspace(Project *project, const json_t *uri) {
  const char *const path =
      json_is_string(uri) ? path_of_uri(json_string_value(uri), &project->arena) : "";
  if (path_is_absolute(path))
    words_add(&project->workspaces, path);
}

static void initialize(Server *server, const json_t *message) {
  enum { INCREMENTAL = 2 };
  const json_t *const folders = json_at(message, "params.workspaceFolders");
  for (size_t i = 0; i < json_array_size(folders); i++)
    add_workspace(&server->workspace.project, json_at(json_array_get(folders, i), "uri"));
  add_workspace(&server->workspace.project, json_at(message, "params.rootUri"));
  server->answerer.capabilities = json_incref(json_at(message, "params.capabilities"));
  json_t *const capabilities = announce_requests(&server->answerer);
  json_object_set_new(capabilities, "positionEncoding", json_string("utf-16"));
  json_object_set_new(
      capabilities, "textDocumentSync",
      json_pack("{sb si sb}", "openClose", true, "change", INCREMENTAL, "save", true));
  send_result(server->transport, json_at(message, "id"),
              json_pack("{so s{ss ss}}", "capabilities", capabilities, "serverInfo", "name",
                        "dagfold-lsp", "version", DAGFOLD_VERSION));
  server->stage = STAGE_SERVING;
}

// Notifications. Each returns false if its parameters are malformed.

static bool watch_files(Server *server, const json_t *params) {
  (void)params;
  if (json_is_true(json_at(server->answerer.capabilities,
                           "workspace.didChangeWatchedFiles.dynamicRegistration")))
    send_request(server->transport, "client/registerCapability",
                 json_pack("{s[{ss ss s{s[{ss}{ss}]}}]}", "registrations", "id", "files", "method",
                           "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                           "globPattern", "**/*.td", "globPattern",
                           "**/tablegen_compile_commands.yml"));
  return true;
}

static const Document *named_document(const Server *server, const json_t *params) {
  const char *const uri = json_string_value(json_at(params, "textDocument.uri"));
  return uri ? workspace_document(&server->workspace, uri) : NULL;
}

static json_int_t named_version(const json_t *params) {
  return json_integer_value(json_at(params, "textDocument.version"));
}

static bool open_document(Server *server, const json_t *params) {
  const char *const uri = json_string_value(json_at(params, "textDocument.uri"));
  const json_t *const text = json_at(params, "textDocument.text");
  if (!uri || !*uri || !json_is_string(text))
    return false;
  workspace_open(&server->workspace,
                 document_create(uri, named_version(params), json_string_value(text),
                                 json_string_length(text)));
  return true;
}

static bool change_document(Server *server, const json_t *params) {
  const Document *const old = named_document(server, params);
  Document *const changed =
      old ? document_change(old, named_version(params), json_at(params, "contentChanges")) : NULL;
  if (changed)
    workspace_change(&server->workspace, changed);
  return changed;
}

static bool close_document(Server *server, const json_t *params) {
  const Document *const document = named_document(server, params);
  if (document)
    workspace_close(&server->workspace, document);
  return document;
}

static bool refresh(Server *server, const json_t *params) {
  (void)params;
  workspace_refresh(&server->workspace);
  return true;
}

static void take_notification(Server *server, const json_t *message) {
  static const struct {
    const char *method;
    bool (*take)(Server *server, const json_t *params);
  } takers[] = {
      {"initialized", watch_files},
      {"textDocument/didOpen", open_document},
      {"textDocument/didChange", change_document},
      {"textDocument/didClose", close_document},
      {"textDocument/didSave", refresh},
      {"workspace/didChangeWatchedFiles", refresh},
  };
  for (size_t i = 0; server->stage == STAGE_SERVING && i < COUNT_OF(takers); i++)
    if (is_method(message, takers[i].method) && !takers[i].take(server, json_at(message, "params")))
      log_line(server->transport, LOG_ERROR,
               "ignored a %s that is malformed, or is about a document that is not open",
               takers[i].method);
}

// Requests

static void take_request(Server *server, json_t *message) {
  const json_t *const id = json_at(message, "id");
  if (server->stage == STAGE_NEW && is_method(message, "initialize")) {
    initialize(server, message);
  } else if (server->stage == STAGE_NEW) {
    send_error(server->transport, id, SERVER_NOT_INITIALIZED, "initialize must come first");
  } else if (server->stage == STAGE_SHUT_DOWN) {
    send_error(server->transport, id, INVALID_REQUEST, "only exit may follow shutdown");
  } else if (is_method(message, "initialize")) {
    send_error(server->transport, id, INVALID_REQUEST, "initialize may come only once");
  } else if (is_method(message, "shutdown")) {
    server->stage = STAGE_SHUT_DOWN;
    send_result(server->transport, id, NULL);
  } else if (!try_request(&server->answerer, message, true)) {
    VEC_PUSH(&server->waiting, json_incref(message));
  }
}

static void drop_waiting(Server *server, uint32_t index) {
  json_decref(server->waiting.items[index]);
  VEC_REMOVE(&server->waiting, index);
}

static void retry_waiting(Server *server) {
  for (uint32_t i = 0; i < server->waiting.count;)
    if (try_request(&server->answerer, server->waiting.items[i], false))
      drop_waiting(server, i);
    else
      i++;
}

// One that is still in the backlog is answered in its turn, as the protocol allows.
static void cancel_request(Server *server, const json_t *id) {
  for (uint32_t i = server->waiting.count; i-- > 0;)
    if (json_equal(json_at(server->waiting.items[i], "id"), id)) {
      send_error(server->transport, id, REQUEST_CANCELLED, "the request was cancelled");
      drop_waiting(server, i);
    }
}

// The order of messages

// Whether the answer to the request would be about other text after the edit.
static bool is_overtaken(const Server *server, const json_t *request, const json_t *edit) {
  const Document *const document = named_document(server, json_at(request, "params"));
  return document && document == named_document(server, json_at(edit, "params"));
}

// How long the message should be held back for what came before it.
static int hold_for_edit(Server *server, const json_t *edit, int left) {
  const Document *const document = named_document(server, json_at(edit, "params"));
  const Unit *const unit = document ? workspace_unit(&server->workspace, document) : NULL;
  for (uint32_t i = server->waiting.count; unit && i-- > 0;) {
    if (!is_overtaken(server, server->waiting.items[i], edit))
      continue;
    if (!unit->analysis)
      return WAIT_FOREVER;
    if (!unit->is_large && left > 0)
      return left;
    send_error(server->transport, json_at(server->waiting.items[i], "id"), CONTENT_MODIFIED,
               "the document has changed");
    drop_waiting(server, i);
  }
  return 0;
}

static int hold_for(Server *server, const Event *event) {
  const int left =
      server->held_since > 0 ? (int)(server->held_since + PATIENCE - os_milliseconds()) : PATIENCE;
  if (is_method(event->json, "textDocument/didChange") ||
      is_method(event->json, "textDocument/didClose"))
    return hold_for_edit(server, event->json, left);
  if (event->kind != EVENT_END_OF_INPUT && !is_exit(event->json) &&
      !is_method(event->json, "shutdown"))
    return 0;
  if (server->waiting.count)
    return WAIT_FOREVER;
  VEC_EACH (unit, &server->workspace.units)
    if (server->stage == STAGE_SERVING && !(*unit)->is_reported && left > 0)
      return left;
  return 0;
}

static void take_message(Server *server, json_t *message) {
  const json_t *const id = json_at(message, "id");
  const bool has_valid_id = json_is_integer(id) || json_is_string(id);
  const bool has_method = json_is_string(json_at(message, "method"));
  if (!json_at(message, "method") && (json_at(message, "result") || json_at(message, "error")))
    return; // an answer to a request of ours
  if (!has_method || (id && !has_valid_id))
    send_error(server->transport, has_valid_id ? id : NULL, INVALID_REQUEST,
               "a message must be an object with a method; an id is an integer or a string");
  else if (id)
    take_request(server, message);
  else if (is_method(message, "$/cancelRequest"))
    cancel_request(server, json_at(message, "params.id"));
  else
    take_notification(server, message);
}

static void take_effect(Server *server, const Event *event) {
  if (event->kind == EVENT_END_OF_INPUT || is_exit(event->json)) {
    server->status = server->stage != STAGE_SHUT_DOWN;
    server->stage = STAGE_EXITED;
  } else if (event->kind == EVENT_MALFORMED) {
    send_error(server->transport, NULL, PARSE_ERROR, json_string_value(event->json));
  } else {
    take_message(server, event->json);
  }
  json_decref(event->json);
}

// Returns how long there is nothing to do, unless an event comes.
static int work_off_backlog(Server *server) {
  Events *const backlog = &server->backlog;
  uint32_t done = 0;
  int hold = 0;
  while (done < backlog->count && !(hold = hold_for(server, &backlog->items[done]))) {
    take_effect(server, &backlog->items[done++]);
    server->held_since = 0;
  }
  if (hold && server->held_since <= 0)
    server->held_since = os_milliseconds();
  backlog->count -= done;
  if (done)
    memmove(backlog->items, backlog->items + done, backlog->count * sizeof *backlog->items);
  return hold ? hold : WAIT_FOREVER;
}

static void take_events(Server *server, int milliseconds) {
  Events events = mailbox_take(&server->mailbox, milliseconds);
  VEC_EACH (event, &events) {
    if (event->run) {
      workspace_handle(&server->workspace, event);
      continue;
    }
    // It may be all that holds up the messages before it.
    if (is_method(event->json, "$/cancelRequest"))
      cancel_request(server, json_at(event->json, "params.id"));
    VEC_PUSH(&server->backlog, *event);
  }
  VEC_FREE(&events);
}

static void free_server(Server *server) {
  assert(!server->waiting.count && !server->backlog.count);
  workspace_free(&server->workspace);
  VEC_EACH (event, &server->mailbox.events)
    json_decref(event->json);
  VEC_FREE(&server->mailbox.events);
  os_monitor_destroy(server->mailbox.monitor);
  VEC_FREE(&server->backlog);
  VEC_FREE(&server->waiting);
  json_decref(server->answerer.capabilities);
}

int serve(const Transport *transport, Project project) {
  Server server = {
      transport, {os_monitor_create()}, {transport, &server.mailbox, project}, {&server.workspace}};
  server.workspace.project.includes.documents = &server.workspace.documents;
  OsThread *const reader = os_thread_start(READER_STACK_SIZE, read_messages, &server);
  for (int idle = WAIT_FOREVER; server.stage != STAGE_EXITED;) {
    take_events(&server, idle);
    retry_waiting(&server);
    idle = work_off_backlog(&server);
    if (server.stage == STAGE_SERVING)
      workspace_start_runs(&server.workspace);
  }
  os_thread_join(reader);
  free_server(&server);
  return server.status;
}
