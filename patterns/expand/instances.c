// Reads each Expand, and gives it types. Where inference leaves a value several, each is tried.
#include "patterns/expand/constants.h"
#include "patterns/expand/expand.h"

// For one definition, in nodes visited. Each trial counts for so many more.
enum { MOST_WORK = 4000000, WORK_OF_TRIAL = 200 };

enum {
  NODE_EFFECTS = NODE_HAS_CHAIN | NODE_OUT_GLUE | NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE |
                 NODE_MAY_STORE | NODE_MAY_LOAD | NODE_SIDE_EFFECT | NODE_MEMORY_OPERAND
};

typedef struct Typing {
  Elaborator *elaborator;
  TypedPatterns *instances;
  uint32_t work;
} Typing;

typedef struct Sides {
  Node *source, *nodes;
} Sides;

// The form of an expansion

static void check_effects(Elaborator *elaborator, const Node *node) {
  const char *const name = node_head(elaborator->reader, node);
  if (node_properties(node) & NODE_EFFECTS)
    fail_at(elaborator->reporter, node->place,
            "'%s' has a chain, glue or a side effect, so it cannot be part of an expansion", name);
  if (node_properties(node) & NODE_VARIADIC)
    fail_at(elaborator->reporter, node->place,
            "'%s' is variadic, so it cannot be part of an expansion", name);
}

