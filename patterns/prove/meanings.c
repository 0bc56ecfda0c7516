// Applies the meaning of an instruction or a nonterminal to operands. A pattern gives one by being
// read backwards: its result is matched against the operands, and its source is then run.
#include "patterns/infer/operand_kinds.h"
#include "patterns/prove/goal.h"

enum { MOST_DEFINERS_TRIED = 256 };

typedef struct Application {
  Goal *goal;
  MeaningUse *use;
  const char *name; // of the subject
  ValueNames names;
  NodeFrame frame;
  GoalTally before;
} Application;

// Trying and undoing

static GoalTally mark_goal(const Goal *goal) {
  GoalTally tally = goal->tally;
  tally.deed_count = goal->result_deeds.count;
  tally.fault_count = goal->faults.count;
  tally.basis_count = goal->bases.count;
  tally.assumption_count = goal->assumptions.count;
  tally.limit_count = goal->limits.count;
  return tally;
}

static void start_afresh(Application *application) {
  Goal *const goal = application->goal;
  goal->tally = application->before;
  goal->tally.obstacle = NULL;
  goal->result_deeds.count = goal->tally.deed_count;
  goal->faults.count = goal->tally.fault_count;
  goal->bases.count = goal->tally.basis_count;
  goal->assumptions.count = goal->tally.assumption_count;
  goal->limits.count = goal->tally.limit_count;
  application->names.count = 0;
  application->frame =
      new_frame(goal, IN_MEANING, &application->names,
                goal_text(goal, "the meaning of '%s' leaves some bits open", application->name));
}

// Matching the operands

static void require_equal(NodeFrame *frame, Value wanted, Value given) {
  Goal *const goal = frame->goal;
  if (wanted.is_number && given.is_number && given.layout.width > wanted.layout.width)
    given = reshaped(goal, given, wanted.layout);
  frame->passes =
      bv_and(&goal->pool, frame->passes, bv_not(&goal->pool, falls_short(goal, wanted, given)));
}

// What a transform has been given is known if the operand comes from the same one. Failing that,
// the operand itself may do.
static void match_operand(NodeFrame *frame, const Tree *tree, Values given) {
  Goal *const goal = frame->goal;
  const NamedValues *const known = find_name(frame->names, tree->name);
  if (known) {
    for (uint32_t i = 0; i < given.count && i < known->values.count; i++)
      require_equal(frame, known->values.items[i], given.items[i]);
  } else if (tree->name) {
    VEC_PUSH(frame->names, (NamedValues){tree->name, given});
  } else if (tree->term->kind == TERM_TRANSFORM) {
    const Tree *const child = tree->children[0];
    const Value *const subject =
        given.items->transform == tree->term->transform ? given.items->subject : given.items;
    const Values input =
        only_value(goal, reshaped(goal, *subject, layout_of(goal, child->types[0])));
    match_operand(frame, child, input);
    require_equal(frame, run_transform(goal, tree, input), given.items[0]);
  } else {
    require_equal(frame, build_operand(goal, tree).items[0], given.items[0]);
  }
}

// Returns false if the pattern has other operands than the use. Clears `has_its_types` likewise.
static bool match_operands(Application *application, const Pattern *definer, bool *has_its_types) {
  const Values given = application->use->operands;
  Trees operands = {0};
  list_operands(application->goal->prover->set, definer->result, &operands);
  uint32_t position = 0;
  VEC_EACH (each, &operands) {
    const Tree *const tree = *each;
    const uint32_t width = value_width(definer, tree);
    if (width && position + width <= given.count) {
      const Value *const first = &given.items[position];
      match_operand(&application->frame, tree, (Values){first, width});
      *has_its_types &= !tree->name || first->is_number || first->complex || !tree->type_count ||
                        first->layout.type == tree->types[0];
    }
    position += width;
  }
  VEC_FREE(&operands);
  return position == given.count && !bv_is(application->frame.passes, false);
}

// What is left open

static Value where_known(Application *application, Value value, const Bv *known, uint32_t part) {
  Goal *const goal = application->goal;
  BvPool *const pool = &goal->pool;
  const Value result = new_value(goal, value.layout);
  const Bv *always = bv_truth(pool, true);
  Value gap = {0};
  for (uint32_t i = 0; i < value.layout.count; i++) {
    const Bv *const holds = bv_and(pool, known, value.lanes[i].defined);
    if (!bv_is(holds, true) && !gap.lanes)
      gap = opaque_value(goal, value.layout,
                         (Opaque){OPAQUE_GAP, record_id(application->use->subject), part,
                                  application->use->operands,
                                  narrower_range(goal, application->name)});
    result.lanes[i].bits = gap.lanes ? bv_ite(pool, holds, value.lanes[i].bits, gap.lanes[i].bits)
                                     : value.lanes[i].bits;
    always = bv_and(pool, always, holds);
  }
  goal->tally.within = bv_and(pool, goal->tally.within, always);
  add_limit(goal, (MeaningLimit){bv_not(pool, always), NULL, application->use->operands});
  return result;
}

