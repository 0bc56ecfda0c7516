#include "patterns/smt/solver.h"

#include "support/os/os.h"

#include <errno.h>

// A solver that overruns its limit this far is taken to hang.
enum { LEAST_SECONDS = 120, STEPS_A_SECOND = 50000 };
enum { STACK_SIZE = 256 << 10, LONGEST_QUOTE = 200 };

void smt_free(SmtSolver *solver) {
  VEC_EACH (query, &solver->queries)
    free(query->model);
  VEC_FREE(&solver->queries);
  symbols_free(&solver->scripts);
}

uint32_t smt_ask(SmtSolver *solver, const BvPool *pool, const Bv *truth, BvList *inputs,
                 Location at) {
  Buffer script = {0};
  buffer_format(&script,
                "(set-option :produce-models true)\n"
                "(set-option :reproducible-resource-limit %u)\n",
                solver->options.limit);
  bv_write_script(pool, truth, inputs, &script);
  const Symbol text = symbol_intern(&solver->scripts, script.data, script.length);
  buffer_free(&script);
  if (text > solver->queries.count)
    VEC_PUSH(&solver->queries, (SmtQuery){symbol_text(&solver->scripts, text), at, inputs->count});
  return text - 1;
}

// Replies

static bool take(const char **text, const char *word) {
  *text += strspn(*text, " \t\r\n");
  const bool is_there = !strncmp(*text, word, strlen(word));
  *text += is_there ? strlen(word) : 0;
  return is_there;
}

static bool is_at_end(const char *text) { return take(&text, "") && !*text; }

static bool take_number(const char **text, int base, uint64_t *number) {
  char *end = NULL;
  errno = 0;
  *number = strtoull(*text, &end, base);
  const bool is_there = end != *text && !errno;
  *text = end;
  return is_there;
}

static bool take_value(const char **text, uint64_t *value) {
  uint64_t width;
  *value = take(text, "true");
  if (*value || take(text, "false"))
    return true;
  if (take(text, "(_ bv"))
    return take_number(text, 10, value) && take_number(text, 10, &width) && take(text, ")");
  return take(text, "#x") ? take_number(text, 16, value)
                          : take(text, "#b") && take_number(text, 2, value);
}

static bool read_model(const char *text, SmtQuery *query) {
  query->model = memory_zeroed(query->input_count + 1, sizeof *query->model);
  bool is_sound = !query->input_count || take(&text, "(");
  for (uint64_t i = 0, name; is_sound && i < query->input_count; i++)
    is_sound = take(&text, "(") && take(&text, "v") && take_number(&text, 10, &name) &&
               take_value(&text, &query->model[i]) && take(&text, ")");
  return is_sound && (!query->input_count || take(&text, ")")) && is_at_end(text);
}

// Returns SMT_PENDING for nonsense. Without a model, the request for one may get an error.
static SmtAnswer read_reply(const char *text, SmtQuery *query) {
  if (take(&text, "sat"))
    return read_model(text, query) ? SMT_SAT : SMT_PENDING;
  if (take(&text, "unknown"))
    return is_at_end(text) || take(&text, "(") ? SMT_GAVE_UP : SMT_PENDING;
  const bool is_unsat = take(&text, "unsat");
  return is_unsat && (is_at_end(text) || (query->input_count && take(&text, "(error")))
             ? SMT_UNSAT
             : SMT_PENDING;
}

// Running

typedef struct Mishap {
  const SmtQuery *query; // null for none
  OsEnding ending;
  int failure; // the errno, if it did not start
  Buffer reply;
} Mishap;

typedef struct Crew {
  SmtSolver *solver;
  OsMonitor *monitor; // for the rest, and for the solver's count
  uint32_t next;
  Mishap mishap; // the one of the earliest query
} Crew;

static Mishap run_query(const SmtOptions *options, SmtQuery *query) {
  Mishap mishap = {query};
  mishap.ending =
      os_run(options->command, query->script, &mishap.reply,
             options->seconds ? options->seconds : LEAST_SECONDS + options->limit / STEPS_A_SECOND);
  mishap.failure = errno;
  const char *const reply = buffer_string(&mishap.reply);
  if (mishap.ending == OS_EXITED && strlen(reply) == mishap.reply.length)
    query->answer = read_reply(reply, query);
  else if (mishap.ending == OS_STOPPED && mishap.reply.length < OS_MOST_OUTPUT)
    query->answer = SMT_TIMED_OUT;
  mishap.query = query->answer == SMT_PENDING ? query : NULL;
  return mishap;
}

