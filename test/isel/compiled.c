#include "test/isel/compiled.h"

#include "emit/isel/isel.h"

#include <dlfcn.h>
#include <unistd.h>

bool answer_hook(const DagfoldCall *call) {
  const Trial *const trial = call->host;
  const Hook *const hook = &trial->hooks[call->hook - 1];
  if (hook->kind == HOOK_PREDICATE)
    return predicate_answer(trial, trial->hook_owners[call->hook], call);
  if (hook->kind == HOOK_COMPLEX)
    return complex_answer(trial, trial->hook_owners[call->hook], call);
  transform_answer(trial, hook->code, call);
  return true;
}

static void write_tested_selector(PatternSet *set, Buffer *text) {
  const bool has_code = set->target->dialect->has_c_code;
  const char *const budget = getenv("CODE_BUDGET");
  const SelectorOptions options = {
      .code = {budget != NULL, budget ? strtoul(budget, NULL, 10) << 10 : 0},
      .files.prefix = has_code ? NULL : "t",
      .files.host_header = has_code ? "test/isel/graph.h" : NULL};
  write_selector(set, &options, text, text);
  buffer_text(text, "const DagfoldTarget *tested_target = &DAGFOLD_TARGET;\n");
  if (has_code)
    buffer_text(text, "DagfoldHook *const *tested_code = df_hooks;\n");
}

Compiled compile_selector(Matcher *matcher, const char *compile) {
  Arena *const arena = &matcher->session->arena;
  char folder[] = "differential-XXXXXX";
  if (!mkdtemp(folder))
    return (Compiled){0};
  const char *const library = arena_format(arena, "./%s/selector.so", folder);
  Buffer text = {0};
  write_tested_selector(matcher->set, &text);
  FILE *const compiler = popen(
      arena_format(arena, "%s -DDAGFOLD_TRACE -shared -fPIC -x c - -o %s", compile, library), "w");
  const bool is_written = compiler && fwrite(text.data, 1, text.length, compiler) == text.length;
  // A preamble may also call the graph library, from functions that no selector runs.
  Compiled compiled = {compiler && !pclose(compiler) && is_written ? dlopen(library, RTLD_LAZY)
                                                                   : NULL};
  buffer_free(&text);
  unlink(library);
  rmdir(folder);
  if (compiled.library) {
    compiled.target = *(const DagfoldTarget **)dlsym(compiled.library, "tested_target");
    DagfoldHook *const *const *const code = dlsym(compiled.library, "tested_code");
    compiled.code = code ? *code : NULL;
  }
  return compiled;
}

void learn_numbers(Trial *trial, const Matcher *matcher, Arena *arena) {
  const Numbering *const numbering = &matcher->numbering;
  for (uint32_t i = 0; i < numbering->kinds[DAGFOLD_FEATURES].code.count; i++)
    int_map_put(&trial->numbers,
                key_pair(DAGFOLD_FEATURES, numbering->kinds[DAGFOLD_FEATURES].code.items[i].text),
                i + 1);
  trial->features = ARENA_ARRAY(arena, bool, numbering->kinds[DAGFOLD_FEATURES].code.count + 1);
  trial->hooks = matcher->hooks.items;
  trial->hook_count = matcher->hooks.count;
  trial->hook_owners = ARENA_ARRAY(arena, const void *, matcher->hooks.count + 1);
  VEC_EACH (each, &trial->set->vocabulary->predicates)
    trial->hook_owners[def_number(numbering, DAGFOLD_HOOKS, (*each)->record)] = *each;
  VEC_EACH (each, &trial->set->vocabulary->complex_patterns)
    trial->hook_owners[def_number(numbering, DAGFOLD_HOOKS, (*each)->record)] = *each;
  VEC_EACH (hook, &matcher->hooks)
    if (!hook_obstacle(matcher, hook))
      int_map_put(&trial->understood, hook->code + 1, 1);
}
