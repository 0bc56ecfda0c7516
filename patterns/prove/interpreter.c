// Runs a tree of nodes on terms. In a source, a name that has no value yet becomes an input.
#include "patterns/infer/operand_kinds.h"
#include "patterns/prove/goal.h"
#include "patterns/read/facts.h"

enum {
  EFFECTS = NODE_HAS_CHAIN | NODE_OUT_GLUE | NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE | NODE_MAY_STORE |
            NODE_MAY_LOAD | NODE_SIDE_EFFECT
};

NodeFrame new_frame(Goal *goal, FrameRole role, ValueNames *names, const char *label) {
  // A source is matched if the result is right for some of its undefined bits. The nodes of an
  // expansion may be given any, and an instruction has ones that its meaning does not tell.
  static const BvPicker pickers[] = {
      [IN_SOURCE] = BV_ANY, [IN_EXPANSION] = BV_INPUT, [IN_MEANING] = BV_UNKNOWN};
  const Bv *const always = bv_truth(&goal->pool, true);
  return (NodeFrame){goal, role, names, pickers[role], label, always, bv_not(&goal->pool, always)};
}

const NamedValues *find_name(const ValueNames *names, Symbol name) {
  VEC_EACH (each, names)
    if (name && each->name == name)
      return each;
  return NULL;
}

const char *opcode_spelling(const Target *target, const Tree *tree) {
  const bool has_one = tree->term->kind == TERM_NODE && tree->term->node->opcode;
  return has_one ? symbol_text(target->symbols, tree->term->node->opcode) : "";
}

const char *node_title(Goal *goal, const Tree *tree) {
  return tree_intrinsic(tree) ? tree_intrinsic(tree)->name : title_of(goal, tree->term->record);
}

const Value *register_input(const Goal *goal, const Register *physical) {
  VEC_EACH (input, &goal->inputs)
    if (input->tree && input->tree->term->kind == TERM_REGISTER &&
        input->tree->term->physical == physical && !input->is_lost)
      return &input->value;
  return NULL;
}

static void require(NodeFrame *frame, const Bv *truth) {
  frame->passes = bv_and(&frame->goal->pool, frame->passes, truth);
}

static Layout layout_at(const Goal *goal, const Tree *tree, uint32_t result) {
  return layout_of(goal, result < tree->type_count ? tree->types[result] : NO_TYPE);
}

// Leaves

bool is_integer_constant(const char *opcode) {
  return !strcmp(opcode, "ISD::Constant") || !strcmp(opcode, "ISD::TargetConstant");
}

bool is_float_constant(const char *opcode) {
  return !strcmp(opcode, "ISD::ConstantFP") || !strcmp(opcode, "ISD::TargetConstantFP");
}

// Whether the tree is a symbol or another node that has a value of its own.
static bool is_special_node(const Target *target, const Tree *tree) {
  const char *const opcode = opcode_spelling(target, tree);
  return *opcode && !is_integer_constant(opcode) && !is_float_constant(opcode);
}

static Value new_input(NodeFrame *frame, const Tree *tree) {
  Goal *const goal = frame->goal;
  const char *const opcode = opcode_spelling(goal->target, tree);
  // A machine's own leaf may stand for a constant.
  Value value = variable_value(
      goal, layout_at(goal, tree, 0), is_made_by_target(goal->target, tree) ? BV_UNKNOWN : BV_INPUT,
      goal_text(goal, "what '%s' stands for is not known", tree->term->name));
  value.opcode = *opcode ? tree->term->node->opcode : NO_SYMBOL;
  value.is_number =
      is_integer_constant(opcode) && is_plain(value.layout) && value.layout.count == 1;
  const char *const name =
      tree->name && tree->term->kind != TERM_REGISTER
          ? goal_text(goal, "$%s", symbol_text(goal->target->symbols, tree->name))
          : tree->term->name;
  VEC_PUSH(&goal->inputs, (GoalInput){name, tree, value});
  if (goal->target->dialect->lowers_in_code && !strcmp(opcode, "ISD::TargetConstant"))
    doubt(goal, goal_text(goal, "LLVM can make %s any number", name));
  return value;
}

