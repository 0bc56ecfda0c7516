// Explains a type that nothing settles, and proposes a cast. A wrong cast gives a pattern that is
// legal and never matches, so the type is taken from similar patterns where there are some.
#include "patterns/infer/types/solver.h"

#define SAY(...) arena_format(&solver->reporter->scratch, __VA_ARGS__)

// One result of a node, which is the anchor itself or its child at `position`.
typedef struct UseSite {
  const Node *anchor;
  int32_t position;
  const Node *node;
  uint32_t result;
} UseSite;

// The commonest type among the precedents.
typedef struct Usage {
  TypeSet types; // unknown if there are none
  bool is_unanimous;
} Usage;

static const SetFacts *facts_of(const Solver *solver, const Node *node, uint32_t result) {
  return type_set_facts(solver->type_sets, node_slots(node)[result].types);
}

static bool has_settled_types_of(const Solver *solver, const Tree *tree, const Node *node) {
  bool agrees = tree->type_count == node->type_count;
  for (uint32_t i = 0; agrees && i < node->type_count; i++)
    agrees = !facts_of(solver, node, i)->is_concrete ||
             facts_of(solver, node, i)->plain == types_of_id(solver->pool, tree->types[i]);
  return agrees;
}

// The tree's type at the site, or unknown if it is no precedent.
static TypeSet type_at(const Solver *solver, const Tree *tree, UseSite site) {
  const Node *const anchor = site.anchor;
  if (tree->term != anchor->term || tree->child_count != anchor->child_count ||
      !has_settled_types_of(solver, tree, anchor))
    return UNKNOWN_TYPES;
  for (uint32_t i = 0; i < anchor->child_count; i++) {
    const Node *const child = anchor->children[i];
    const bool is_telling =
        child->term->kind == TERM_INTRINSIC || (child == site.node && child->child_count);
    if ((is_telling && tree->children[i]->term != child->term) ||
        !has_settled_types_of(solver, tree->children[i], child))
      return UNKNOWN_TYPES;
  }
  const Tree *const like = anchor == site.node ? tree : tree->children[site.position];
  return types_of_id(solver->pool, like->types[site.result]);
}

// The def that a cast to these types would name, or null.
static const char *cast_name(Solver *solver, TypeSet types) {
  const Target *const target = solver->target;
  if (types < target->types.count)
    return types ? name_of(solver->target->schema, target->types.items[types].record) : NULL;
  VEC_EACH (def, &solver->target->type_defs)
    if (type_set_facts(solver->type_sets, types_of_def(&solver->reader->types, *def))->plain ==
        types)
      return name_of(solver->target->schema, *def);
  return NULL;
}

// Counts the types at the site in the patterns so far, of those that the node can take.
static Usage usual_type(Solver *solver, UseSite site) {
  const TypeSet allowed = node_slots(site.node)[site.result].types;
  IntMap counts = {0};
  TypeSet usual = UNKNOWN_TYPES;
  VEC_EACH (tree, &solver->pool->trees) {
    const TypeSet found = type_at(solver, *tree, site);
    const TypePair pair = {allowed, found};
    if (!found ||
        type_set_is_contradictory(solver->type_sets,
                                  type_rule_apply(solver->type_sets, RULE_NARROW, pair).first))
      continue;
    int_map_put(&counts, found, int_map_get(&counts, found) + 1);
    usual = int_map_get(&counts, found) > int_map_get(&counts, usual) ? found : usual;
  }
  const Usage usage = {cast_name(solver, usual) ? usual : UNKNOWN_TYPES, counts.count == 1};
  int_map_free(&counts);
  return usage;
}

// The node within its parent, if it has one under the root.
static UseSite site_under(const Node *root, const Node *node, uint32_t result) {
  UseSite site = {node, AT_OPERATOR, node, result};
  for (uint32_t i = 0; site.anchor == node && i < root->child_count; i++)
    site = root->children[i] == node ? (UseSite){root, (int32_t)i, node, result}
                                     : site_under(root->children[i], node, result);
  return site;
}

static Usage usage_of(Solver *solver, const Node *root, const Node *node, uint32_t result) {
  const UseSite site = site_under(root, node, result);
  const Usage usage = usual_type(solver, site);
  return usage.types || site.anchor == node || !node->child_count
             ? usage
             : usual_type(solver, site_under(node, node, result));
}