static void check_source(Elaborator *elaborator, const Node *node) {
  if (node->term->kind == TERM_COMPLEX || node->term->kind == TERM_REGISTER)
    fail_at(elaborator->reporter, node->place,
            "'%s' is for the operands of instructions, so an expansion cannot match it",
            node->term->name);
  check_effects(elaborator, node);
  check_tested_node(elaborator->reader, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    check_source(elaborator, node->children[i]);
}

// A standard leaf, such as `imm` or `frameindex`, would have no content.
static bool can_be_made(const Target *target, const Node *node) {
  switch (node->term->kind) {
  case TERM_NODE: {
    const Symbol symbol = node->term->node->opcode;
    const char *const opcode = symbol ? symbol_text(target->symbols, symbol) : "";
    return node->child_count || strncmp(opcode, "ISD::", 5) != 0 || !strcmp(opcode, "ISD::UNDEF");
  }
  case TERM_LITERAL:
  case TERM_CONDITION:
  case TERM_VALUE_TYPE:
  case TERM_INTRINSIC:
  case TERM_TRANSFORM:
    return true;
  default:
    return false;
  }
}

static void check_nodes(Elaborator *elaborator, const Node *node) {
  Reporter *const reporter = elaborator->reporter;
  if (node->term->kind == TERM_INSTRUCTION)
    fail_at(reporter, node->place,
            "'%s' is an instruction, but an expansion makes nodes; write a Pat to build it",
            node->term->name);
  if (node->name && node->child_count)
    fail_at(reporter, node->place, "a new node cannot have a name; equal ones are made once");
  if (node->annotations->transform && node->annotations->transform->code)
    fail_at(reporter, node->place, "a fragment's transform is not applied here; write (%s ...)",
            node->annotations->transform->name);
  if (node->name)
    return;
  if (!can_be_made(elaborator->target, node))
    fail_at(reporter, node->place, "an expansion cannot make '%s'; did you leave out a :$name?",
            node_text(elaborator->reader, node));
  if (!node->type_count)
    fail_at(reporter, node->place, "'%s' has no value, so an expansion cannot make it",
            node_text(elaborator->reader, node));
  if (node->annotations->calls.count)
    fail_at(reporter, node->place, "'%s' tests its node, so an expansion cannot make it",
            VEC_LAST(&node->annotations->calls).predicate->name);
  check_effects(elaborator, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    check_nodes(elaborator, node->children[i]);
}

static bool has_node_at_root(const Node *source) {
  return source->term->kind == TERM_NODE || source->term->kind == TERM_LITERAL;
}

static void check_form(Elaborator *elaborator, Sides sides) {
  check_source(elaborator, sides.source);
  check_nodes(elaborator, sides.nodes);
  if (!has_node_at_root(sides.source) || sides.source->type_count != 1)
    fail_at(elaborator->reporter, sides.source->place,
            "an expansion replaces a node with one result, which '%s' is not",
            node_text(elaborator->reader, sides.source));
  check_names(elaborator->solver, sides.source, sides.nodes);
}

// The root goes away, so only its number can be used.
static void check_constants(Elaborator *elaborator, const Pattern *expansion, const Tree *tree,
                            bool is_computed_with) {
  const Target *const target = elaborator->target;
  if (tree->name && tree->name == expansion->source->name && !is_computed_with)
    fail_at(elaborator->reporter, (Place){0},
            "$%s is the node that is replaced, so the new nodes cannot use it",
            spelling_of(elaborator->schema, tree->name));
  if (tree->term->kind == TERM_TRANSFORM && !is_constant_part(target, expansion, tree->children[0]))
    fail_at(elaborator->reporter, (Place){0},
            "in an expansion, transform '%s' must be given a constant", tree->term->name);
  for (uint32_t i = 0; i < tree->child_count; i++)
    check_constants(elaborator, expansion, tree->children[i],
                    is_constant_part(target, expansion, tree));
}

static void check_literals(Elaborator *elaborator, const Node *node) {
  if (node->term->kind == TERM_LITERAL)
    check_literal(elaborator, node);
  for (uint32_t i = 0; i < node->child_count; i++)
    check_literals(elaborator, node->children[i]);
}

// Types

static const SetFacts *facts_of(const Elaborator *elaborator, const Slot *slot) {
  return type_set_facts(&elaborator->reader->type_sets, slot->types);
}

// In any mode. A value of which nothing is known may have any legal type.
static TypeBits types_of(const Elaborator *elaborator, const Slot *slot) {
  const TypeSets *const sets = &elaborator->reader->type_sets;
  TypeBits all = slot->types == UNKNOWN_TYPES ? sets->legal : (TypeBits){0};
  OpenSet open;
  type_set_open(sets, slot->types, &open);
  EACH_MODE (mode, slot->types == UNKNOWN_TYPES ? 0 : open.modes)
    EACH_TYPE (type, &open.in[mode])
      bits_put(&all, type, true);
  return all;
}

static bool is_open(const Elaborator *elaborator, const Slot *slot) {
  return slot->types == UNKNOWN_TYPES || !facts_of(elaborator, slot)->is_settled;
}

static bool holds_literal(const Elaborator *elaborator, const Node *node) {
  const TypeBits types = types_of(elaborator, node_slots(node));
  EACH_TYPE (type, &types)
    if (elaborator->target->types.items[type].is_vector ||
        !literal_fits(elaborator->target, node->term->literal, type))
      return false;
  return true;
}

static bool is_possible(const Elaborator *elaborator, const Node *node) {
  for (uint32_t i = 0; i < node->type_count; i++)
    if (type_set_is_contradictory(&elaborator->reader->type_sets, node_slots(node)[i].types))
      return false;
  for (uint32_t i = 0; i < node->child_count; i++)
    if (!is_possible(elaborator, node->children[i]))
      return false;
  return node->term->kind != TERM_LITERAL || is_open(elaborator, node_slots(node)) ||
         holds_literal(elaborator, node);
}

// A value that has several types left. Its role is its place in the profile of its user, so that
// the amounts of all shifts, say, have one role.
typedef struct OpenValue {
  Slot *slot; // null for none
  const Record *profile;
  uint32_t position;
} OpenValue;

// The first, or the first with the role of `like` if that is not null.
static OpenValue find_open(const Elaborator *elaborator, const Node *node, OpenValue place,
                           const OpenValue *like) {
  const bool has_role =
      !like || (like->profile == place.profile && like->position == place.position);
  for (uint32_t i = 0; has_role && i < node->type_count; i++)
    if (is_open(elaborator, &node_slots(node)[i]))
      return (OpenValue){&node_slots(node)[i], place.profile, place.position};
  const Record *const profile =
      field_record(elaborator->schema, node->term->record, FIELD_TypeProfile);
  OpenValue found = {0};
  for (uint32_t i = 0; !found.slot && i < node->child_count; i++)
    found = find_open(elaborator, node->children[i],
                      (OpenValue){NULL, profile ? profile : node->term->record, i}, like);
  return found;
}

static OpenValue first_open(const Elaborator *elaborator, const Node *root) {
  return find_open(elaborator, root, (OpenValue){0}, NULL);
}

static void narrow_slot(Elaborator *elaborator, Slot *slot, TypeId type) {
  const TypePair pair = {slot->types, type};
  slot->types = type_rule_apply(&elaborator->reader->type_sets, RULE_NARROW, pair).first;
}

// Among the new nodes, one choice serves all values of a role. There would be too many otherwise.
static void settle_first(Elaborator *elaborator, Sides sides, TypeId type) {
  OpenValue value = first_open(elaborator, sides.source);
  if (value.slot) {
    narrow_slot(elaborator, value.slot, type);
    return;
  }
  const OpenValue role = first_open(elaborator, sides.nodes);
  for (value = role; value.slot; value = find_open(elaborator, sides.nodes, (OpenValue){0}, &role))
    narrow_slot(elaborator, value.slot, type);
}

static void add_instance(Typing *typing, Sides sides) {
  Elaborator *const elaborator = typing->elaborator;
  const Record *const record = elaborator->reporter->current.record;
  TypedPattern typed = {
      {.record = record}, {0, ~(ModeMask)0}, field(elaborator->schema, record, FIELD_Predicates)};
  typed.pattern.source = tree_of_node(elaborator->pool, sides.source, &typed.modes);
  typed.pattern.result = tree_of_node(elaborator->pool, sides.nodes, &typed.modes);
  typed.pattern.is_optional = field_bit(elaborator->schema, record, FIELD_IsOptional);
  typed.pattern.added_complexity =
      field_integer(elaborator->schema, record, FIELD_AddedComplexity, 0);
  if (!live_modes(&typed) || !has_node_at_root(sides.source))
    return;
  const unsigned mode = (unsigned)__builtin_ctzll(live_modes(&typed));
  const Pattern in_mode = {.source = tree_in_mode(elaborator->pool, typed.pattern.source, mode),
                           .result = tree_in_mode(elaborator->pool, typed.pattern.result, mode)};
  check_constants(elaborator, &in_mode, in_mode.result, false);
  VEC_PUSH(typing->instances, typed);
}

// Keeps the types with as many lanes as the model, if there are any.
static TypeBits lanewise(const Target *target, TypeBits types, TypeId model) {
  const ValueType *const all = target->types.items;
  TypeBits alike = types;
  EACH_TYPE (type, &types)
    bits_put(&alike, type,
             all[type].is_vector == all[model].is_vector && all[type].lanes == all[model].lanes &&
                 all[type].is_scalable == all[model].is_scalable);
  return model && bits_count(&alike) ? alike : types;
}

static void try_types(Typing *typing, Sides sides);

static void try_type(Typing *typing, Sides sides, TypeId type) {
  Elaborator *const elaborator = typing->elaborator;
  Reporter *const reporter = elaborator->reporter;
  typing->work += WORK_OF_TRIAL + reporter->current.node_count;
  if (typing->work > MOST_WORK)
    fail_at(reporter, (Place){0}, "this expansion leaves too many types open; add casts");
  reporter->current.node_count = 0;
  const Sides copy = {node_clone(elaborator->reader, sides.source, &reporter->scratch),
                      node_clone(elaborator->reader, sides.nodes, &reporter->scratch)};
  settle_first(elaborator, copy, type);
  try_types(typing, copy);
}

// The type of the root is tried first, so it wins where nothing else decides.
static void try_types(Typing *typing, Sides sides) {
  Elaborator *const elaborator = typing->elaborator;
  const SolverMark mark = solver_mark(elaborator->solver);
  infer_jointly(elaborator->solver, &sides.source, &sides.nodes);
  solver_rewind(elaborator->solver, mark);
  if (!is_possible(elaborator, sides.source) || !is_possible(elaborator, sides.nodes))
    return;
  OpenValue value = first_open(elaborator, sides.source);
  value = value.slot ? value : first_open(elaborator, sides.nodes);
  if (!value.slot) {
    add_instance(typing, sides);
    return;
  }
  const TypeBits of_root = types_of(elaborator, node_slots(sides.source));
  const TypeId model = value.slot == node_slots(sides.source) ? NO_TYPE : bits_next(&of_root, 0);
  const TypeBits types = lanewise(elaborator->target, types_of(elaborator, value.slot), model);
  if (model && bits_have(&types, model))
    try_type(typing, sides, model);
  EACH_TYPE (type, &types)
    if (type != model)
      try_type(typing, sides, type);
}

// A contradiction before any type is chosen is a fault, unless the expansion is optional: then the
// machine may simply lack its types.
static void type_alternative(Typing *typing, Sides sides, bool is_optional) {
  Elaborator *const elaborator = typing->elaborator;
  check_form(elaborator, sides);
  elaborator->solver->is_tentative = is_optional;
  infer_jointly(elaborator->solver, &sides.source, &sides.nodes);
  end_trace(elaborator->solver);
  if (!is_optional) {
    check_literals(elaborator, sides.source);
    check_literals(elaborator, sides.nodes);
  }
  elaborator->solver->is_tentative = true;
  try_types(typing, sides);
}

static void elaborate_expansion(void *context, const Record *def) {
  Typing *const typing = context;
  Elaborator *const elaborator = typing->elaborator;
  Reporter *const reporter = elaborator->reporter;
  const Init matched = field(elaborator->schema, def, FIELD_PatternToMatch);
  const Init made = field(elaborator->schema, def, FIELD_Nodes);
  if (mentions_null_fragment(elaborator->reader, matched) ||
      mentions_null_fragment(elaborator->reader, made))
    return;
  begin_trace(elaborator->solver);
  Node *source =
      parse_source(elaborator, matched, field_place(&reporter->paths, FIELD_PatternToMatch));
  elaborator->solver->source = source;
  const NodeList sources = inline_fragments(elaborator, (NodeList){&source, 1});
  const Node *const nodes =
      inline_result(elaborator, parse_node(elaborator->reader, made, NO_SYMBOL,
                                           field_place(&reporter->paths, FIELD_Nodes), RESULT));
  const bool is_optional = field_bit(elaborator->schema, def, FIELD_IsOptional);
  const uint32_t first = typing->instances->count;
  VEC_EACH (alternative, &sources) {
    const Sides sides = {node_clone(elaborator->reader, *alternative, &reporter->scratch),
                         node_clone(elaborator->reader, nodes, &reporter->scratch)};
    type_alternative(typing, sides, is_optional);
  }
  if (sources.count && typing->instances->count == first && !is_optional)
    fail_at(reporter, source->place, "no legal types fit both sides of this expansion");
}

void elaborate_expansions(Elaborator *elaborator, TypedPatterns *instances) {
  const Schema *const schema = elaborator->schema;
  Arena arena = {0};
  const RecordList defs = records_derived(schema->records, schema->classes[CLASS_Expand], &arena);
  VEC_EACH (def, &defs)
    define(elaborator, elaborate_expansion, &(Typing){elaborator, instances, 0}, *def);
  arena_free(&arena);
}