// A meaning holds for any register or constant that its instruction is not given, so this picks a
// likely one.
static Value unnamed_leaf(NodeFrame *frame, const Tree *tree) {
  Goal *const goal = frame->goal;
  const Layout layout = layout_at(goal, tree, 0);
  VEC_EACH (input, &goal->inputs)
    if (input->tree && input->tree->term == tree->term &&
        input->tree->annotations == tree->annotations && !input->is_lost &&
        input->value.layout.type == layout.type)
      return input->value;
  if (is_special_node(goal->target, tree))
    return opaque_value(goal, layout,
                        (Opaque){OPAQUE_NODE, tree->term->node->opcode,
                                 .reason = goal_text(goal, "what '%s' stands for is not known",
                                                     title_of(goal, tree->term->record))});
  if (tree->term->kind != TERM_REGISTER)
    return number_value(goal, layout, 0);
  const Value *const held = register_input(goal, tree->term->physical);
  const char *const reason = goal_text(goal, "what %s holds is not known", tree->term->name);
  return held ? reshaped(goal, *held, layout) : variable_value(goal, layout, BV_UNKNOWN, reason);
}

static Value leaf_value(NodeFrame *frame, const Tree *tree) {
  Goal *const goal = frame->goal;
  const Term *const term = tree->term;
  const Layout layout = layout_at(goal, tree, 0);
  if (term->kind == TERM_LITERAL)
    return number_value(goal, layout, term->literal);
  if (term->kind == TERM_ALL_ONES || term->kind == TERM_ALL_ZEROS)
    return number_value(goal, layout, term->kind == TERM_ALL_ONES ? -1 : 0);
  if (term->kind == TERM_CONDITION || term->kind == TERM_INTRINSIC)
    return content_value(goal, term->record, "ISD::CONDCODE");
  if (term->kind == TERM_VALUE_TYPE && !tree->name)
    return content_value(goal, goal->target->types.items[term->value_type].record,
                         "ISD::VALUETYPE");
  const bool is_held = term->kind == TERM_REGISTER && register_input(goal, term->physical);
  return frame->role == IN_SOURCE && !is_held ? new_input(frame, tree) : unnamed_leaf(frame, tree);
}

static bool is_in_meaning(const NodeFrame *frame) {
  return frame->role == IN_MEANING || frame->spec_traps;
}

// A meaning about one kind of symbol, one condition or one number says nothing of another.
static const Bv *is_such_a_leaf(NodeFrame *frame, const Tree *tree, Value value) {
  Goal *const goal = frame->goal;
  const TermKind kind = tree->term->kind;
  if (kind == TERM_LITERAL || kind == TERM_ALL_ONES || kind == TERM_ALL_ZEROS)
    return bv_not(&goal->pool, falls_short(goal, leaf_value(frame, tree), value));
  if (kind == TERM_CONDITION)
    return bv_truth(&goal->pool, value.content == tree->term->record);
  return bv_truth(&goal->pool,
                  !is_special_node(goal->target, tree) || value.opcode == tree->term->node->opcode);
}

static Value named_value(NodeFrame *frame, const Tree *tree, Value value) {
  Goal *const goal = frame->goal;
  if (is_in_meaning(frame))
    require(frame, is_such_a_leaf(frame, tree, value));
  if (frame->role == IN_SOURCE && tree->child_count)
    doubt(goal, "a value that the source names twice can be any");
  return reshaped(goal, value, layout_at(goal, tree, 0));
}

// Nodes

static const Bv *has_poison(BvPool *pool, Values values) {
  const Bv *any = bv_truth(pool, false);
  VEC_EACH (value, &values)
    for (uint32_t i = 0; i < value->layout.count; i++)
      any = bv_or(pool, any, bv_not(pool, value->lanes[i].defined));
  return any;
}