// One of the types, in the first mode that has any: i32 where that is among them.
static TypeSet example_of(Solver *solver, TypeSet types) {
  const ModeMask modes = type_set_facts(solver->type_sets, types)->typed_modes;
  OpenSet open;
  type_set_open(solver->type_sets, types, &open);
  const TypeBits bits = open_set_in_mode(&open, modes ? (unsigned)__builtin_ctzll(modes) : 0);
  return bits_have(&bits, solver->target->index_type) ? solver->target->index_type
                                                      : bits_next(&bits, NO_TYPE);
}

static bool varies_by_mode(const Solver *solver, TypeSet types) {
  const TypeSets *const sets = solver->type_sets;
  return types &&
         type_set_facts(sets, type_set_facts(sets, types)->plain)->modes != ONLY_DEFAULT_MODE;
}

static bool is_in_some_mode(const Solver *solver, TypeSet by_mode, TypeSet type) {
  const SetFacts *const facts = type_set_facts(solver->type_sets, by_mode);
  EACH_MODE (mode, facts->modes)
    if (facts->first[mode] == type)
      return true;
  return false;
}

// A cast to one mode's type would lose the other modes without a word. So where the value may have
// a type that follows the mode, and the guess is one of its forms, this returns that type.
static TypeSet for_all_modes(Solver *solver, TypeSet allowed, TypeSet guess) {
  TypeSets *const sets = solver->type_sets;
  if (!varies_by_mode(solver, allowed) || varies_by_mode(solver, guess))
    return guess;
  VEC_EACH (def, &solver->target->type_defs) {
    const TypeSet types = types_of_def(&solver->reader->types, *def);
    const TypeSet left = type_rule_apply(sets, RULE_NARROW, (TypePair){types, allowed}).first;
    if (varies_by_mode(solver, types) && is_in_some_mode(solver, types, guess) &&
        type_set_facts(sets, left)->plain == type_set_facts(sets, types)->plain)
      return type_set_facts(sets, types)->plain;
  }
  return guess;
}

static bool is_constant(const Node *node) {
  return node->term->kind == TERM_LITERAL || (node->term->kind == TERM_NODE && !node->child_count);
}

static void propose_cast(Solver *solver, const Node *root, const Node *node) {
  const char *cast = "";
  bool is_complete = true;
  const char *grounds = ", as in all similar patterns so far";
  for (uint32_t i = 0; i < node->type_count; i++) {
    const TypeSet types =
        node_slots(node)[i].types ? node_slots(node)[i].types : solver->target->legal_types;
    const Usage usage = usage_of(solver, root, node, i);
    const TypeSet guess = usage.types ? usage.types : example_of(solver, types);
    // A constant is in no register, so its type is often the same in all modes.
    const TypeSet choice =
        usage.types && is_constant(node) ? guess : for_all_modes(solver, types, guess);
    cast = SAY("%s%s%s", cast, i ? ", " : "", choice ? cast_name(solver, choice) : "type");
    is_complete &= choice != UNKNOWN_TYPES;
    grounds = usage.is_unanimous && choice == usage.types ? grounds : "";
  }
  cast = node->type_count > 1 ? SAY("[%s]", cast) : cast;
  if (is_complete && !node->is_inside_fragment)
    report_cast(solver->reporter->session, cast);
  if (node->is_inside_fragment)
    report_note(solver->reporter->session, record_location(node->fragment->record),
                "a cast in fragment '%s' would settle it, such as to %s%s", node->fragment->name,
                cast, grounds);
  else
    report_note(solver->reporter->session, NO_LOCATION, "a cast would settle it, such as (%s %s)%s",
                cast, node_text(solver->reader, node), grounds);
}

void fail_ambiguity(Solver *solver, const Node *root, const Node *node) {
  TypeSet types = UNKNOWN_TYPES;
  for (uint32_t i = node->type_count; i--;)
    types = facts_of(solver, node, i)->is_settled ? types : node_slots(node)[i].types;
  if (types)
    diagnose(solver->reporter, node->place, "the type of %s is not settled: it may be %s",
             node_text(solver->reader, node), types_text(solver, types));
  else
    diagnose(solver->reporter, node->place, "nothing gives a type to %s",
             node_text(solver->reader, node));
  if (report_wants_notes(solver->reporter->session))
    propose_cast(solver, root, node);
  abandon(solver->reporter);
}
