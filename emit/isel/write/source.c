// Writes x.c: the descriptions, the engine, its tables and its search, and the description's code.
#include "emit/isel/write/writer.h"

static void write_heading(CWriter *c, const char *heading) {
  c_comment(c, "==== %s ====", heading);
  c_blank_line(c);
}

static void write_includes(const GeneratedNames *files, CWriter *c) {
  static const char *const host_functions[] = {"opcode",    "type",     "operand_count", "operand",
                                               "constant",  "may_fold", "build",         "replace",
                                               "use_count", "chain",    "depends",       "glue",
                                               "memory",    "label",    "add_node"};
  if (files->header) {
    c_comment(c, SELECTOR_TITLE);
    c_line(c, "#include \"%s\"", files->header);
  }
  c_blank_line(c);
  c_line(c, "#define DAGFOLD_TARGET %s_target", files->prefix);
  if (files->host_header)
    c_line(c, "#include \"%s\"", files->host_header);
  for (size_t i = 0; !files->host_header && i < COUNT_OF(host_functions); i++)
    c_line(c, "#define host_%s %s_host_%s", host_functions[i], files->prefix, host_functions[i]);
  c_blank_line(c);
}

// What runtime/engine/contests/rules.h asks for. Room that no rule can use is not set aside.
static void write_room_for_rules(const Matcher *matcher, CWriter *c) {
  enum { LEAST_DERIVATIONS = 64, DERIVATIONS_EACH = 8 };
  const uint32_t count = matcher->set->vocabulary->nonterminals.count;
  bool folds = false, builds = false;
  VEC_EACH (each, &matcher->set->vocabulary->nonterminals) {
    folds |= (*each)->complex->properties != 0;
    builds |= (*each)->builds;
  }
  c_line(
      c,
      "enum { DF_DERIVATIONS = %u, DF_YIELD_SIZE = %u, DF_FOLDED_SIZE = %d, DF_PLAN_SIZE = %d };",
      count * DERIVATIONS_EACH > LEAST_DERIVATIONS ? count * DERIVATIONS_EACH : LEAST_DERIVATIONS,
      matcher->yield_size, folds ? MOST_FOLDED : 1, builds ? PLAN_SIZE : 1);
}

// What runtime/engine/state.h asks for.
static void write_configuration(const SelectorWriter *writer, CWriter *c) {
  const Matcher *const matcher = writer->matcher;
  c_line(c, "#define DF_FIXED_HOOKS %d", writer->target->dialect->has_c_code);
  c_line(c, "#define DF_NEEDS_USE_COUNT %d", !!(matcher->needs & NEEDS_USE_COUNT));
  c_line(c, "#define DF_NEEDS_CHAIN %d", !!(matcher->needs & NEEDS_CHAIN));
  c_line(c, "#define DF_NEEDS_GLUE %d", !!(matcher->needs & NEEDS_GLUE));
  c_line(c, "#define DF_NEEDS_MEMORY %d", !!(matcher->needs & NEEDS_MEMORY));
  c_line(c, "#define DF_NEEDS_LABEL %d", !!(matcher->needs & NEEDS_LABEL));
  c_line(c, "#define DF_NEEDS_ADD_NODE %d", !!(matcher->needs & NEEDS_ADD_NODE));
  c_line(c, "#define DF_CONTESTS %d", has_contests(matcher));
  if (has_contests(matcher))
    write_room_for_rules(matcher, c);
  c_enum_write(c, &writer->nonterminals);
  c_line(c, "enum { DF_CAPACITY = %u, DF_FEATURE_LIMIT = %s };", matcher->capacity,
         names_of(writer, DAGFOLD_FEATURES)->limit_name);
  c_line(c, "typedef uint%u_t DfWord;", 8 * writer->word_size);
  c_blank_line(c);
}

static bool builds_trap(const Tree *result) {
  bool found = result->term->kind == TERM_INSTRUCTION &&
               instruction_is(result->term->inferred, INSTRUCTION_MAY_TRAP);
  for (uint32_t i = 0; !found && i < result->child_count; i++)
    found = builds_trap(result->children[i]);
  return found;
}

static bool makes_trapping_root(const Tree *nodes, const Numbering *numbering, const bool *traps) {
  bool found = nodes->term->kind == TERM_NODE && !nodes->name &&
               traps[def_number(numbering, DAGFOLD_OPCODES, nodes->term->record)];
  for (uint32_t i = 0; !found && i < nodes->child_count; i++)
    found = makes_trapping_root(nodes->children[i], numbering, traps);
  return found;
}

// Adds the nodes that expand to such roots, in any number of steps.
static void add_expanded_roots(const Matcher *matcher, bool *traps) {
  const Patterns *const patterns = &matcher->set->patterns;
  WordVec roots = {0};
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (uint32_t rank = patterns->count - matcher->set->expansion_count; rank < patterns->count;
         rank++) {
      roots.count = 0;
      if (makes_trapping_root(patterns->items[rank].result, &matcher->numbering, traps))
        pattern_roots(matcher, &patterns->items[rank], &roots);
      VEC_EACH (root, &roots) {
        has_grown |= !traps[*root];
        traps[*root] = true;
      }
    }
  }
  VEC_FREE(&roots);
}

