// Works out a formula for the features and constants on which each case is selected, and puts the
// rest into words.
#include "patterns/expand/uncovered.h"

#include "patterns/expand/cases.h"
#include "patterns/target/type_sets.h"

enum { MOST_ALTERNATIVES = 3, MOST_EXPANSIONS_FOLLOWED = 2000, DEEPEST_EXPANSION = 200 };

typedef struct Surveyor {
  CoverageIndex coverage;
  Conditions *conditions;
  const Target *target;
  const SubtargetChoice *choice;
  const Formula **legal; // by type, as they are asked for
  IntMap inner_nodes;    // the opcodes that patterns have below their roots
  // About the case in hand.
  const Formula *given; // that its types are legal
  Ranks path;           // the expansions that are being followed
  uint32_t followed_count;
  IntMap known; // by a sketch and a Trust: the index of a formula, from 1
  const char *doubt;
  VEC(const Feature *) involved; // in the patterns that have been looked at, and in any rule
  uint32_t rule_feature_count;   // the first of those
  Buffer text;
} Surveyor;

// Formulas

static const Formula *truth(Surveyor *surveyor, bool holds) {
  return formula_truth(&surveyor->conditions->pool, holds);
}

static const Formula *mode_holds(Surveyor *surveyor, unsigned mode) {
  return all_hold(surveyor->conditions, surveyor->target->modes.items[mode]->features);
}

static const Formula *class_has_type(Surveyor *surveyor, const RegisterClass *class, TypeId type) {
  Conditions *const conditions = surveyor->conditions;
  OpenSet open;
  type_set_open(surveyor->target->type_sets, class->types, &open);
  const bool by_default = open.modes & ONLY_DEFAULT_MODE && bits_have(&open.in[DEFAULT_MODE], type);
  const Formula *has = truth(surveyor, by_default);
  EACH_MODE (mode, open.modes & ~(ModeMask)ONLY_DEFAULT_MODE)
    if (bits_have(&open.in[mode], type) != by_default)
      has = (by_default ? but_not : either)(conditions, has, mode_holds(surveyor, mode));
  return has;
}

static const Formula *type_is_legal(Surveyor *surveyor, TypeId type) {
  if (!bits_have(&surveyor->target->type_sets->legal, type))
    return truth(surveyor, true);
  if (!surveyor->legal[type]) {
    const Formula *legal = truth(surveyor, false);
    VEC_EACH (class, &surveyor->target->register_classes)
      legal = either(surveyor->conditions, legal, class_has_type(surveyor, *class, type));
    surveyor->legal[type] = legal;
  }
  return surveyor->legal[type];
}

static void involve(Surveyor *surveyor, FeatureList features) {
  VEC_EACH (feature, &features) {
    bool is_known = false;
    VEC_EACH (known, &surveyor->involved)
      is_known |= *known == *feature;
    if (!is_known)
      VEC_PUSH(&surveyor->involved, *feature);
  }
}

static const Formula *is_selected(Surveyor *surveyor, Sketch *sketch, Trust trust);

// An expansion that comes round again is one that the features keep from being chosen.
static const Formula *nodes_are_selected(Surveyor *surveyor, uint32_t rank, const Sketch *root,
                                         Trust trust) {
  VEC_EACH (followed, &surveyor->path)
    if (*followed == rank)
      return truth(surveyor, false);
  if (++surveyor->followed_count > MOST_EXPANSIONS_FOLLOWED ||
      surveyor->path.count == DEEPEST_EXPANSION)
    return truth(surveyor, trust == TRUST_ALL);
  const Pattern *const expansion = &surveyor->coverage.set->patterns.items[rank];
  VEC_PUSH(&surveyor->path, rank);
  const Formula *const selected = is_selected(
      surveyor, sketch_expansion(&surveyor->coverage, expansion, root->number).nodes, trust);
  surveyor->path.count--;
  return selected;
}

// That all goes well once the pattern has been chosen.
static const Formula *rest_is_selected(Surveyor *surveyor, const Fit *fit, const Sketch *root,
                                       Trust trust) {
  const Formula *all = pattern_of(&surveyor->coverage, fit)->expansion > EXPANSION_CERTAIN
                           ? nodes_are_selected(surveyor, fit->rank, root, trust)
                           : truth(surveyor, true);
  VEC_EACH (left, &fit->left)
    all = both(surveyor->conditions, all, is_selected(surveyor, *left, trust));
  return all;
}

