// Selects the functions that expressions.py and workloads.py write, and dumps them or times the
// selection.
// usage: driver FILE [ROUNDS [ATTRIBUTES [USES]]]
// The attributes are added to the machine's. With DAGFOLD_TRACE, USES takes the use counts.
//
// Each line of the file is `function`, `end`, or a node: a name, a type or -, and up to five words.
// Operands are numbers of earlier lines in the function.
//   argument TYPE N    imm TYPE N    timm TYPE N    cond - CONDITION    vt - TYPE
//   load TYPE ADDRESS MEMORY_TYPE EXTENSION    store MEMORY_TYPE VALUE ADDRESS
//   OPCODE TYPE OPERAND...
#include "machine.h"
#include <stdlib.h>
#include <time.h>

enum { MOST_NODES = 1 << 22, MOST_WORDS = 5 };

// What llc's other passes touch between two functions, in bytes.
enum { OTHER_WORK = 2 << 20, CACHE_LINE = 64 };

typedef struct Line {
  const char *name, *type, *words[MOST_WORDS];
  unsigned count;
} Line;

typedef struct Reader {
  DfgSession *session;
  DfgBlock *block;
  DfgValue *values;
  size_t count;
} Reader;

static bool is(const Line *line, const char *name) { return strcmp(line->name, name) == 0; }

static int64_t number_in(const Line *line, unsigned word) {
  return word < line->count ? strtoll(line->words[word], NULL, 10) : 0;
}

static DfgValue add_leaf(Reader *reader, const Line *line, unsigned type) {
  DfgSession *const session = reader->session;
  const DfgLiteral literal =
      is(line, "cond") ? dfg_literal(DFG_CONDITION, dfg_condition(session, line->words[0]))
      : is(line, "vt") ? dfg_literal(DFG_TYPE, dfg_type(session, line->words[0]))
                       : dfg_literal(DFG_INTEGER, number_in(line, 0));
  return dfg_leaf(reader->block, dfg_opcode(session, line->name), type, literal);
}

static DfgValue add_operation(Reader *reader, const Line *line, unsigned type) {
  DfgValue operands[MOST_WORDS];
  for (unsigned i = 0; i < line->count; i++)
    operands[i] = reader->values[number_in(line, i)];
  const DfgShape shape = {DFG_OPERATION, dfg_opcode(reader->session, line->name), 0, line->count, 1,
                          &type};
  return dfg_value(dfg_add(reader->block, &shape, operands), 0);
}

static DfgAccess aligned_access(unsigned type, int64_t extension) {
  return (DfgAccess){(uint16_t)type, (uint8_t)extension,
                     .alignment = llvm_target.types[type].bits / 8U};
}

static DfgValue add_node(Reader *reader, const Line *line) {
  DfgBlock *const block = reader->block;
  const DfgValue *const values = reader->values;
  const unsigned type = *line->type == '-' ? 0 : dfg_type(reader->session, line->type);
  const int64_t first = number_in(line, 0);
  if (is(line, "argument"))
    return dfg_argument(block, type, (unsigned)first);
  if (is(line, "imm"))
    return dfg_constant(block, type, first);
  if (is(line, "timm") || is(line, "cond") || is(line, "vt"))
    return add_leaf(reader, line, type);
  if (is(line, "load")) {
    const DfgAccess access =
        aligned_access(dfg_type(reader->session, line->words[1]), number_in(line, 2));
    return dfg_load(block, type, values[first], &access);
  }
  if (is(line, "store")) {
    const DfgAccess access = aligned_access(type, 0);
    return dfg_value(dfg_store(block, values[first], values[number_in(line, 1)], &access), 0);
  }
  return add_operation(reader, line, type);
}

static Line split_line(char *text) {
  Line line = {strtok(text, " \n"), NULL, {"", ""}, 0};
  line.type = strtok(NULL, " \n");
  for (const char *word; line.count < MOST_WORDS && (word = strtok(NULL, " \n"));)
    line.words[line.count++] = word;
  return line;
}

