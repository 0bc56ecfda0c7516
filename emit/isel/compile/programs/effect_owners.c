// Decides which instructions of a result perform each effect of the source. A description does not
// say, so a memory access goes to the instruction whose operands look most like its own.
#include "emit/isel/compile/programs/compiler.h"

enum { MOST_CLUES = 64 };

// What a tree's operands mention, with a bit for each clue.
typedef struct Footprint {
  uint64_t own_names, own_literals; // outside the accesses that are nested in it
  uint64_t names;
  uint32_t nesting; // how deep those go
} Footprint;

typedef struct Assigner {
  Compiler *compiler;
  EffectPlan *plan;
  const Tree *clues[MOST_CLUES]; // the names and literals under the accesses; more are ignored
  uint32_t clue_count;
  Footprint *of_effects, *of_performers;
} Assigner;

// Only the source adds clues.
static uint64_t clue_bit(Assigner *assigner, const Tree *tree, bool is_source) {
  for (uint32_t i = 0; i < assigner->clue_count; i++) {
    const Tree *const clue = assigner->clues[i];
    if (clue->name == tree->name && (tree->name || clue->term == tree->term))
      return UINT64_C(1) << i;
  }
  if (!is_source || assigner->clue_count == MOST_CLUES)
    return 0;
  assigner->clues[assigner->clue_count] = tree;
  return UINT64_C(1) << assigner->clue_count++;
}

static bool is_access(const Tree *tree) {
  return tree->term->kind == TERM_INSTRUCTION ? touches_memory(tree->term->inferred)
                                              : operation_properties(tree) & NODE_MEMORY_OPERAND;
}

static Footprint footprint_of(Assigner *assigner, const Tree *tree, bool is_source) {
  Footprint print = {0};
  if (tree->name)
    print.names = print.own_names = clue_bit(assigner, tree, is_source);
  else if (tree->term->kind == TERM_LITERAL)
    print.own_literals = clue_bit(assigner, tree, is_source);
  for (uint32_t i = 0; i < tree->child_count; i++) {
    const Footprint below = footprint_of(assigner, tree->children[i], is_source);
    const bool is_nested = is_access(tree->children[i]);
    print.names |= below.names;
    print.own_names |= is_nested ? 0 : below.own_names;
    print.own_literals |= is_nested ? 0 : below.own_literals;
    if (below.nesting + is_nested > print.nesting)
      print.nesting = below.nesting + is_nested;
  }
  return print;
}

static uint32_t in_common(uint64_t one, uint64_t other) {
  return (uint32_t)__builtin_popcountll(one & other);
}

enum { FITS = 1, SHARES_A_NAME = 1 << 16 };

// 0 if the instruction cannot perform the effect. Higher bits weigh more.
static uint32_t likeness(const Assigner *assigner, uint32_t effect, uint32_t performer) {
  const Effect *const access = &assigner->plan->effects.items[effect];
  if (!could_perform(&assigner->plan->performers.items[performer], access->properties))
    return 0;
  if (!(access->kinds & DF_ACCESSES))
    return FITS;
  const Footprint *const a = &assigner->of_effects[effect];
  const Footprint *const b = &assigner->of_performers[performer];
  return in_common(a->own_names, b->own_names) << 24 | in_common(a->names, b->names) << 16 |
         in_common(a->own_literals, b->own_literals) << 8 |
         (uint32_t)(a->own_names == b->own_names) << 2 | (uint32_t)(a->nesting == b->nesting) << 1 |
         FITS;
}

static bool performs(const EffectPlan *plan, uint32_t performer, uint32_t effect) {
  return plan->performers.items[performer].effects & effect_bit(effect);
}

static void set_performs(const EffectPlan *plan, uint32_t performer, uint32_t effect, bool does) {
  if (performs(plan, performer, effect) == does)
    return;
  plan->performers.items[performer].effects ^= effect_bit(effect);
  if (does)
    plan->effects.items[effect].performer_count++;
  else
    plan->effects.items[effect].performer_count--;
}

static void take_likest(const Assigner *assigner, uint32_t effect) {
  const EffectPlan *const plan = assigner->plan;
  for (uint32_t i = 0, best = FITS, first_best = 0; i < plan->performers.count; i++) {
    const uint32_t score = likeness(assigner, effect, i);
    if (score < best)
      continue;
    while (score > best && first_best < i)
      set_performs(plan, first_best++, effect, false);
    best = score;
    set_performs(plan, i, effect, true);
  }
}

typedef bool Objection(const Assigner *assigner, uint32_t effect, uint32_t performer);

// Whether another access can only be this instruction's.
static bool is_taken(const Assigner *assigner, uint32_t effect, uint32_t performer) {
  const EffectPlan *const plan = assigner->plan;
  const EffectSet accesses = accesses_of(plan, performer);
  if (accesses & effect_bit(effect))
    for (EffectSet rest = accesses ^ effect_bit(effect); rest; rest &= rest - 1)
      if (plan->effects.items[first_effect(rest)].performer_count == 1)
        return true;
  return false;
}

// Whether some pattern selects the instruction for just such a node.
static bool is_selected_for(const PatternSet *set, const Tree *instruction, const Tree *node) {
  VEC_EACH (pattern, &set->patterns)
    if (pattern->result->term == instruction->term && pattern->source->term == node->term &&
        tree_intrinsic(pattern->source) == tree_intrinsic(node) &&
        !annotations_conflict(pattern->source->annotations, node->annotations))
      return true;
  return false;
}