// Outside its meaning, an instruction that has effects or may trap could do anything.
static void limit_effects(Application *application, const Bv *known) {
  Goal *const goal = application->goal;
  BvPool *const pool = &goal->pool;
  const Bv *is_wild = application->frame.traps;
  uint32_t part = application->use->count;
  for (uint32_t i = application->before.deed_count; i < goal->result_deeds.count; i++) {
    Deed *const deed = &goal->result_deeds.items[i];
    Value *const operands = ARENA_ARRAY(&pool->arena, Value, deed->operands.count);
    for (uint32_t k = 0; k < deed->operands.count; k++) {
      operands[k] = where_known(application, deed->operands.items[k], known, part++);
      operands[k].is_number = deed->operands.items[k].is_number;
    }
    deed->operands.items = operands;
    deed->name = application->name;
    deed->known = known;
    is_wild = bv_not(pool, known);
  }
  if (bv_is(is_wild, false) || !goal->is_in_result)
    return;
  const char *const text = narrower_range(goal, application->name);
  add_limit(goal, (MeaningLimit){is_wild, NULL, application->use->operands});
  add_fault(goal, (Fault){FAULT_TRAP, bv_and(pool, is_wild, bv_variable(pool, 1, BV_UNKNOWN, text)),
                          text});
}

// `values` has those of a definer's source, in its order.
static void finish(Application *application, Values values, const Pattern *definer) {
  Goal *const goal = application->goal;
  MeaningUse *const use = application->use;
  const Bv *const known =
      bv_and(&goal->pool, application->frame.passes, bv_not(&goal->pool, application->frame.traps));
  for (uint32_t i = 0; i < use->count; i++) {
    uint32_t at = 0;
    while (at < values.count && (definer ? result_position(definer, at) : at) != i)
      at++;
    const Layout layout = i < use->types.count ? layout_of(goal, use->types.items[i])
                          : at < values.count  ? values.items[at].layout
                                               : layout_of(goal, NO_TYPE);
    const char *const reason =
        at < values.count
            ? NULL
            : goal_text(goal, "the meaning of '%s' leaves out a result", application->name);
    use->results[i] =
        reason ? variable_value(goal, layout, BV_UNKNOWN, reason)
               : reshaped(goal, where_known(application, values.items[at], known, i), layout);
  }
  limit_effects(application, known);
  if (goal->limits.count > application->before.limit_count)
    claim_limits(goal, application->before.limit_count, narrower_range(goal, application->name),
                 use->definer);
  if (use->is_covered)
    take_for_granted(goal, application->frame.passes);
}

// Choosing a definer

// The better is the greater.
typedef enum Aptness { UNFIT, HAS_STRANGERS, HAS_OTHER_TYPES, APT } Aptness;

static Aptness try_definer(Application *application, const Pattern *definer) {
  Goal *const goal = application->goal;
  const TypeList types = application->use->types;
  bool has_its_types =
      !types.count || !definer->result->type_count || types.items[0] == definer->result->types[0];
  start_afresh(application);
  if (!match_operands(application, definer, &has_its_types))
    return UNFIT;
  const Values values = interpret(&application->frame, definer->source);
  if (goal->tally.obstacle || bv_is(application->frame.passes, false))
    return UNFIT;
  application->use->definer = definer->record;
  finish(application, values, definer);
  rest_on(goal, application->use->subject, definer->record);
  if (definer->record != application->use->subject &&
      !is_implied(goal, all_hold(&goal->prover->conditions, definer->requirements->features)))
    suppose(goal, goal_text(goal, "'%s' means the same under other Predicates", application->name));
  return goal->tally.strangers > application->before.strangers ? HAS_STRANGERS
         : has_its_types                                       ? APT
                                                               : HAS_OTHER_TYPES;
}

// A pattern that could define its instruction is checked against those that are plainer.
static const char *apply_definer(Application *application) {
  Goal *const goal = application->goal;
  const Definers definers = definers_of(goal->prover, application->use->subject);
  const Pattern *best = NULL;
  const char *obstacle = NULL;
  Aptness most = UNFIT;
  uint32_t tried = 0;
  VEC_EACH (each, &definers) {
    if (each->pattern == goal->pattern || tried == MOST_DEFINERS_TRIED)
      break;
    if (!may_define(goal->prover, each->pattern, goal->pattern, goal->mode))
      continue;
    const Aptness aptness = try_definer(application, each->pattern);
    if (aptness == APT)
      return NULL;
    best = aptness > most ? each->pattern : best;
    most = aptness > most ? aptness : most;
    obstacle = tried++ ? obstacle : goal->tally.obstacle;
  }
  if (best && try_definer(application, best))
    return NULL;
  start_afresh(application);
  return obstacle
             ? obstacle
             : goal_text(goal,
                         tried ? "'%s' is known only on other operands" : "'%s' has no meaning",
                         application->name);
}

const char *apply_meaning(Goal *goal, MeaningUse *use) {
  Application application = {goal, use, title_of(goal, use->subject), .before = mark_goal(goal)};
  if (!open_subject(goal, use->subject))
    return goal_text(goal, "the meaning of '%s' leads back to itself", application.name);
  Spec *const spec = spec_of_def(&goal->prover->specs, use->subject);
  const char *lack = NULL;
  if (spec) {
    start_afresh(&application);
    use->definer = spec->record;
    finish(&application, interpret_spec(&application.frame, spec, use->operands, use->types), NULL);
  } else {
    lack = apply_definer(&application);
  }
  if (application.before.obstacle)
    goal->tally.obstacle = application.before.obstacle;
  goal->open_subjects.count--;
  VEC_FREE(&application.names);
  return lack;
}