static void note_mishap(Crew *crew, Mishap *mishap) {
  const bool is_first =
      mishap->query && (!crew->mishap.query || mishap->query < crew->mishap.query);
  buffer_free(is_first ? &crew->mishap.reply : &mishap->reply);
  if (is_first)
    crew->mishap = *mishap;
}

static void *work(void *context) {
  Crew *const crew = context;
  SmtSolver *const solver = crew->solver;
  os_monitor_enter(crew->monitor);
  while (!crew->mishap.query && crew->next < solver->queries.count) {
    SmtQuery *const query = &solver->queries.items[crew->next++];
    os_monitor_leave(crew->monitor);
    Mishap mishap = run_query(&solver->options, query);
    os_monitor_enter(crew->monitor);
    note_mishap(crew, &mishap);
    solver->answered_count++;
    if (solver->options.progress)
      solver->options.progress(solver->answered_count, solver->queries.count);
  }
  os_monitor_leave(crew->monitor);
  return NULL;
}

static void report_mishap(const SmtSolver *solver, Mishap *mishap) {
  static const char *const verbs[] = {[OS_EXITED] = "gave no answer that SMT-LIB allows",
                                      [OS_CRASHED] = "died",
                                      [OS_STOPPED] = "wrote without end, and was stopped"};
  Session *const session = solver->session;
  const char *const name = solver->options.command[0];
  if (mishap->ending == OS_NOT_STARTED) {
    report_error(session, NO_LOCATION, "cannot run the solver '%s': %s", name,
                 strerror(mishap->failure));
    report_note(session, NO_LOCATION,
                "install z3, as with 'apt-get install z3', or name another solver with --solver");
    return;
  }
  report_error(session, mishap->query->location, "the solver '%s' %s", name, verbs[mishap->ending]);
  for (char *letter = mishap->reply.data; *letter; letter++)
    *letter = (char)(*letter >= ' ' && *letter <= '~' ? *letter : ' ');
  if (!is_at_end(mishap->reply.data))
    report_note(session, NO_LOCATION, "it wrote: %.*s", LONGEST_QUOTE, mishap->reply.data);
}

bool smt_solve(SmtSolver *solver) {
  Crew crew = {solver, os_monitor_create(), solver->answered_count};
  VEC(OsThread *) threads = {0};
  while (threads.count + 1 < solver->session->threads &&
         threads.count + 1 < solver->queries.count - crew.next)
    VEC_PUSH(&threads, NULL);
  VEC_EACH (thread, &threads)
    *thread = os_thread_start(STACK_SIZE, work, &crew);
  work(&crew);
  VEC_EACH (thread, &threads)
    os_thread_join(*thread);
  VEC_FREE(&threads);
  os_monitor_destroy(crew.monitor);
  if (solver->options.progress)
    solver->options.progress(solver->queries.count, solver->queries.count);
  if (crew.mishap.query)
    report_mishap(solver, &crew.mishap);
  buffer_free(&crew.mishap.reply);
  return !crew.mishap.query;
}

// On 8 bits, 3x = 1 only for 171, and 2x = 1 never.
bool smt_try_out(Session *session, const SmtOptions *options) {
  enum { AMPLE_LIMIT = 1000000, INVERSE = 171 };
  SmtSolver solver = {session, {options->command, AMPLE_LIMIT, .seconds = options->seconds}};
  BvPool pool = {0};
  const Bv *const unknown = bv_variable(&pool, 8, BV_INPUT, NULL);
  for (unsigned factor = 3; factor >= 2; factor--) {
    BvList inputs = {0};
    const Bv *const product = bv_with(&pool, BV_MUL, unknown, factor);
    smt_ask(&solver, &pool, bv_with(&pool, BV_EQUAL, product, 1), &inputs, NO_LOCATION);
    VEC_FREE(&inputs);
  }
  const bool has_answered = smt_solve(&solver);
  const SmtQuery *const queries = solver.queries.items;
  const bool is_right = has_answered && queries[0].answer == SMT_SAT &&
                        queries[0].model[0] == INVERSE && queries[1].answer == SMT_UNSAT;
  if (has_answered && !is_right)
    report_error(session, NO_LOCATION, "the solver '%s' %s", options->command[0],
                 queries[0].answer == SMT_TIMED_OUT || queries[1].answer == SMT_TIMED_OUT
                     ? "runs out of time on an easy question"
                     : "gets an easy question wrong");
  bv_pool_free(&pool);
  smt_free(&solver);
  return is_right;
}
