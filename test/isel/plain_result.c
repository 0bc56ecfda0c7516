// The plain selector's view of a result: which instruction does what, and in what order.
// It knows only the clues that docs/selector.md lists first; nested.c tests the finer ones.
#include "test/isel/plain.h"

const Instruction *mentioned(const Mention *mention) {
  const Tree *const tree = mention->tree;
  return tree->term->kind == TERM_INSTRUCTION && !tree->name ? tree->term->instruction : NULL;
}

static bool is(const Mention *mention, InstructionFlag flag) {
  return mentioned(mention) && instruction_is(mention->tree->term->inferred, flag);
}

static bool acts(const Mention *mention) {
  return is(mention, INSTRUCTION_HAS_SIDE_EFFECTS) || is(mention, INSTRUCTION_IS_CALL) ||
         is(mention, INSTRUCTION_HAS_CONTROL_DEPENDENCE);
}

bool is_ordered(const Mention *mention) {
  return is(mention, INSTRUCTION_MAY_LOAD) || is(mention, INSTRUCTION_MAY_STORE) || acts(mention) ||
         (mentioned(mention) && mention->tree->term->inferred->has_chain);
}

static void list_mentions(Plain *plain, const Tree *tree) {
  const uint32_t first = plain->mentions.count;
  const bool is_instruction = mentioned(&(Mention){.tree = tree});
  Trees inputs = {0};
  if (is_instruction)
    result_operands(plain->trial->set, tree, &inputs);
  for (unsigned i = 0; !is_instruction && !tree->name && i < tree->child_count; i++)
    VEC_PUSH(&inputs, tree->children[i]);
  VEC_EACH (input, &inputs)
    list_mentions(plain, *input);
  VEC_FREE(&inputs);
  if (is_instruction || tree == plain->pattern->result)
    VEC_PUSH(&plain->mentions, (Mention){.tree = tree, .first_below = first});
}

static bool fits(const Mention *mention, uint32_t properties) {
  const bool loads = is(mention, INSTRUCTION_MAY_LOAD), stores = is(mention, INSTRUCTION_MAY_STORE);
  if (properties & (NODE_MAY_LOAD | NODE_MAY_STORE))
    return (loads && (properties & NODE_MAY_LOAD)) || (stores && (properties & NODE_MAY_STORE));
  return properties & NODE_MEMORY_OPERAND ? loads || stores
                                          : (properties & NODE_SIDE_EFFECT) && acts(mention);
}

static bool loads_or_stores(const Tree *tree) {
  return fits(&(Mention){.tree = tree}, NODE_MEMORY_OPERAND);
}

// Whether the operands have the name, or the literal, outside any other load or store.
static bool has_clue(const Tree *result, const Tree *clue) {
  for (unsigned i = 0; i < result->child_count; i++) {
    const Tree *const child = result->children[i];
    if (clue->name ? child->name == clue->name : !child->name && child->term == clue->term)
      return true;
    if (!loads_or_stores(child) && has_clue(child, clue))
      return true;
  }
  return false;
}

enum { NAME_WEIGHT = 1000 };

static unsigned clues_in(const Tree *source, const Tree *result) {
  unsigned count = 0;
  for (unsigned i = 0; i < source->child_count; i++) {
    const Tree *const child = source->children[i];
    if (child->term->kind == TERM_NODE && (tree_properties(child) & NODE_MEMORY_OPERAND))
      continue;
    if (child->name || child->term->kind == TERM_LITERAL)
      count += !has_clue(result, child) ? 0 : child->name ? NAME_WEIGHT : 1;
    count += clues_in(child, result);
  }
  return count;
}

// The places of the mentions that perform the visit's effect, before twins are told apart.
static void list_candidates(const Plain *plain, const Visit *visit, WordVec *places) {
  const uint32_t properties = replaced_properties(plain, visit);
  bool needs_name = false;
  VEC_EACH (mention, &plain->mentions)
    needs_name |= (properties & NODE_MEMORY_OPERAND) && fits(mention, properties) &&
                  clues_in(visit->tree, mention->tree) >= NAME_WEIGHT;
  VEC_EACH (mention, &plain->mentions)
    if (fits(mention, properties) &&
        (!needs_name || clues_in(visit->tree, mention->tree) >= NAME_WEIGHT))
      VEC_PUSH(places, (uint32_t)(mention - plain->mentions.items));
  if (!places->count)
    VEC_PUSH(places, plain->mentions.count - 1);
}

bool performs(const Plain *plain, const Mention *mention, const Visit *visit) {
  WordVec places = {0};
  list_candidates(plain, visit, &places);
  uint32_t twins = 0, earlier_twins = 0;
  VEC_EACH (other, &plain->visits)
    if (other->tree == visit->tree && replaced_properties(plain, other)) {
      twins++;
      earlier_twins += other < visit;
    }
  bool found = false;
  for (uint32_t i = 0; i < places.count; i++)
    found |= &plain->mentions.items[places.items[i]] == mention &&
             (twins != places.count || i == earlier_twins);
  VEC_FREE(&places);
  return found;
}

const Visit *only_load_of(const Plain *plain, const Mention *mention) {
  const Visit *load = NULL;
  unsigned count = 0;
  VEC_EACH (visit, &plain->visits)
    if ((replaced_properties(plain, visit) & NODE_MEMORY_OPERAND) &&
        performs(plain, mention, visit)) {
      load = visit;
      count++;
    }
  if (count != 1 || is(mention, INSTRUCTION_MAY_STORE) || mention == &VEC_LAST(&plain->mentions))
    return NULL;
  const char *const name = load->tree->term->name;
  return strcmp(name, "ld") == 0 || strcmp(name, "atomic_load") == 0 ? load : NULL;
}

static bool is_free_load(const Plain *plain, const Mention *mention) {
  const Visit *const load = only_load_of(plain, mention);
  if (!load || mentioned(mention)->uses.count || mention->tree->term->inferred->defs->count ||
      mention->tree->term->inferred->result_count > 1)
    return false;
  VEC_EACH (other, &plain->mentions) {
    const bool is_below = other < mention && other >= plain->mentions.items + mention->first_below;
    if (other != mention && (performs(plain, other, load) || (is_below && is_ordered(other))))
      return false;
  }
  return true;
}

static void mark_free_loads(Plain *plain) {
  unsigned count = 0;
  VEC_EACH (mention, &plain->mentions) {
    if (!is_ordered(mention))
      continue;
    if (!is_free_load(plain, mention))
      break;
    mention->is_free = true;
    count++;
  }
  VEC_EACH (mention, &plain->mentions)
    mention->is_free &= count > 1;
}

static void find_glue_ends(Plain *plain) {
  const Mention *const outermost = &VEC_LAST(&plain->mentions);
  const bool outermost_reads = mentioned(outermost) && mentioned(outermost)->uses.count;
  plain->glue_taker = plain->glue_giver = outermost;
  VEC_EACH (mention, &plain->mentions) {
    if (!mentioned(mention))
      continue;
    if (mentioned(mention)->uses.count && !outermost_reads && mention < plain->glue_taker)
      plain->glue_taker = mention;
    if (mention->tree->term->inferred->defs->count &&
        (replaced_properties(plain, plain->visits.items) & NODE_OUT_GLUE))
      plain->glue_giver = mention;
  }
  if (plain->glue_giver < plain->glue_taker)
    plain->glue_taker = plain->glue_giver;
}

void plain_read_result(Plain *plain) {
  plain->mentions.count = 0;
  list_mentions(plain, plain->pattern->result);
  mark_free_loads(plain);
  find_glue_ends(plain);
}