// Returns false at the end of the file.
static bool read_function(Reader *reader, FILE *input) {
  for (char text[128]; fgets(text, sizeof text, input) && reader->count < MOST_NODES;) {
    const Line line = split_line(text);
    if (line.type) {
      reader->values[reader->count] = add_node(reader, &line);
      reader->count++;
    } else if (line.name && is(&line, "end")) {
      reader->count = 0;
      return dfg_return(reader->block, dfg_opcode(reader->session, "trap"), NULL, 0) != NULL;
    }
  }
  return false;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void evict_caches(void) {
  static volatile unsigned char memory[OTHER_WORK];
  for (size_t i = 0; i < sizeof memory; i += CACHE_LINE)
    memory[i]++;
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
    if (is_timed)
      evict_caches();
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

static void choose_features(DfgSession *session, const char *attributes, bool *features) {
  char all[256];
  snprintf(all, sizeof all, "%s%s%s", machine.attributes, *attributes ? "," : "", attributes);
  const char *const unknown = llvm_choose_features(machine.cpu, all, features, NULL);
  if (unknown)
    dfg_fail(session, DFG_REFUSED, "the target has no processor or attribute %s", unknown);
  for (const char *const *name = machine.features; *name; name++)
    features[find(session, DAGFOLD_FEATURES, *name)] = true;
}

static void compile_file(DfgSession *session, FILE *input, unsigned long rounds,
                         const char *attributes, uint64_t *uses) {
  bool *const features = calloc(llvm_target.names[DAGFOLD_FEATURES].limit, sizeof *features);
  DagfoldHook **const hooks = calloc(llvm_target.names[DAGFOLD_HOOKS].limit, sizeof *hooks);
  Reader reader = {session, NULL, calloc(MOST_NODES, sizeof(DfgValue)), 0};
  if (!features || !hooks || !reader.values)
    abort();
  choose_features(session, attributes, features);
  for (const Hook *hook = machine.hooks; hook->name; hook++)
    hooks[find(session, DAGFOLD_HOOKS, hook->name)] = hook->function;
  dfg_options(session)->selector = (DagfoldSelector){
      .features = features, .hooks = hooks, .pointer_type = dfg_type(session, "i64")};
  dfg_options(session)->selector.uses = uses;
  DfgFunction *const function = dfg_add_function(session, "f");
  for (unsigned long round = 0; round < (rounds ? rounds : 1) && dfg_status(session) == DFG_OK;
       round++)
    compile_all(&reader, function, input, rounds > 0);
  free(features);
  free(hooks);
  free(reader.values);
}

static Numbers find_numbers(const unsigned char *roles) {
#define OPCODE(name) dagfold_find(&llvm_target, DAGFOLD_OPCODES, name)
#define CONDITION(name) dagfold_find(&llvm_target, DAGFOLD_CONDITIONS, name)
  return (Numbers){OPCODE("add"),
                   OPCODE("mul"),
                   OPCODE("and"),
                   OPCODE("or"),
                   OPCODE("xor"),
                   OPCODE("shl"),
                   OPCODE("srl"),
                   OPCODE("sra"),
                   OPCODE("sext_inreg"),
                   OPCODE("setcc"),
                   OPCODE("imm"),
                   OPCODE("X86Wrapper"),
                   CONDITION("SETEQ"),
                   CONDITION("SETNE"),
                   CONDITION("SETLT"),
                   dagfold_find(&llvm_target, DAGFOLD_FEATURES, "OptForSize"),
                   roles};
}

int main(int argc, char **argv) {
  Numbers numbers;
  FILE *const input = argc > 1 ? fopen(argv[1], "r") : NULL;
  if (!input)
    return 2;
  DfgSession *const session = dfg_open(&(DfgOptions){.target = &llvm_target, .user = &numbers});
  unsigned char *const roles = calloc(llvm_target.instruction_limit, sizeof *roles);
  uint64_t *const uses = calloc(llvm_target.pattern_limit, sizeof *uses);
  if (!session || !roles || !uses)
    abort();
  for (const Role *each = machine.roles; each->instruction; each++)
    roles[dagfold_find_instruction(&llvm_target, each->instruction)] = each->role;
  numbers = find_numbers(roles);
  compile_file(session, input, argc > 2 ? strtoul(argv[2], NULL, 10) : 0, argc > 3 ? argv[3] : "",
               uses);
#ifdef DAGFOLD_TRACE
  if (argc > 4 && !llvm_write_uses(uses, argv[4]))
    dfg_fail(session, DFG_REFUSED, "cannot write %s", argv[4]);
#endif
  const bool is_done = dfg_status(session) == DFG_OK;
  if (!is_done)
    fprintf(stderr, "%s\n", dfg_error(session));
  dfg_close(session);
  free(roles);
  free(uses);
  fclose(input);
  return !is_done;
}