// A select must be able to guard a division, so here that gives poison, and traps only if poison
// comes out of the outermost meaning.
static Values interpret_lazily(NodeFrame *frame, const Tree *tree) {
  if (frame->spec_traps)
    return interpret(frame, tree);
  Goal *const goal = frame->goal;
  BvPool *const pool = &goal->pool;
  const Deeds *const deeds = goal->is_in_result ? &goal->result_deeds : &goal->source_deeds;
  const uint32_t first = deeds->count;
  frame->spec_traps = bv_truth(pool, false);
  const Values values = interpret(frame, tree);
  const Bv *comes_out = has_poison(pool, values);
  for (uint32_t i = first; i < deeds->count; i++)
    comes_out = bv_or(pool, comes_out, has_poison(pool, deeds->items[i].operands));
  frame->traps = bv_or(pool, frame->traps, bv_and(pool, frame->spec_traps, comes_out));
  frame->spec_traps = NULL;
  return values;
}

Values interpret_spec(NodeFrame *frame, Spec *spec, Values operands, TypeList types) {
  Goal *const goal = frame->goal;
  const Tree *const tree =
      operands.count < spec->operand_count ? NULL : type_spec(goal, spec, operands, types);
  if (!tree) {
    obstruct(goal, "a meaning does not fit its operands");
    return (Values){0};
  }
  ValueNames names = {0};
  VEC_EACH (parameter, &spec->parameters)
    VEC_PUSH(&names,
             (NamedValues){parameter->name, {operands.items + parameter->first, parameter->count}});
  ValueNames *const outer = frame->names;
  frame->names = &names;
  rest_on(goal, spec->subject, spec->record);
  const Values values = interpret_lazily(frame, tree);
  frame->names = outer;
  VEC_FREE(&names);
  return values;
}

// The tests in a node's meaning do not narrow a source. Where they fail, the node may do anything.
static void leave_open(const NodeUse *use, const Spec *spec, const NodeFrame *before,
                       uint32_t first_limit, uint32_t count) {
  NodeFrame *const frame = use->frame;
  Goal *const goal = frame->goal;
  BvPool *const pool = &goal->pool;
  const Bv *const holds = frame->passes, *const fails = bv_not(pool, holds);
  const char *const reason = narrower_range(goal, title_of(goal, spec->subject));
  for (uint32_t i = 0; i < count; i++) {
    const Value known = use->results[i];
    use->results[i] = variable_value(goal, known.layout, BV_UNKNOWN, reason);
    for (uint32_t k = 0; k < known.layout.count; k++) {
      Lane *const lane = &use->results[i].lanes[k];
      lane->bits = bv_ite(pool, holds, known.lanes[k].bits, lane->bits);
      lane->defined = bv_or(pool, fails, known.lanes[k].defined);
    }
  }
  frame->traps = bv_or(pool, before->traps, bv_and(pool, holds, frame->traps));
  rely_on(goal, holds, reason);
  add_fault(goal, (Fault){FAULT_OTHER, fails, reason});
  claim_limits(goal, first_limit, reason, spec->record);
}

// Within its own meaning, a node means what it would without one. Counts the results that it sets.
static bool follow_spec(const NodeUse *use, uint32_t *count) {
  NodeFrame *const frame = use->frame;
  Goal *const goal = frame->goal;
  Spec *const spec = spec_of_node(&goal->prover->specs, use->tree);
  const uint32_t skipped = tree_intrinsic(use->tree) != NULL;
  if (!spec || use->operands.count - skipped != spec->operand_count ||
      !open_subject(goal, spec->subject))
    return false;
  const NodeFrame before = *frame;
  const uint32_t first_limit = goal->limits.count;
  frame->passes = bv_truth(&goal->pool, true);
  const Values values =
      interpret_spec(frame, spec, (Values){use->operands.items + skipped, spec->operand_count},
                     (TypeList){use->tree->types, use->tree->type_count});
  goal->open_subjects.count--;
  for (; *count < values.count && *count < use->tree->type_count; ++*count)
    use->results[*count] = reshaped(goal, values.items[*count], use->results[*count].layout);
  if (frame->role == IN_SOURCE && !bv_is(frame->passes, true))
    leave_open(use, spec, &before, first_limit, *count);
  frame->passes =
      frame->role == IN_SOURCE ? before.passes : bv_and(&goal->pool, before.passes, frame->passes);
  return true;
}

