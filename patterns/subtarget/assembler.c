// Learns what a hand-written getter means from the assembler condition of a Predicate that has
// nothing else in its code. The assembler often accepts more than the selector may emit, so each
// sign that the two differ leaves the getter unknown.
#include "patterns/subtarget/loader.h"

#include <ctype.h>

// What the Predicates show of one subtarget feature.
typedef struct Evidence {
  bool is_override;      // it makes the assembler accept instructions, and nothing else
  const Formula *in_use; // null, or its conjunction with a term that stays unknown
} Evidence;

typedef struct Learner {
  const SubtargetLoader *loader;
  const Formula **accepted; // by a Feature's index: its assembler condition, or null
  Evidence *evidence;       // by subtarget feature
  IntMap lone_terms;        // the indices of the conditions that have one, without their negations
  IntMap meanings;          // by the index of an opaque term: that of a formula, from 1
  const char *getter;       // the one at hand
  bool is_doubtful;
} Learner;

static const Formula *read_dag(const SubtargetLoader *loader, Init value, unsigned *budget) {
  FormulaPool *const pool = loader->subtarget->pool;
  const Record *const def = init_record(loader->schema->records, value);
  const uint32_t number = def ? int_map_get(&loader->feature_numbers, record_id(def)) : 0;
  Dag dag;
  if (!*budget)
    return NULL;
  --*budget;
  if (!init_dag(loader->schema->records, value, &dag))
    return number ? feature_formula(loader->subtarget, number - 1) : NULL;
  const char *const head = def_name(loader->schema, dag.head);
  const bool is_any = !strcmp(head, "any_of"), is_not = !strcmp(head, "not") && dag.count == 1;
  if (!is_any && !is_not && strcmp(head, "all_of") != 0)
    return NULL;
  const Formula *whole = formula_truth(pool, !is_any);
  for (uint32_t i = 0; i < dag.count; i++) {
    const Formula *const part = read_dag(loader, dag.arguments[i], budget);
    if (!part)
      return NULL;
    whole = formula_pair(pool, is_any ? FORMULA_EITHER : FORMULA_BOTH, whole, part);
  }
  return is_not ? formula_not(pool, whole) : whole;
}

const Formula *read_feature_dag(const SubtargetLoader *loader, Init value) {
  unsigned budget = MOST_DAG_PARTS;
  return value ? read_dag(loader, value, &budget) : NULL;
}

// An override is an alternative that no processor has, to just what the code asks for.
static void find_override(Learner *learner, const Formula *code, const Formula *accepted) {
  for (unsigned i = 0; accepted->op == FORMULA_EITHER && i < 2; i++) {
    const Formula *const extra = accepted->operands[i];
    if (accepted->operands[!i] == code && extra->op == FORMULA_FEATURE &&
        !learner->loader->subtarget->features.items[extra->value].is_in_processor)
      learner->evidence[extra->value].is_override = true;
  }
}

static const Formula *drop_override(void *context, FormulaPool *pool, const Formula *input) {
  return ((Learner *)context)->evidence[input->value].is_override ? formula_truth(pool, false)
                                                                  : NULL;
}

static const Formula *without_negation(const Formula *formula) {
  return formula->op == FORMULA_NOT ? formula->operands[0] : formula;
}

// Where the assembler asks for a feature, and the code for that and a state of the function,
// another getter may well ask for that state too.
static void find_use(Learner *learner, const Formula *code, const Formula *accepted) {
  for (unsigned i = 0; accepted->op == FORMULA_FEATURE && code->op == FORMULA_BOTH && i < 2; i++) {
    const Formula *const extra = without_negation(code->operands[i]);
    if (code->operands[!i] == accepted && extra->op == FORMULA_OPAQUE &&
        !int_map_get(&learner->lone_terms, extra->index))
      learner->evidence[accepted->value].in_use = code;
  }
}

// If the assembler needs the very feature that clears the flag, the flag need not start as true.
static void doubt_default(const SubtargetLoader *loader, const Feature *predicate,
                          const Formula *accepted) {
  FormulaPool *const pool = loader->subtarget->pool;
  const Formula **const code = &loader->subtarget->conditions[predicate->index];
  if (accepted->op == FORMULA_FEATURE && *code == formula_not(pool, accepted) &&
      !strcmp(feature_value(loader, (uint32_t)accepted->value), "false"))
    *code = formula_pair(pool, FORMULA_BOTH, *code,
                         formula_leaf(pool, FORMULA_OPAQUE, SORT_TRUTH, predicate->condition));
}

