// The effects of the two sides are paired in order, and each pair must have equal operands. An
// effect of the result then gives whatever its partner gives, so memory needs no model.
#include "patterns/prove/goal.h"
#include "patterns/read/facts.h"
#include "support/containers/hash.h"

enum { BYTE = 8 };
enum { NOT_EXTENDING = 1, ANY_EXTENDING = 2, SIGN_EXTENDING = 4 }; // as in Accesses

// Pairing

static bool is_paired(const Goal *goal, uint32_t partner) {
  VEC_EACH (deed, &goal->result_deeds)
    if (deed->partner == partner)
      return true;
  return false;
}

static bool are_alike(const Deed *one, const Deed *other) {
  return one->kind == other->kind && !memcmp(one->key, other->key, sizeof one->key) &&
         one->operands.count == other->operands.count && one->results.count == other->results.count;
}

// Only loads may pass each other.
static const Deed *find_partner(Goal *goal, const Deed *deed) {
  const Deed *found = NULL;
  for (uint32_t i = 0; i < goal->source_deeds.count; i++) {
    const Deed *const each = &goal->source_deeds.items[i];
    if (is_paired(goal, i))
      continue;
    if (each->kind != DEED_LOAD || deed->kind != DEED_LOAD)
      return found || !are_alike(each, deed) || (i && !is_paired(goal, i - 1)) ? found : each;
    if (!found || each->operands.items->lanes->bits == deed->operands.items->lanes->bits)
      found = each;
  }
  return found;
}

static const char *why_unpaired(Goal *goal, const Deed *deed) {
  for (uint32_t i = 0; deed->kind == DEED_OPAQUE && i < goal->source_deeds.count; i++) {
    const Deed *const each = &goal->source_deeds.items[i];
    if (!is_paired(goal, i) && each->kind == DEED_OPAQUE && each->key[0] == deed->key[0] &&
        !are_alike(each, deed))
      return goal_text(goal, "the result is known to do '%s' only %s", deed->name,
                       each->key[1] != deed->key[1] ? "with another ordering or kind of access"
                                                    : "on other types");
  }
  return goal_text(goal, "the result has an effect, '%s', unlike those of the source", deed->name);
}

// Returns the results that the effect has: its own in a source, and else those of its partner.
static Values perform(const NodeUse *use, Deed deed) {
  Goal *const goal = use->frame->goal;
  deed.name = node_title(goal, use->tree);
  deed.known = bv_truth(&goal->pool, true);
  if (!goal->is_in_result) {
    VEC_PUSH(&goal->source_deeds, deed);
    return deed.results;
  }
  const Deed *const partner = find_partner(goal, &deed);
  if (!partner) {
    obstruct(goal, why_unpaired(goal, &deed));
    return deed.results;
  }
  deed.partner = (uint32_t)(partner - goal->source_deeds.items);
  VEC_PUSH(&goal->result_deeds, deed);
  return partner->bits == deed.bits ? partner->results : deed.results;
}

void perform_opaque(const NodeUse *use) {
  Goal *const goal = use->frame->goal;
  const Tree *const tree = use->tree;
  const char *const reason = goal_text(goal, "what '%s' does is not known", node_title(goal, tree));
  Deed deed = {DEED_OPAQUE,
               {tree->term->kind == TERM_NODE ? tree->term->node->opcode : ~tree->term->index,
                annotations_facts(tree->annotations) & ~(uint32_t)(FACT_ONE_USE | FACT_NO_USE)},
               .operands = use->operands,
               {use->results, tree->type_count}};
  VEC_EACH (call, &tree->annotations->calls) {
    deed.key[2] |= call->predicate->memory_type;
    deed.key[2] |= (uint32_t)call->predicate->scalar_memory_type << 16;
  }
  for (uint32_t i = 0; i < tree->type_count; i++)
    use->results[i] = variable_value(goal, use->results[i].layout, BV_UNKNOWN, reason);
  for (uint32_t i = 0; i < tree->type_count; i++)
    deed.key[3] = hash_word(deed.key[3]) + tree->types[i];
  for (uint32_t i = 0; i < tree->child_count && tree->term->kind == TERM_NODE; i++)
    deed.key[3] = hash_word(deed.key[3]) + tree->children[i]->types[0];
  doubt(goal, goal_text(goal, "'%s' needs each of its operands as it is", node_title(goal, tree)));
  const Values results = perform(use, deed);
  for (uint32_t i = 0; i < tree->type_count; i++)
    use->results[i] = reshaped(goal, results.items[i], use->results[i].layout);
}