static int compare_values(const Value *one, const Value *other) {
  const uint32_t a = one->lanes->bits->index, b = other->lanes->bits->index;
  return (a > b) - (a < b);
}

static void compute_opaquely(const NodeUse *use, uint32_t first) {
  Goal *const goal = use->frame->goal;
  const Tree *const tree = use->tree;
  const char *const name = node_title(goal, tree);
  Value *const operands = ARENA_COPY(&goal->pool.arena, use->operands.items, use->operands.count);
  const uint32_t at = tree_intrinsic(tree) != NULL;
  if (tree_properties(tree) & NODE_COMMUTATIVE && at + 2 <= use->operands.count &&
      compare_values(&operands[at], &operands[at + 1]) > 0) {
    operands[at] = use->operands.items[at + 1];
    operands[at + 1] = use->operands.items[at];
  }
  const char *const reason = is_standard_node(goal->target, tree)
                                 ? goal_text(goal, "'%s' is not understood on these operands", name)
                                 : goal_text(goal, "what '%s' computes is not known", name);
  for (uint32_t i = first; i < tree->type_count; i++)
    use->results[i] = opaque_value(
        goal, use->results[i].layout,
        (Opaque){
            OPAQUE_NODE, tree->term->node->opcode, i, {operands, use->operands.count}, reason});
  assume(goal, goal_text(goal, "'%s' depends on its operands alone", name));
  if (goal->target->dialect->lowers_in_code && !goal->is_in_result)
    doubt(goal, goal_text(goal, "LLVM can make '%s' with any operands", name));
}

static void run_node(const NodeUse *use) {
  Goal *const goal = use->frame->goal;
  uint32_t count = 0;
  const bool has_spec = follow_spec(use, &count);
  if (has_spec && goal->target->dialect->lowers_in_code && !goal->is_in_result &&
      !is_standard_node(goal->target, use->tree))
    doubt(goal, goal_text(goal, "LLVM can make '%s' with any operands", use->tree->term->name));
  if (has_spec ? count == use->tree->type_count : perform_standard(use))
    return;
  if (!has_spec && tree_properties(use->tree) & EFFECTS)
    perform_opaque(use);
  else if (has_spec || !compute_node(use))
    compute_opaquely(use, count);
  else if (goal->target->dialect->lowers_in_code && use->frame->role == IN_SOURCE)
    note_folding(use);
}

static Values interpret_children(NodeFrame *frame, const Tree *tree) {
  Value *const operands = ARENA_ARRAY(&frame->goal->pool.arena, Value, tree->child_count);
  for (uint32_t i = 0; i < tree->child_count; i++)
    operands[i] = interpret(frame, tree->children[i]).items[0];
  return (Values){operands, tree->child_count};
}

// Complex patterns

static const char *name_of_part(Goal *goal, const Tree *whole, const Tree *child,
                                uint32_t position) {
  if (child && child->name && part_width(child) == 1)
    return goal_text(goal, "$%s", symbol_text(goal->target->symbols, child->name));
  return goal_text(goal, "operand %u of %s", position + 1, node_title(goal, whole));
}