static const Formula *applies(Surveyor *surveyor, const Fit *fit, Trust trust) {
  const Requirements *const requirements = pattern_of(&surveyor->coverage, fit)->requirements;
  return both(surveyor->conditions, requirements_hold(surveyor->conditions, requirements),
              fit->when[trust]);
}

static bool implies(Surveyor *surveyor, const Formula *a, const Formula *b) {
  Conditions *const conditions = surveyor->conditions;
  return never_holds(conditions, but_not(conditions, both(conditions, surveyor->given, a), b));
}

// Of the code that makes a difference, that of the most general pattern.
static void note_doubt(Surveyor *surveyor, const Fits *fits, const Formula *surely) {
  VEC_EACH (fit, fits)
    if (fit->doubt && !implies(surveyor, applies(surveyor, fit, TRUST_ALL), surely))
      surveyor->doubt = fit->doubt;
}

// The first pattern that applies is chosen, whatever becomes of the nodes that it leaves.
static const Formula *is_selected(Surveyor *surveyor, Sketch *sketch, Trust trust) {
  Conditions *const conditions = surveyor->conditions;
  const uint64_t key = key_pair(sketch->index, trust);
  if (!sketch->is_new)
    return truth(surveyor, true);
  if (int_map_get(&surveyor->known, key))
    return conditions->pool.formulas.items[int_map_get(&surveyor->known, key) - 1];
  const Formula *selected = truth(surveyor, false), *is_reached = truth(surveyor, true);
  const Fits *const fits = fits_of(&surveyor->coverage, sketch);
  VEC_EACH (fit, fits) {
    involve(surveyor, pattern_of(&surveyor->coverage, fit)->requirements->features);
    const Formula *const rest = rest_is_selected(surveyor, fit, sketch, trust);
    const Formula *const chosen = both(conditions, is_reached, applies(surveyor, fit, trust));
    const Formula *const may_win =
        applies(surveyor, fit, trust == TRUST_ALL ? TRUST_NOTHING : TRUST_ALL);
    selected = either(conditions, selected, both(conditions, chosen, rest));
    is_reached = but_not(conditions, is_reached, but_not(conditions, may_win, rest));
    if (formula_is(applies(surveyor, fit, TRUST_NOTHING), true))
      break;
  }
  if (trust == TRUST_NOTHING)
    note_doubt(surveyor, fits, selected);
  int_map_put(&surveyor->known, key, selected->index + 1);
  return selected;
}

// An Oracle for the features that --mcpu and --mattr decide.
static const Formula *answer_from_choice(void *choice, FormulaPool *pool, const Formula *input) {
  const Truth known = input->op == FORMULA_FEATURE
                          ? truth_of_subtarget_feature(choice, (uint32_t)input->value)
                          : TRUTH_OPEN;
  return known == TRUTH_OPEN ? NULL : formula_truth(pool, known == TRUTH_ON);
}

// That it holds on a machine that has the types, and is among those asked about.
static const Formula *on_machine(Surveyor *surveyor, const Formula *formula) {
  formula = both(surveyor->conditions, surveyor->given, formula);
  return surveyor->choice ? formula_substitute(&surveyor->conditions->pool, formula,
                                               answer_from_choice, (void *)surveyor->choice)
                          : formula;
}

static bool can_happen(Surveyor *surveyor, const Formula *formula) {
  return !never_holds(surveyor->conditions, on_machine(surveyor, formula));
}

// Words

static void start_alternative(Surveyor *surveyor) {
  buffer_text(&surveyor->text, surveyor->text.length ? ", or " : "unless ");
}

// Requirements that are enough. Where each mode has its own pattern, the features alone are.
typedef struct Alternative {
  const Requirements *requirements;
  const Formula *holds;
  bool names_mode;
} Alternative;

typedef VEC(Alternative) Alternatives;

static Alternative alternative_of(Surveyor *surveyor, const Requirements *requirements,
                                  const Formula *selected) {
  Conditions *const conditions = surveyor->conditions;
  const Formula *const listed = all_hold(conditions, requirements->features);
  const bool names_mode = !implies(surveyor, listed, selected);
  return (Alternative){
      requirements, names_mode ? requirements_hold(conditions, requirements) : listed, names_mode};
}