// Memory

// What the node's facts say that it accesses, given the value in the register. Its width is 0 if
// they leave that open, or if it is no whole number of bytes.
static Layout layout_in_memory(const Goal *goal, const Tree *tree, Layout value, bool is_narrower) {
  Layout memory = is_narrower ? (Layout){0} : value;
  VEC_EACH (call, &tree->annotations->calls) {
    const NodePredicate *const predicate = call->predicate;
    if (is_narrower && predicate->memory_type) {
      memory = layout_of(goal, predicate->memory_type);
    } else if (is_narrower && predicate->scalar_memory_type && !memory.width) {
      memory = layout_of(goal, predicate->scalar_memory_type);
      memory = (Layout){NO_TYPE, memory.width, value.count, .is_abstract = memory.is_abstract};
    }
  }
  const bool converts = is_narrower && (goal->target->types.items[value.type].is_float ||
                                        memory.count != value.count || memory.width > value.width);
  const bool is_bit = memory.width == 1 && memory.count == 1 && tree->type_count;
  return is_plain(memory) && is_plain(value) && !converts && (memory.width % BYTE == 0 || is_bit)
             ? memory
             : (Layout){0};
}

// An i1 is a byte that holds 0 or 1.
static Lane extended(NodeFrame *frame, Lane lane, uint32_t from, uint32_t to, unsigned extension) {
  BvPool *const pool = &frame->goal->pool;
  const Bv *const bits = bv_extract(pool, lane.bits, 0, from);
  if (from == 1)
    lane.defined = bv_with(pool, BV_ULT, lane.bits, 2);
  lane.bits = extension == ANY_EXTENDING && to > from
                  ? bv_concat(pool, undefined_bits(frame, to - from), bits)
                  : bv_resize(pool, bits, to, extension == SIGN_EXTENDING);
  return lane;
}

static bool load(const NodeUse *use, Accesses access) {
  Goal *const goal = use->frame->goal;
  const Layout memory =
      layout_in_memory(goal, use->tree, use->results->layout, access.extensions != NOT_EXTENDING);
  if (!memory.width || __builtin_popcount(access.extensions) != 1)
    return false;
  const Layout bytes = memory.width == 1 ? layout_of_bits(BYTE) : memory;
  const Value own = variable_value(goal, bytes, goal->is_in_result ? BV_UNKNOWN : BV_INPUT,
                                   "the two sides read different numbers of bytes");
  if (!goal->is_in_result)
    VEC_PUSH(&goal->inputs, (GoalInput){"memory", NULL, own});
  const Values held = perform(
      use, (Deed){DEED_LOAD, .bits = layout_bits(bytes), .operands = use->operands,
                  only_value(goal, own),
                  use->tree == goal->pattern->source && access.extensions != ANY_EXTENDING});
  const Value contents = reshaped(goal, held.items[0], bytes);
  for (uint32_t i = 0; i < bytes.count; i++)
    use->results->lanes[i] = extended(use->frame, contents.lanes[i], memory.width,
                                      use->results->layout.width, access.extensions);
  return true;
}

static Values pair_of(Goal *goal, Value first, Value second) {
  const Value both[] = {first, second};
  return (Values){ARENA_COPY(&goal->pool.arena, both, 2), 2};
}

static bool store(const NodeUse *use, Accesses access) {
  Goal *const goal = use->frame->goal;
  const Value value = use->operands.items[0];
  const Layout memory = layout_in_memory(goal, use->tree, value.layout, access.truncations != 1);
  if (!memory.width || __builtin_popcount(access.truncations) != 1)
    return false;
  const Value stored = new_value(goal, memory);
  for (uint32_t i = 0; i < memory.count; i++)
    stored.lanes[i] = (Lane){bv_extract(&goal->pool, value.lanes[i].bits, 0, memory.width),
                             value.lanes[i].defined};
  perform(use, (Deed){DEED_STORE, .bits = layout_bits(memory),
                      .operands = pair_of(goal, use->operands.items[1], stored)});
  return true;
}

// Branches

static bool branch(const NodeUse *use, Lane truth) {
  Goal *const goal = use->frame->goal;
  if (!truth.bits)
    return false;
  const Value condition = new_value(goal, layout_of_bits(1));
  *condition.lanes = truth;
  perform(use, (Deed){DEED_BRANCH, .operands = pair_of(goal, condition, VEC_LAST(&use->operands))});
  return true;
}