// Whether the instruction is known to serve another of the effects, and not this one.
static bool is_for_another(const Assigner *assigner, uint32_t effect, uint32_t performer) {
  const EffectPlan *const plan = assigner->plan;
  const PatternSet *const set = assigner->compiler->matcher->set;
  const Tree *const instruction = plan->performers.items[performer].tree;
  for (uint32_t other = 0; other < plan->effects.count; other++)
    if (other != effect && performs(plan, performer, other) &&
        is_selected_for(set, instruction, plan->effects.items[other].tree))
      return !is_selected_for(set, instruction, plan->effects.items[effect].tree);
  return false;
}

// Drops the instructions to which there is an objection, unless none would be left.
static void break_ties(const Assigner *assigner, Objection *objects) {
  const EffectPlan *const plan = assigner->plan;
  for (uint32_t effect = 0; effect < plan->effects.count; effect++) {
    bool leaves_one = false;
    if (plan->effects.items[effect].performer_count < 2)
      continue;
    for (uint32_t i = 0; i < plan->performers.count; i++)
      leaves_one = leaves_one || (performs(plan, i, effect) && !objects(assigner, effect, i));
    for (uint32_t i = 0; leaves_one && i < plan->performers.count; i++)
      if (performs(plan, i, effect) && objects(assigner, effect, i))
        set_performs(plan, i, effect, false);
  }
}

// Effects that are written alike go to as many tied instructions in the order of writing.
static void pair_duplicates(const EffectPlan *plan, uint32_t first) {
  const Effect *const effects = plan->effects.items;
  uint32_t duplicates = 0;
  for (uint32_t i = first; i < plan->effects.count; i++)
    duplicates += effects[i].tree == effects[first].tree;
  if (duplicates < 2 || duplicates != effects[first].performer_count)
    return;
  for (uint32_t i = first, duplicate = 0; i < plan->effects.count; i++) {
    if (effects[i].tree != effects[first].tree)
      continue;
    for (uint32_t j = 0, tied = 0; j < plan->performers.count; j++)
      set_performs(plan, j, i, performs(plan, j, i) && tied++ == duplicate);
    duplicate++;
  }
}

// An instruction that is left over makes a part of the access whose address it uses, if any.
static void adopt(const Assigner *assigner, uint32_t performer) {
  const EffectPlan *const plan = assigner->plan;
  if (!assigner->of_performers[performer].own_names)
    return;
  uint32_t best = SHARES_A_NAME;
  for (uint32_t i = 0; i < plan->effects.count; i++)
    best = likeness(assigner, i, performer) > best ? likeness(assigner, i, performer) : best;
  for (uint32_t i = 0; i < plan->effects.count; i++)
    if (likeness(assigner, i, performer) == best)
      set_performs(plan, performer, i, true);
}

static void find_companions(const EffectPlan *plan) {
  for (uint32_t i = 0; i < plan->performers.count; i++)
    for (EffectSet rest = accesses_of(plan, i); rest; rest &= rest - 1)
      plan->effects.items[first_effect(rest)].companions |= accesses_of(plan, i);
}

// For two accesses that share an instruction.
static bool are_confused(const Effect *one, const Effect *other) {
  const uint32_t directions = NODE_MAY_LOAD | NODE_MAY_STORE;
  return one->performer_count + other->performer_count > 2 &&
         (one->properties & directions) == (other->properties & directions);
}

static void require_alike(Compiler *compiler, const Effect *one, const Effect *other) {
  if (annotations_conflict(one->tree->annotations, other->tree->annotations))
    refuse_pattern(compiler, "the result does not show which of its instructions makes which "
                             "memory access; give each address a name of its own");
  VEC_PUSH(&compiler->plan.alike, (AccessPair){one->access, other->access});
}

static void assign(const Assigner *assigner) {
  const EffectPlan *const plan = assigner->plan;
  for (uint32_t i = 0; i < plan->effects.count; i++)
    take_likest(assigner, i);
  if (plan->effects.count > 1) {
    break_ties(assigner, is_for_another);
    break_ties(assigner, is_taken);
  }
  // A commuted variant has lost the order of writing.
  for (uint32_t i = 0; !assigner->compiler->pattern->variant && i < plan->effects.count; i++)
    pair_duplicates(plan, i);
  for (uint32_t i = 0; i < plan->performers.count; i++)
    if (!accesses_of(plan, i))
      adopt(assigner, i);
  for (uint32_t i = 0; i < plan->effects.count; i++)
    if (!plan->effects.items[i].performer_count)
      set_performs(plan, plan->performers.count - 1, i, true);
  find_companions(plan);
  const Effect *const effects = plan->effects.items;
  for (uint32_t i = 0; i < plan->effects.count; i++)
    for (EffectSet rest = effects[i].companions & (effect_bit(i) - 1); rest; rest &= rest - 1)
      if (are_confused(&effects[first_effect(rest)], &effects[i]))
        require_alike(assigner->compiler, &effects[first_effect(rest)], &effects[i]);
}

void assign_effects(Compiler *compiler) {
  EffectPlan *const plan = &compiler->plan;
  if (!plan->effects.count)
    return;
  Footprint *const prints =
      memory_zeroed(plan->effects.count + plan->performers.count, sizeof *prints);
  Assigner assigner = {.compiler = compiler, .plan = plan, .of_effects = prints};
  assigner.of_performers = prints + plan->effects.count;
  for (uint32_t i = 0; i < plan->effects.count; i++)
    if (plan->effects.items[i].kinds & DF_ACCESSES) {
      plan->accesses |= effect_bit(i);
      assigner.of_effects[i] = footprint_of(&assigner, plan->effects.items[i].tree, true);
    }
  for (uint32_t i = 0; i < plan->performers.count; i++)
    if (is_access(plan->performers.items[i].tree))
      assigner.of_performers[i] = footprint_of(&assigner, plan->performers.items[i].tree, false);
  assign(&assigner);
  free(prints);
}