// Leaves out the Predicates that hold anyway.
static void write_alternative(Surveyor *surveyor, const Alternative *alternative) {
  Conditions *const conditions = surveyor->conditions;
  const Requirements *const requirements = alternative->requirements;
  const char *separator = "";
  start_alternative(surveyor);
  VEC_EACH (feature, &requirements->features)
    if (can_happen(surveyor,
                   formula_not(&conditions->pool, predicate_holds(conditions, *feature)))) {
      buffer_format(&surveyor->text, "%s%s", separator, (*feature)->name);
      separator = " and ";
    }
  if (alternative->names_mode)
    buffer_format(&surveyor->text, "%sin mode %s", *separator ? " " : "",
                  requirements->mode ? requirements->mode->name : "DefaultMode");
}

// Keeps those of which none follows from another, the shortest first.
static void add_alternative(Surveyor *surveyor, Alternatives *all, Alternative alternative) {
  VEC_EACH (known, all)
    if (implies(surveyor, alternative.holds, known->holds))
      return;
  uint32_t kept = 0;
  VEC_EACH (known, all)
    if (!implies(surveyor, known->holds, alternative.holds))
      all->items[kept++] = *known;
  all->count = kept;
  VEC_PUSH(all, alternative);
  const uint32_t length = alternative.requirements->features.count;
  for (; kept && all->items[kept - 1].requirements->features.count > length; kept--)
    all->items[kept] = all->items[kept - 1];
  all->items[kept] = alternative;
}

// For a machine that the node's own patterns do not account for: its Predicates, less all that can
// be spared. They are then those of rules, or of the nodes that an expansion makes.
static bool find_alternative(Surveyor *surveyor, const Formula *selected, const Formula *told,
                             Alternative *found) {
  Conditions *const conditions = surveyor->conditions;
  Arena *const arena = &surveyor->coverage.arena;
  if (!choose_example(conditions,
                      both(conditions, surveyor->given, but_not(conditions, selected, told))))
    return false;
  const Feature **const held = ARENA_ARRAY(arena, const Feature *, surveyor->involved.count);
  FeatureList needed = {held, 0};
  VEC_EACH (feature, &surveyor->involved)
    if (value_in_example(conditions, predicate_holds(conditions, *feature)))
      held[needed.count++] = *feature;
  if (!implies(surveyor, all_hold(conditions, needed), selected))
    return false;
  for (uint32_t i = needed.count; i--;) {
    const Feature *const spared = held[i];
    held[i] = held[--needed.count];
    if (!implies(surveyor, all_hold(conditions, needed), selected))
      held[needed.count++] = spared;
  }
  *found = (Alternative){ARENA_COPY(arena, &(Requirements){.features = needed}, 1),
                         all_hold(conditions, needed), false};
  return true;
}

static void write_features(Surveyor *surveyor, Sketch *sketch, const Formula *selected) {
  Conditions *const conditions = surveyor->conditions;
  Alternatives all = {0};
  const Formula *any = truth(surveyor, false);
  const Fits *const fits = fits_of(&surveyor->coverage, sketch);
  VEC_EACH (fit, fits) {
    const Requirements *const requirements = pattern_of(&surveyor->coverage, fit)->requirements;
    const Formula *const holds = requirements_hold(conditions, requirements);
    if (implies(surveyor, holds, selected) && !implies(surveyor, holds, truth(surveyor, false))) {
      add_alternative(surveyor, &all, alternative_of(surveyor, requirements, selected));
      any = either(conditions, any, holds);
    }
  }
  Alternative found;
  for (uint32_t i = all.count;
       i < MOST_ALTERNATIVES && find_alternative(surveyor, selected, any, &found); i++) {
    add_alternative(surveyor, &all, found);
    any = either(conditions, any, found.holds);
  }
  for (uint32_t i = 0; i < all.count && i < MOST_ALTERNATIVES; i++)
    write_alternative(surveyor, &all.items[i]);
  if (!implies(surveyor, selected, any))
    buffer_text(&surveyor->text, all.count ? ", or others" : "with some features");
  else if (all.count > MOST_ALTERNATIVES)
    buffer_format(&surveyor->text, ", or %u more", all.count - MOST_ALTERNATIVES);
  VEC_FREE(&all);
}