// In a source it is an input, though one that may never occur.
static Value new_part(NodeFrame *frame, const Tree *whole, const Tree *child, uint32_t position) {
  Goal *const goal = frame->goal;
  const bool is_typed = child && child->type_count == 1 && part_width(child) == 1;
  const char *const reason =
      goal_text(goal, "which operands '%s' gives is not known", node_title(goal, whole));
  Value part = variable_value(goal, layout_of(goal, is_typed ? child->types[0] : NO_TYPE),
                              frame->role == IN_SOURCE ? BV_INPUT : BV_UNKNOWN, reason);
  part.is_number = !part.layout.type;
  part.complex = whole->term->complex;
  part.part = position;
  if (frame->role == IN_SOURCE)
    VEC_PUSH(&goal->inputs, (GoalInput){name_of_part(goal, whole, child, position), NULL, part});
  return part;
}

// Returns how many parts it has set.
static uint32_t parts_of_child(NodeFrame *frame, const Tree *whole, const Tree *child, Value *parts,
                               uint32_t position) {
  const uint32_t room = whole->term->complex->operand_count - position;
  const uint32_t count = part_width(child) < room ? part_width(child) : room;
  const NamedValues *const known = find_name(frame->names, child->name);
  const bool is_open = child->name || child->term->kind == TERM_ANY;
  for (uint32_t i = 0; i < count; i++)
    parts[position + i] = known && i < known->values.count ? known->values.items[i]
                          : is_open || count > 1 ? new_part(frame, whole, child, position + i)
                                                 : interpret(frame, child).items[0];
  if (!known && child->name)
    VEC_PUSH(frame->names, (NamedValues){child->name, {parts + position, count}});
  if (child->name && count == 1 && child->annotations->calls.count)
    interpret(frame, child);
  return count;
}

static Values parts_of(NodeFrame *frame, const Tree *tree) {
  const uint32_t count = tree->term->complex->operand_count;
  const NamedValues *const known = find_name(frame->names, tree->name);
  if (known && known->values.count == count && !tree->child_count)
    return known->values;
  Value *const parts = ARENA_ARRAY(&frame->goal->pool.arena, Value, count);
  uint32_t position = 0;
  for (uint32_t i = 0; i < tree->child_count && position < count; i++)
    position += parts_of_child(frame, tree, tree->children[i], parts, position);
  for (; position < count; position++)
    parts[position] = new_part(frame, tree, NULL, position);
  if (tree->name && !find_name(frame->names, tree->name))
    VEC_PUSH(frame->names, (NamedValues){tree->name, {parts, count}});
  return (Values){parts, count};
}

static void run_complex(const NodeUse *use) {
  Goal *const goal = use->frame->goal;
  const Tree *const tree = use->tree;
  MeaningUse meaning = {tree->term->record, use->operands, {tree->types, 1}, 1, use->results};
  meaning.is_covered = !is_in_meaning(use->frame) && term_nonterminal(tree->term);
  if (tree_properties(tree) & EFFECTS) {
    perform_opaque(use);
  } else if (apply_meaning(goal, &meaning)) {
    const char *const name = node_title(goal, tree);
    const Opaque opaque = {OPAQUE_COMPLEX, tree->term->index, 0, use->operands,
                           goal_text(goal, "what '%s' matches is not known", name)};
    *use->results = opaque_value(goal, layout_at(goal, tree, 0), opaque);
    assume(goal, goal_text(goal, "the operands that '%s' gives decide what it has matched", name));
  }
}

// Any tree

static void require_test(NodeFrame *frame, const Tree *tree, const Bv *passes, Values subject) {
  Goal *const goal = frame->goal;
  require(frame, passes);
  if (is_in_meaning(frame) && tree->name)
    add_limit(goal, (MeaningLimit){bv_not(&goal->pool, passes),
                                   symbol_text(goal->target->symbols, tree->name), subject});
}