// Returns a flag for each opcode. A root that is no SDNode is taken to match any.
static bool *find_trapping_roots(const PatternSet *set, const Numbering *numbering) {
  const uint32_t limit = numbering->kinds[DAGFOLD_OPCODES].limit;
  bool *const found = memory_zeroed(limit, sizeof *found);
  VEC_EACH (pattern, &set->patterns) {
    if (!builds_trap(pattern->result))
      continue;
    const Term *const root = pattern->source->term;
    if (root->kind == TERM_NODE)
      found[def_number(numbering, DAGFOLD_OPCODES, root->node->record)] = true;
    else
      memset(found, true, limit * sizeof *found);
  }
  return found;
}

static void write_machine(const SelectorWriter *writer, CWriter *c) {
  const PatternSet *const set = writer->matcher->set;
  InstructionFacts *const facts = memory_zeroed(set->target->instructions.count + 1, sizeof *facts);
  VEC_EACH (each, &set->target->instructions) {
    const InferredInstruction *const inferred = inferred_of(set, *each);
    facts[(*each)->index] =
        (InstructionFacts){inferred->flags, inferred->result_count, *inferred->defs};
  }
  if (set->target->dialect->has_c_code) // no host needs these, so the header lacks them
    c_enum_write(c, names_of(writer, DAGFOLD_HOOKS));
  const char *const patterns =
      arena_format(&writer->matcher->session->arena, "%s_PATTERNS", writer->files.capital_prefix);
  bool *const traps = find_trapping_roots(set, writer->constants.numbering);
  add_expanded_roots(writer->matcher, traps);
  write_descriptions(
      c, &writer->constants,
      &(DescriptionOptions){writer->files.prefix, facts, patterns, traps, writer->fields});
  free(traps);
  free(facts);
}

static void write_entry_points(const SelectorWriter *writer, CWriter *c) {
  const char *const prefix = writer->files.prefix;
  c_open(c, "DagfoldOutcome %s_select(const DagfoldSelector *selector, DagfoldNode node)", prefix);
  if (writer->target->pruning)
    write_flags_check(c);
  c_line(c, "return df_select(selector, node);");
  c_close(c);
  c_line(c, "#ifdef DAGFOLD_TRACE");
  c_open(c, "bool %s_write_uses(const uint64_t *uses, const char *path)", prefix);
  c_line(c, "return df_write_uses(uses, path);");
  c_close(c);
  c_verbatim(c, "#endif\n\n");
}

static void write_engine(const Matcher *matcher, CWriter *c) {
  static const struct {
    const char *name;
    bool is_for_contests, is_for_expansions;
  } files[] = {{"checks.h"},
               {"match.h"},
               {"hooks.h"},
               {"effects.h"},
               {"emit.h"},
               {"rules.h", true},
               {"cost.h", true},
               {"contest.h", true},
               {"expand.h", false, true},
               {"attempt.h"},
               {"keys.h"},
               {"trace.h"},
               {"select.h"},
               {"interpreter.h"},
               {"search.h"},
               {"inner_searches.h", true}};
  for (size_t i = 0; i < COUNT_OF(files); i++)
    if ((!files[i].is_for_contests || has_contests(matcher)) &&
        (!files[i].is_for_expansions || matcher->needs & NEEDS_ADD_NODE))
      c_copy_runtime(c, files[i].name);
}

void write_source(const SelectorWriter *writer, CWriter *c) {
  static const char *const format[] = {"operations.h", "format.h", "mismatch.h", "state.h"};
  write_includes(&writer->files, c);
  write_heading(c, "The machine");
  write_machine(writer, c);
  write_heading(c, "The engine's types, and the format of its tables");
  write_configuration(writer, c);
  for (size_t i = 0; i < COUNT_OF(format); i++)
    c_copy_runtime(c, format[i]);
  write_heading(c, "The patterns, as tables");
  write_tables(writer, c);
  write_trace_tables(writer, c);
  if (writer->target->pruning)
    write_wrong_flags(writer, c);
  write_heading(c, "The engine");
  c_line(c, "DF_BEGIN_ENGINE");
  list_interpreted_ops(writer, c);
  write_engine(writer->matcher, c);
  c_line(c, "DF_END_OPTIONS");
  write_heading(c, "The commonest patterns again, as code");
  c_line(c, "DF_BEGIN_CODE");
  write_search(writer, c);
  write_entry_points(writer, c);
  if (writer->subtarget) {
    write_heading(c, "Processors and features by name");
    write_feature_chooser(c, writer->files.prefix, writer->subtarget, writer->constants.numbering);
  }
  c_line(c, "DF_END_OPTIONS");
  write_heading(c, "The description's own code, or the hooks that stand for it");
  write_user_code(writer, c);
}
