// The session's life, its errors and scratch memory, and the pipeline.
#include "verify/verify.h"
#include <stdarg.h>
#include <stdlib.h>

static const char *const known_names[KNOWN_COUNT] = {
    [KNOWN_BB] = "bb",
    [KNOWN_COND] = "cond",
    [KNOWN_VT] = "vt",
    [KNOWN_TIMM] = "timm",
    [KNOWN_TGLOBALADDR] = "tglobaladdr",
    [KNOWN_TEXTERNALSYM] = "texternalsym",
    [KNOWN_TFRAMEINDEX] = "tframeindex",
    [KNOWN_TCONSTPOOL] = "tconstpool",
    [KNOWN_TJUMPTABLE] = "tjumptable",
    [KNOWN_IMM] = "imm",
    [KNOWN_GLOBALADDR] = "globaladdr",
    [KNOWN_FRAMEINDEX] = "frameindex",
    [KNOWN_LD] = "ld",
    [KNOWN_ST] = "st",
    [KNOWN_ATOMIC_LOAD] = "atomic_load",
    [KNOWN_ATOMIC_STORE] = "atomic_store",
    [KNOWN_SETCC] = "setcc",
    [KNOWN_BR] = "br",
    [KNOWN_BRCOND] = "brcond",
};

static void *allocate_from_libc(void *user, void *memory, size_t size) {
  (void)user;
  if (size)
    return realloc(memory, size);
  free(memory);
  return NULL;
}

DfgSession *dfg_open(const DfgOptions *options) {
  if (!options || !options->target)
    return NULL;
  DfgAllocator *const allocate = options->allocate ? options->allocate : allocate_from_libc;
  DfgSession *const session = allocate(options->user, NULL, sizeof *session);
  if (!session)
    return NULL;
  *session =
      (DfgSession){.options = *options, .pool = {.allocate = allocate, .user = options->user}};
  for (unsigned i = 0; i < KNOWN_COUNT; i++)
    session->known[i] = dagfold_find(options->target, DAGFOLD_OPCODES, known_names[i]);
  for (unsigned i = 0; i < options->target->names[DAGFOLD_OPCODES].limit; i++)
    if (dagfold_node_info(options->target, i).flags & DAGFOLD_NODE_MAY_BECOME_TRAP)
      session->has_late_traps = true;
  return session;
}

void dfg_close(DfgSession *session) {
  if (!session)
    return;
  dfg_free_scratch(session, session->stack.items);
  dfg_free_scratch(session, session->forwards.items);
  dfg_pool_release(&session->pool);
  dfg_free_scratch(session, session);
}

DfgOptions *dfg_options(DfgSession *session) { return &session->options; }

DfgModule *dfg_module(DfgSession *session) { return &session->module; }

DfgUsage dfg_usage(const DfgSession *session) {
  return (DfgUsage){session->node_count, session->pool.in_use, session->pool.reserved};
}

static unsigned find(DfgSession *session, DagfoldNameKind kind, const char *what,
                     const char *name) {
  const unsigned number = dagfold_find(session->options.target, kind, name);
  if (!number)
    dfg_fail(session, DFG_REFUSED, "the target has no %s named '%s'", what, name);
  return number;
}

unsigned dfg_opcode(DfgSession *session, const char *name) {
  return find(session, DAGFOLD_OPCODES, "node", name);
}

unsigned dfg_type(DfgSession *session, const char *name) {
  return find(session, DAGFOLD_TYPES, "type", name);
}

unsigned dfg_condition(DfgSession *session, const char *name) {
  return find(session, DAGFOLD_CONDITIONS, "condition", name);
}

DfgStatus dfg_status(const DfgSession *session) { return session->status; }

const char *dfg_error(const DfgSession *session) { return session->error; }

void dfg_clear_error(DfgSession *session) {
  session->status = DFG_OK;
  session->error[0] = '\0';
}

bool dfg_fail(DfgSession *session, DfgStatus status, const char *format, ...) {
  if (session->status != DFG_OK)
    return false;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(session->error, sizeof session->error, format, arguments);
  va_end(arguments);
  for (char *at = session->error; *at; at++) // a name may hold anything
    if ((unsigned char)*at < ' ')
      *at = ' ';
  session->status = status;
  return false;
}

bool dfg_out_of_memory(DfgSession *session) {
  return dfg_fail(session, DFG_NO_MEMORY, "out of memory");
}

void *dfg_resize_scratch(DfgSession *session, void *memory, size_t count, size_t size) {
  const Pool *const pool = &session->pool;
  void *const resized =
      count < SIZE_MAX / size ? pool->allocate(pool->user, memory, (count + 1) * size) : NULL;
  if (!resized)
    dfg_out_of_memory(session);
  return resized;
}

void *dfg_scratch(DfgSession *session, size_t count, size_t size) {
  void *const memory = dfg_resize_scratch(session, NULL, count, size);
  return memory ? memset(memory, 0, count * size) : NULL;
}

void dfg_free_scratch(DfgSession *session, void *memory) {
  if (memory)
    session->pool.allocate(session->pool.user, memory, 0);
}

bool dfg_reserve(DfgSession *session, NodeStack *stack, size_t count) {
  if (count <= stack->capacity)
    return true;
  const size_t capacity = count > 2 * stack->capacity ? count : 2 * stack->capacity;
  DfgNode **const items = dfg_resize_scratch(session, stack->items, capacity, sizeof *items);
  if (!items)
    return false;
  stack->items = items;
  stack->capacity = capacity;
  return true;
}

bool dfg_each_function(DfgSession *session, bool (*pass)(DfgFunction *function)) {
  assert(!session->stack.count && !session->forwards.count);
  for (DfgFunction *function = session->module.first; function; function = function->next)
    if (function->first && !pass(function))
      return false;
  return true;
}

static bool will_order(const DfgPass *rest, const DfgPass *end) {
  while (rest != end && rest->run != dfg_schedule && rest->run != dfg_select)
    rest++;
  return rest != end;
}

static bool verify_around(DfgSession *session, const char *when, const char *pass,
                          bool is_unscheduled) {
  if (!session->options.verify || (is_unscheduled ? dfg_verify_unscheduled : dfg_verify)(session))
    return true;
  const size_t length = strlen(session->error);
  snprintf(session->error + length, sizeof session->error - length, " (%s %s)", when, pass);
  return false;
}

bool dfg_run(DfgSession *session, const DfgPass *passes, size_t count) {
  if (session->status != DFG_OK || (count && !verify_around(session, "before", passes[0].name,
                                                            will_order(passes, passes + count))))
    return false;
  for (size_t i = 0; i < count; i++) {
    if (!passes[i].run(session) || session->status != DFG_OK)
      return dfg_fail(session, DFG_INVALID, "%s failed", passes[i].name);
    if (!verify_around(session, "after", passes[i].name,
                       will_order(passes + i + 1, passes + count)))
      return false;
  }
  return true;
}