// An effect may have no value to tell it by.
static void run_tests(const NodeUse *use) {
  NodeFrame *const frame = use->frame;
  Goal *const goal = frame->goal;
  const Tree *const tree = use->tree;
  const Values subject = tree_properties(tree) & EFFECTS && use->operands.count
                             ? (Values){&VEC_LAST(&use->operands), 1}
                             : (Values){use->results, tree->type_count};
  VEC_EACH (call, &tree->annotations->calls) {
    const NodePredicate *const test = call->predicate;
    if (test->code)
      require_test(frame, tree, run_test(goal, test, tree, subject, frame->role == IN_MEANING),
                   subject);
    if (test->min_alignment > 1 || test->address_spaces.count)
      require(frame, opaque_truth(goal, (Opaque){OPAQUE_TEST, test->index, 1, subject,
                                                 goal_text(goal, "'%s' tests the address",
                                                           title_of(goal, test->record))}));
  }
  if (annotations_facts(tree->annotations) & FACT_NO_USE && tree->type_count) {
    const Value used = use->results[0];
    use->results[0] = new_value(goal, used.layout);
    for (uint32_t i = 0; i < used.layout.count; i++)
      use->results->lanes[i] = (Lane){used.lanes[i].bits, bv_truth(&goal->pool, false)};
  }
}

static bool is_operation(const NodeFrame *frame, const Tree *tree) {
  const Goal *const goal = frame->goal;
  if (tree->term->kind != TERM_NODE)
    return false;
  const char *const opcode = opcode_spelling(goal->target, tree);
  return tree->child_count || tree_properties(tree) & EFFECTS || tree->type_count != 1 ||
         !strcmp(opcode, "ISD::UNDEF") || !strcmp(opcode, "ISD::POISON") ||
         spec_of_node(&goal->prover->specs, tree);
}

// An inner node that has a name may be selected on its own, and then picks its undefined bits.
static void run_operation(NodeUse *use) {
  NodeFrame *const frame = use->frame;
  const BvPicker picker = frame->picker;
  if (frame->role == IN_SOURCE && use->tree->name && use->tree != frame->goal->pattern->source)
    frame->picker = BV_INPUT;
  use->operands = interpret_children(frame, use->tree);
  run_node(use);
  frame->picker = picker;
  if (frame->role == IN_EXPANSION && frame->names == &frame->goal->names)
    VEC_PUSH(
        &frame->goal->steps,
        (ResultStep){use->tree->term->name, use->operands, {use->results, use->tree->type_count}});
}

Values interpret(NodeFrame *frame, const Tree *tree) {
  Goal *const goal = frame->goal;
  NodeUse use = {frame, tree,
                 .results = ARENA_ARRAY(&goal->pool.arena, Value, tree->type_count + 1U)};
  const Values results = {use.results, tree->type_count};
  const NamedValues *const known = find_name(frame->names, tree->name);
  const bool is_too_much = is_exhausted(goal);
  for (uint32_t i = 0; i < tree->type_count; i++)
    use.results[i] = is_too_much ? number_value(goal, layout_at(goal, tree, i), 0)
                                 : new_value(goal, layout_at(goal, tree, i));
  if (is_too_much)
    return results;
  if (tree->term->kind == TERM_COMPLEX) {
    use.operands = parts_of(frame, tree);
    run_complex(&use);
  } else if (known && known->values.count) {
    for (uint32_t i = 0; i < tree->type_count; i++)
      use.results[i] = i ? variable_value(goal, use.results[i].layout, BV_UNKNOWN, frame->label)
                         : named_value(frame, tree, known->values.items[0]);
  } else if (tree->term->kind == TERM_TRANSFORM) {
    *use.results = reshaped(goal, run_transform(goal, tree, interpret_children(frame, tree)),
                            use.results->layout);
  } else if (is_operation(frame, tree)) {
    run_operation(&use);
  } else {
    *use.results = leaf_value(frame, tree);
  }
  run_tests(&use);
  if (tree->name && tree->type_count && !find_name(frame->names, tree->name))
    VEC_PUSH(frame->names, (NamedValues){tree->name, {use.results, 1}});
  return results;
}