static bool is_scalar(const Value *value) {
  return is_plain(value->layout) && value->layout.count == 1;
}

static bool branch_on_comparison(const NodeUse *use) {
  const Value *const code = use->operands.items, *const left = code + 1, *const right = code + 2;
  return is_scalar(left) && is_scalar(right) && left->layout.width == right->layout.width &&
         branch(
             use,
             (Lane){compare(use->frame, code, left->layout, left->lanes->bits, right->lanes->bits),
                    bv_and(&use->frame->goal->pool, left->lanes->defined, right->lanes->defined)});
}

typedef enum StandardEffect { LOAD, STORE, JUMP, BRANCH, COMPARE_AND_BRANCH, NONE } StandardEffect;

static StandardEffect standard_effect(const Target *target, const Tree *tree) {
  static const struct {
    const char *opcode;
    uint32_t result_count, operand_count;
  } forms[] = {{"ISD::LOAD", 1, 1},
               {"ISD::STORE", 0, 2},
               {"ISD::BR", 0, 1},
               {"ISD::BRCOND", 0, 2},
               {"ISD::BR_CC", 0, 4}};
  StandardEffect effect = LOAD;
  while (effect < NONE && (strcmp(opcode_spelling(target, tree), forms[effect].opcode) != 0 ||
                           tree->type_count != forms[effect].result_count ||
                           tree->child_count != forms[effect].operand_count))
    effect++;
  return effect;
}

bool is_standard_effect(const Target *target, const Tree *tree) {
  return standard_effect(target, tree) != NONE;
}

bool perform_standard(const NodeUse *use) {
  Goal *const goal = use->frame->goal;
  const Accesses access = allowed_accesses(annotations_facts(use->tree->annotations));
  const Value *const first = use->operands.items;
  switch (standard_effect(goal->target, use->tree)) {
  case LOAD:
    return access.indexings == 1 && load(use, access);
  case STORE:
    return access.indexings == 1 && store(use, access);
  case JUMP:
    return branch(use, (Lane){bv_truth(&goal->pool, true), bv_truth(&goal->pool, true)});
  case BRANCH:
    return is_scalar(first) && branch(use, truth_in(goal, first->layout, *first->lanes));
  case COMPARE_AND_BRANCH:
    return branch_on_comparison(use);
  default:
    return false;
  }
}

// Comparing

static void compare_sizes(Goal *goal, const Deed *wanted, const Deed *deed) {
  const char *const text =
      goal_text(goal, "'%s' %s %u bits, but the source %u", deed->name,
                deed->kind == DEED_LOAD ? "reads" : "writes", deed->bits, wanted->bits);
  if (deed->kind == DEED_LOAD && !wanted->needs_all) {
    obstruct(goal, text);
    return;
  }
  const Bv *const unknown = bv_variable(&goal->pool, 1, BV_UNKNOWN, text);
  add_fault(goal, (Fault){FAULT_OTHER, bv_or(&goal->pool, deed->known, unknown), text});
}

static void compare_operands(Goal *goal, const Deed *wanted, const Deed *deed) {
  static const char *const words[][2] = {[DEED_LOAD] = {"reads at"},
                                         [DEED_STORE] = {"writes at", "writes"},
                                         [DEED_BRANCH] = {"has the condition", "goes to"}};
  for (uint32_t i = 0; i < deed->operands.count; i++) {
    const Value ours = deed->operands.items[i], theirs = wanted->operands.items[i];
    add_fault(goal, (Fault){FAULT_OTHER, falls_short(goal, theirs, ours),
                            goal_text(goal, "'%s' %s", deed->name,
                                      deed->kind == DEED_OPAQUE ? "gets" : words[deed->kind][i]),
                            pair_of(goal, ours, theirs)});
  }
}

void compare_deeds(Goal *goal) {
  uint32_t load_count = 0;
  for (uint32_t i = 0; i < goal->source_deeds.count; i++) {
    load_count += goal->source_deeds.items[i].kind == DEED_LOAD;
    if (!is_paired(goal, i))
      obstruct(goal, goal_text(goal, "the result is not known to have the effect of '%s'",
                               goal->source_deeds.items[i].name));
  }
  if (load_count > 1)
    doubt(goal, "the loads of the source are unrelated");
  VEC_EACH (deed, &goal->result_deeds) {
    const Deed *const wanted = &goal->source_deeds.items[deed->partner];
    if (wanted->bits != deed->bits)
      compare_sizes(goal, wanted, deed);
    else
      compare_operands(goal, wanted, deed);
  }
}