// An example with as many of the patterns' features as it can have, and then those that it lacks.
static void write_constant(Surveyor *surveyor, Sketch *sketch, const Formula *number,
                           const Formula *fails, const char *lead) {
  Conditions *const conditions = surveyor->conditions;
  VEC(const Feature *) lacking = {0};
  IntMap seen = {0};
  const Fits *const fits = fits_of(&surveyor->coverage, sketch);
  VEC_EACH (fit, fits)
    VEC_EACH (feature, &pattern_of(&surveyor->coverage, fit)->requirements->features) {
      if (int_map_get(&seen, (*feature)->condition))
        continue;
      int_map_put(&seen, (*feature)->condition, true);
      const Formula *const with = both(conditions, fails, predicate_holds(conditions, *feature));
      if (can_happen(surveyor, with))
        fails = with;
      else if (lacking.count < MOST_ALTERNATIVES)
        VEC_PUSH(&lacking, *feature);
    }
  buffer_text(&surveyor->text, lead);
  if (choose_example(conditions, on_machine(surveyor, fails)))
    buffer_format(&surveyor->text, " such as %lld",
                  (long long)value_in_example(conditions, number));
  VEC_EACH (feature, &lacking)
    buffer_format(&surveyor->text, "%s %s", feature == lacking.items ? " without" : " or",
                  (*feature)->name);
  VEC_FREE(&lacking);
  int_map_free(&seen);
}

// Where the case fails, a constant in the place of a register may still help.
static void write_constant_operand(Surveyor *surveyor, const Sketch *sketch, uint32_t position,
                                   const Formula *fails) {
  Conditions *const conditions = surveyor->conditions;
  CoverageIndex *const coverage = &surveyor->coverage;
  const Sketch *const operand = sketch->operands[position];
  const ValueType *const type = &surveyor->target->types.items[operand->types.items[0]];
  if (operand->kind != SKETCH_REGISTER || type->is_float || type->is_vector)
    return;
  Sketch *const copy = new_sketch(coverage, SKETCH_NODE, sketch->types, sketch->operand_count);
  memcpy(copy->operands, sketch->operands, sketch->operand_count * sizeof *copy->operands);
  copy->opcode = sketch->opcode;
  copy->access = sketch->access;
  copy->memory_type = sketch->memory_type;
  copy->is_new = true;
  copy->operands[position] = constant_sketch(coverage, operand->types, NULL);
  const Formula *const selected = is_selected(surveyor, copy, TRUST_ALL);
  if (!can_happen(surveyor, both(conditions, fails, selected)))
    return;
  start_alternative(surveyor);
  buffer_format(&surveyor->text, "operand %u is a constant", position + 1);
  const Formula *const still_fails = but_not(conditions, fails, selected);
  if (formula_reads(selected, FORMULA_NUMBER) && can_happen(surveyor, still_fails))
    write_constant(surveyor, copy, copy->operands[position]->number, still_fails, ", but not one");
}

static void write_failure(Surveyor *surveyor, Sketch *sketch, const Formula *selected) {
  const Formula *const fails = formula_not(&surveyor->conditions->pool, selected);
  const bool is_never_selected = implies(surveyor, selected, truth(surveyor, false));
  if (!is_never_selected && !formula_reads(selected, FORMULA_NUMBER))
    write_features(surveyor, sketch, selected);
  else if (!is_never_selected && sketch->number)
    write_constant(surveyor, sketch, sketch->number, fails, "for constants");
  else if (!is_never_selected)
    buffer_text(&surveyor->text, "for some constants that an expansion computes");
  for (uint32_t i = 0; is_never_selected && i < sketch->operand_count; i++)
    write_constant_operand(surveyor, sketch, i, fails);
  if (!surveyor->text.length &&
      !candidates_for_opcode(&surveyor->coverage, sketch->opcode)->count &&
      int_map_get(&surveyor->inner_nodes, sketch->opcode))
    buffer_text(&surveyor->text, "unless it is folded into a user");
}

// Returns null if the case is always selected.
static const char *when_uncovered(Surveyor *surveyor, const Case *asked, Arena *arena) {
  Conditions *const conditions = surveyor->conditions;
  surveyor->given = both(conditions, type_is_legal(surveyor, asked->type),
                         type_is_legal(surveyor, asked->other_type));
  surveyor->text.length = surveyor->followed_count = 0;
  surveyor->doubt = NULL;
  surveyor->involved.count = surveyor->rule_feature_count;
  int_map_free(&surveyor->known);
  const Formula *const surely = is_selected(surveyor, asked->sketch, TRUST_NOTHING);
  if (!can_happen(surveyor, formula_not(&conditions->pool, surely)))
    return NULL;
  surveyor->followed_count = 0;
  const Formula *const perhaps = is_selected(surveyor, asked->sketch, TRUST_ALL);
  const char *const doubt = surveyor->doubt ? surveyor->doubt : "the graph";
  if (can_happen(surveyor, formula_not(&conditions->pool, perhaps)))
    write_failure(surveyor, asked->sketch, perhaps);
  else
    return arena_format(arena, "depending on %s", doubt);
  if (can_happen(surveyor, but_not(conditions, perhaps, surely)))
    buffer_format(&surveyor->text, ", and else depending on %s", doubt);
  return arena_format(arena, "%s", buffer_string(&surveyor->text));
}