static void gather_evidence(Learner *learner) {
  const Subtarget *const subtarget = learner->loader->subtarget;
  const Target *const target = subtarget->target;
  const Formula **const accepted = learner->accepted;
  for (uint32_t i = 0; i < target->features.count; i++) {
    accepted[i] =
        read_feature_dag(learner->loader, field(target->schema, target->features.items[i]->record,
                                                FIELD_AssemblerCondDag));
    if (!accepted[i])
      continue;
    doubt_default(learner->loader, target->features.items[i], accepted[i]);
    find_override(learner, subtarget->conditions[i], accepted[i]);
    int_map_put(&learner->lone_terms, without_negation(subtarget->conditions[i])->index, true);
  }
  for (uint32_t i = 0; i < target->features.count; i++) {
    if (!formula_reads(subtarget->conditions[i], FORMULA_OPAQUE))
      accepted[i] = NULL;
    if (!accepted[i])
      continue;
    accepted[i] = formula_substitute(subtarget->pool, accepted[i], drop_override, learner);
    find_use(learner, subtarget->conditions[i], accepted[i]);
  }
}

// But for case and punctuation.
static bool spells(const char *text, const char *name) {
  for (; *text && *name; text++) {
    const char *a = text, *b = name;
    while (*b && (!isalnum((unsigned char)*b) ||
                  tolower((unsigned char)*a++) == tolower((unsigned char)*b)))
      b++;
    if (!*b)
      return true;
  }
  return false;
}

// A feature that no processor has may be one that only the assembler's driver sets, to mirror an
// ABI or a default. And a getter such as is64Bit asks about the triple, not about what the
// processor could do. In both cases the getter must be named after the feature.
static const Formula *weigh_feature(void *context, FormulaPool *pool, const Formula *input) {
  (void)pool;
  Learner *const learner = context;
  const SubtargetFeature *const feature = &learner->loader->subtarget->features.items[input->value];
  const bool asks_width = spells(learner->getter, "32bit") || spells(learner->getter, "64bit");
  learner->is_doubtful |= (asks_width || !feature->is_in_processor) && !feature->group &&
                          !spells(learner->getter, feature->name);
  return learner->evidence[input->value].in_use;
}

// Predicates that disagree make the term stand for itself.
static void learn_getter(Learner *learner, const Formula *code, const Formula *accepted) {
  FormulaPool *const pool = learner->loader->subtarget->pool;
  const Formula *const term = without_negation(code);
  learner->getter = subtarget_member(learner->loader, term);
  if (!learner->getter || strpbrk(learner->getter, "&|?") || strstr(learner->getter, "MF)") ||
      formula_is_known(accepted))
    return;
  learner->is_doubtful = false;
  const Formula *meaning = formula_substitute(pool, accepted, weigh_feature, learner);
  meaning = term == code ? meaning : formula_not(pool, meaning);
  const uint32_t earlier = int_map_get(&learner->meanings, term->index);
  if (learner->is_doubtful || (earlier && earlier != meaning->index + 1))
    meaning = term;
  int_map_put(&learner->meanings, term->index, meaning->index + 1);
}

static const Formula *recall_getter(void *context, FormulaPool *pool, const Formula *input) {
  const uint32_t number = int_map_get(&((Learner *)context)->meanings, input->index);
  return number ? pool->formulas.items[number - 1] : NULL;
}

void apply_assembler_conditions(SubtargetLoader *loader) {
  const Subtarget *const subtarget = loader->subtarget;
  const Formula **const conditions = subtarget->conditions;
  const uint32_t count = subtarget->target->features.count;
  Learner learner = {loader, memory_zeroed(count + 1, sizeof(const Formula *)),
                     memory_zeroed(subtarget->features.count + 1, sizeof(Evidence))};
  gather_evidence(&learner);
  for (uint32_t i = 0; i < count; i++)
    if (learner.accepted[i])
      learn_getter(&learner, conditions[i], learner.accepted[i]);
  for (uint32_t i = 0; i < count; i++)
    if (formula_reads(conditions[i], FORMULA_OPAQUE))
      conditions[i] = formula_substitute(subtarget->pool, conditions[i], recall_getter, &learner);
  int_map_free(&learner.lone_terms);
  int_map_free(&learner.meanings);
  free(learner.evidence);
  free(learner.accepted);
}
