// Selects the functions that expressions.py writes, and dumps them or times the selection.
// usage: driver FILE [ROUNDS]
//
// Each line of the file is `function`, `end`, or a node: a name and three numbers. Operands are
// numbers of earlier lines in the function, and widths are in bits.
//   argument N - -    imm N - -    amount N - -    OPCODE LEFT RIGHT -
//   load ADDRESS WIDTH EXTENSION    store VALUE ADDRESS WIDTH
#include "machine.h"
#include <stdlib.h>
#include <time.h>

enum { MOST_NODES = 1 << 22 };

typedef struct Line {
  char name[16];
  long long a, b, c;

} Line;

typedef struct Reader {
  DfgSession *session;
  DfgBlock *block;
  DfgValue *values;
  size_t count;
  unsigned word, shift_type, widths[9]; // types; the last by bytes
} Reader;

static bool is(const Line *line, const char *name) { return strcmp(line->name, name) == 0; }

static DfgValue add_node(Reader *reader, const Line *line) {
  DfgBlock *const block = reader->block;
  const DfgValue *const values = reader->values;
  if (is(line, "argument"))
    return dfg_argument(block, reader->word, (unsigned)line->a);
  if (is(line, "imm") || is(line, "amount"))
    return dfg_constant(block, is(line, "imm") ? reader->word : reader->shift_type, line->a);
  if (is(line, "load")) {
    const DfgAccess access = {(uint16_t)reader->widths[line->b / 8], (uint8_t)line->c};
    return dfg_load(block, reader->word, values[line->a], &access);
  }
  if (is(line, "store")) {
    const DfgAccess access = {(uint16_t)reader->widths[line->c / 8]};
    return dfg_value(dfg_store(block, values[line->a], values[line->b], &access), 0);
  }
  return dfg_binary(block, dfg_opcode(reader->session, line->name), values[line->a],
                    values[line->b]);
}

// Gives false at the end of the file.
static bool read_function(Reader *reader, FILE *input) {
  for (char text[128]; fgets(text, sizeof text, input) && reader->count < MOST_NODES;) {
    Line line = {{0}, 0, 0, 0};
    if (sscanf(text, "%15s %lld %lld %lld", line.name, &line.a, &line.b, &line.c) < 1)
      continue;
    if (is(&line, "function")) {
      reader->count = 0;
    } else if (is(&line, "end")) {
      return dfg_return(reader->block, dfg_opcode(reader->session, "trap"), NULL, 0) != NULL;
    } else {
      reader->values[reader->count] = add_node(reader, &line);
      reader->count++;
    }
  }
  return false;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Compiles one function at a time, as llc does.
static void compile_all(Reader *reader, DfgFunction *function, FILE *input, bool is_timed) {
  DfgSession *const session = reader->session;
  double seconds = 0;
  size_t nodes = 0;
  rewind(input);
  while ((reader->block = dfg_add_block(function, "entry")) && read_function(reader, input) &&
         dfg_merge_identical(session)) {
    nodes += dfg_usage(session).nodes;
    const double start = now();
    const bool is_selected = dfg_select(session);
    seconds += now() - start;
    if (!is_selected || (!is_timed && !(dfg_verify(session) && dfg_dump(session))))
      return;
    dfg_clear_function(function);
  }
  dfg_clear_function(function);
  if (is_timed)
    printf("%zu %.9f\n", nodes, seconds);
}

static unsigned find(DfgSession *session, DagfoldNameKind kind, const char *name) {
  const unsigned number = dagfold_find(&llvm_target, kind, name);
  if (!number)
    dfg_fail(session, DFG_REFUSED, "the target has no feature or hook named %s", name);
  return number;
}

static void compile_file(DfgSession *session, FILE *input, unsigned long rounds) {
  bool *const features = calloc(llvm_target.names[DAGFOLD_FEATURES].limit, sizeof *features);
  DagfoldHook **const hooks = calloc(llvm_target.names[DAGFOLD_HOOKS].limit, sizeof *hooks);
  Reader reader = {session,
                   NULL,
                   calloc(MOST_NODES, sizeof(DfgValue)),
                   0,
                   dfg_type(session, "i64"),
                   dfg_type(session, machine.shift_type),
                   {[1] = dfg_type(session, "i8"),
                    [2] = dfg_type(session, "i16"),
                    [4] = dfg_type(session, "i32"),
                    [8] = dfg_type(session, "i64")}};
  if (!features || !hooks || !reader.values)
    abort();
  for (const char *const *name = machine.features; *name; name++)
    features[find(session, DAGFOLD_FEATURES, *name)] = true;
  for (const Hook *hook = machine.hooks; hook->name; hook++)
    hooks[find(session, DAGFOLD_HOOKS, hook->name)] = hook->function;
  dfg_options(session)->selector =
      (DagfoldSelector){.features = features, .hooks = hooks, .pointer_type = reader.word};
  DfgFunction *const function = dfg_add_function(session, "f");
  for (unsigned long round = 0; round < (rounds ? rounds : 1) && dfg_status(session) == DFG_OK;
       round++)
    compile_all(&reader, function, input, rounds > 0);
  free(features);
  free(hooks);
  free(reader.values);
}

int main(int argc, char **argv) {
  Numbers numbers;
  FILE *const input = argc > 1 ? fopen(argv[1], "r") : NULL;
  if (!input)
    return 2;
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &llvm_target, .user = &numbers});
  unsigned char *const roles = calloc(llvm_target.instruction_limit, sizeof *roles);
  if (!session || !roles)
    abort();
  for (const Role *each = machine.roles; each->instruction; each++)
    roles[dagfold_find_instruction(&llvm_target, each->instruction)] = each->role;
  numbers = (Numbers){dfg_opcode(session, "add"), dfg_opcode(session, "shl"),
                      dfg_opcode(session, "imm"), roles};
  compile_file(session, input, argc > 2 ? strtoul(argv[2], NULL, 10) : 0);
  const bool is_done = dfg_status(session) == DFG_OK;
  if (!is_done)
    fprintf(stderr, "%s\n", dfg_error(session));
  dfg_close(session);
  free(roles);
  fclose(input);
  return !is_done;
}