// Nodes

static bool have_same_types(const Case *a, const Case *b) {
  return a->type == b->type && a->other_type == b->other_type;
}

// Whether all these cases have a gap, and one of the same kind.
static bool are_all_alike(const Gaps *gaps, uint32_t first, uint32_t case_count) {
  bool alike = gaps->count - first == case_count;
  for (uint32_t i = first + 1; alike && i < gaps->count; i++)
    alike = !strcmp(gaps->items[i].when, gaps->items[first].when) &&
            gaps->items[i].has_any_detail == gaps->items[first].has_any_detail;
  return alike && case_count;
}

static void survey_node(Surveyor *surveyor, const NodeDef *node, Gaps *gaps, Arena *arena) {
  Cases cases = {0};
  list_cases(&surveyor->coverage, node, &cases);
  const uint32_t first_of_node = gaps->count;
  uint32_t typing_count = 0;
  for (uint32_t first = 0, end = 0; first < cases.count; first = end, typing_count++) {
    const uint32_t first_gap = gaps->count;
    for (; end < cases.count && have_same_types(&cases.items[first], &cases.items[end]); end++) {
      const Case *const asked = &cases.items[end];
      const char *const when = when_uncovered(surveyor, asked, arena);
      const char *const detail =
          when && asked->detail ? arena_format(arena, "%s", asked->detail) : NULL;
      if (when)
        VEC_PUSH(gaps, (Gap){asked->node, asked->type, asked->other_type, detail, .when = when});
    }
    if (are_all_alike(gaps, first_gap, end - first)) {
      gaps->count = first_gap + 1;
      VEC_LAST(gaps).detail = NULL;
      VEC_LAST(gaps).has_any_detail = true;
    }
  }
  if (are_all_alike(gaps, first_of_node, typing_count) && VEC_LAST(gaps).has_any_detail)
    for (uint32_t i = first_of_node; i < gaps->count; i++)
      gaps->items[i].has_any_type = true;
  VEC_FREE(&cases);
}

static void note_inner_nodes(Surveyor *surveyor, const Tree *tree, bool is_root) {
  if (!is_root && tree->term->kind == TERM_NODE)
    int_map_put(&surveyor->inner_nodes, tree->term->node->opcode, true);
  for (uint32_t i = 0; i < tree->child_count; i++)
    note_inner_nodes(surveyor, tree->children[i], false);
}

Gaps find_gaps(const PatternSet *set, const SubtargetChoice *choice, NodeFilter *is_wanted,
               void *context, Arena *arena) {
  const Target *const target = set->target;
  Surveyor surveyor = {coverage_of(set), &surveyor.coverage.conditions, target, choice};
  surveyor.legal = ARENA_ARRAY(&surveyor.coverage.arena, const Formula *, target->types.count);
  VEC_EACH (pattern, &set->patterns) {
    note_inner_nodes(&surveyor, pattern->source, !pattern_goal(pattern));
    if (pattern_goal(pattern))
      involve(&surveyor, pattern->requirements->features);
  }
  surveyor.rule_feature_count = surveyor.involved.count;
  Gaps gaps = {0};
  IntMap opcodes = {0};
  VEC_EACH (node, &target->nodes)
    if (is_wanted(context, node->record) && !int_map_get(&opcodes, node->opcode)) {
      int_map_put(&opcodes, node->opcode, true);
      survey_node(&surveyor, node, &gaps, arena);
    }
  int_map_free(&opcodes);
  coverage_free(&surveyor.coverage);
  int_map_free(&surveyor.inner_nodes);
  VEC_FREE(&surveyor.path);
  VEC_FREE(&surveyor.involved);
  int_map_free(&surveyor.known);
  buffer_free(&surveyor.text);
  return gaps;
}
