// An instruction's own Pattern. Its source is what the first form computes, and its result is the
// instruction with the named inputs in the order of its operands.
#include "patterns/infer/elaborator.h"

// What the forms of the pattern set: named registers, and so many physical ones.
typedef struct Destinations {
  Node **named;
  uint32_t named_count, register_count;
} Destinations;

static InferredInstruction *current_instruction(const Elaborator *elaborator) {
  const Instruction *const instruction =
      target_instruction(elaborator->target, elaborator->reporter->current.record);
  assert(instruction);
  return &elaborator->set->inferred[instruction->index];
}

// Whether an element of an instruction's Pattern is (implicit REGISTER, ...).
static bool is_implicit_form(const Elaborator *elaborator, Init form) {
  const Records *const records = elaborator->schema->records;
  Dag dag;
  return elaborator->implicit && init_dag(records, form, &dag) &&
         init_record(records, dag.head) == elaborator->implicit;
}

static const RegisterList *with_register(Arena *arena, RegisterList list, const Register *added) {
  const Register **const longer = ARENA_ARRAY(arena, const Register *, list.count + 1);
  for (uint32_t i = 0; i < list.count; i++)
    longer[i] = list.items[i];
  longer[list.count] = added;
  const RegisterList result = {longer, list.count + 1};
  return ARENA_COPY(arena, &result, 1);
}

// Of an item of the instruction's Pattern.
static Place form_place(Elaborator *elaborator, InitList forms, const Init *form) {
  return item_place(&elaborator->reporter->paths, FIELD_Pattern, (uint32_t)(form - forms.items));
}

// LLVM goes by Defs alone, and has instructions that share a pattern but not what they write.
static void add_implicit_form(Elaborator *elaborator, Init form, Place outer) {
  InferredInstruction *const instruction = current_instruction(elaborator);
  const Records *const records = elaborator->schema->records;
  Dag dag;
  init_dag(records, form, &dag);
  const Place head = operator_place(&elaborator->reporter->paths, outer, form);
  for (uint32_t i = 0; i < dag.count; i++) {
    const Place place = argument_place(head, i);
    const Register *const physical =
        target_register(elaborator->target, init_record(records, dag.arguments[i]));
    if (!physical || dag.names[i])
      fail_at(elaborator->reporter, place,
              "'implicit' takes only physical registers, without names");
    if (is_listed(*instruction->defs, physical))
      continue;
    if (elaborator->target->dialect->implicit_adds_defs)
      instruction->defs = with_register(&elaborator->set->arena, *instruction->defs, physical);
    else
      warn_at(elaborator->reporter, place,
              "%s is not among the Defs of '%s', so it is taken not to be written", physical->name,
              name_of(elaborator->schema, elaborator->reporter->current.record));
  }
}

void add_implicit_defs(void *context, const Record *def) {
  Elaborator *const elaborator = context;
  const InitList forms = field_items(elaborator->schema, def, FIELD_Pattern);
  VEC_EACH (form, &forms)
    if (is_implicit_form(elaborator, *form))
      add_implicit_form(elaborator, *form, form_place(elaborator, forms, form));
}

static bool is_class_or_type(const Term *term) {
  return term->kind == TERM_REGISTER_CLASS || term->kind == TERM_POINTER_CLASS ||
         term->kind == TERM_VALUE_TYPE;
}

static uint32_t position_of(const Destinations *destinations, Symbol name) {
  uint32_t position = 0;
  while (position < destinations->named_count && destinations->named[position]->name != name)
    position++;
  return position;
}

// The values that follow an instruction's explicit results are in its Defs, in that order. LLVM's
// targets rely on the order alone.
static void add_physical(Elaborator *elaborator, Destinations *destinations, const Node *leaf) {
  const Register *const physical = leaf->term->physical;
  const RegisterList defs = *current_instruction(elaborator)->defs;
  const uint32_t position = destinations->register_count++;
  if (!position)
    elaborator->solver->set_register = physical;
  if (!elaborator->target->dialect->checks_destinations ||
      (position < defs.count && defs.items[position] == physical))
    return;
  if (!is_listed(defs, physical))
    fail_at(elaborator->reporter, leaf->place, "the pattern sets %s, so Defs must list it",
            physical->name);
  fail_at(elaborator->reporter, leaf->place,
          "Defs must start with the registers that the pattern sets, in order");
}

static void add_destination(Elaborator *elaborator, Destinations *destinations, Node *node) {
  const NodeList inlined = inline_fragments(elaborator, (NodeList){&node, 1});
  Node *const leaf = inlined.count ? inlined.items[0] : node;
  if (leaf->annotations->calls.count)
    error_or_warn_at(elaborator->reporter, leaf->place,
                     "the test of '%s' cannot apply to what a pattern sets",
                     leaf->annotations->calls.items[0].predicate->name);
  if (leaf->term->kind == TERM_REGISTER) {
    add_physical(elaborator, destinations, leaf);
    return;
  }
  if (destinations->register_count && elaborator->target->dialect->checks_destinations)
    fail_at(elaborator->reporter, leaf->place,
            "'set' takes the instruction's outputs before any of its Defs");
  if (destinations->named_count == MAX_RESULTS)
    fail_at(elaborator->reporter, leaf->place, "a pattern may set at most %d values", MAX_RESULTS);
  if (!is_class_or_type(leaf->term) || !leaf->name)
    fail_at(elaborator->reporter, leaf->place,
            "'set' takes registers, and then their value: write Class:$name or a register here");
  if (position_of(destinations, leaf->name) < destinations->named_count)
    fail_at(elaborator->reporter, leaf->place, "$%s is set twice",
            spelling_of(elaborator->schema, leaf->name));
  destinations->named[destinations->named_count++] = leaf;
}

// Returns what the form computes.
static Node *parse_form(Elaborator *elaborator, Init form, Place place,
                        Destinations *destinations) {
  Dag dag;
  const bool is_dag = init_dag(elaborator->schema->records, form, &dag);
  const Term *const head = is_dag ? term_of_value(elaborator->reader, dag.head) : NULL;
  if (!head || head->kind != TERM_SET) {
    Node *const node = parse_node(elaborator->reader, form, NO_SYMBOL, place, SOURCE);
    if (node->type_count)
      fail_at(elaborator->reporter, node->place,
              "%s has a value, so say where it goes: (set Class:$name, ...)",
              node_text(elaborator->reader, node));
    return node;
  }
  const Place set = operator_place(&elaborator->reporter->paths, place, form);
  if (!dag.count)
    fail_at(elaborator->reporter, set, "'set' takes registers, and then their value");
  for (uint32_t i = 0;; i++) {
    Node *const node = parse_node(elaborator->reader, dag.arguments[i], dag.names[i],
                                  argument_place(set, i), SOURCE);
    if (i + 1 < dag.count) {
      add_destination(elaborator, destinations, node);
      continue;
    }
    if (i > node->type_count && elaborator->target->dialect->checks_destinations &&
        (node->term->kind != TERM_FRAGMENT || node->term->fragment->written.trees.count))
      fail_at(elaborator->reporter, node->place, "this sets %u register%s, but %s has %u value%s",
              i, plural(i), node_text(elaborator->reader, node), node->type_count,
              plural(node->type_count));
    return node;
  }
}

static bool contains_effect(const Node *node) {
  bool found =
      node_properties(node) & (NODE_HAS_CHAIN | NODE_MAY_LOAD | NODE_MAY_STORE | NODE_SIDE_EFFECT);
  for (uint32_t i = 0; !found && i < node->child_count; i++)
    found = contains_effect(node->children[i]);
  return found;
}

// The instruction would be chosen for its first form alone. A further value may go unused, but a
// further effect would be added to the program.
static void diagnose_later_form(Elaborator *elaborator, Place place, Node *computed) {
  static const char rule[] = "only the first element of a Pattern is matched";
  const NodeList alternatives = inline_fragments(elaborator, (NodeList){&computed, 1});
  VEC_EACH (alternative, &alternatives)
    if (contains_effect(*alternative))
      fail_at(elaborator->reporter, place, "%s, so the instruction would have this effect unasked",
              rule);
  error_or_warn_at(elaborator->reporter, place,
                   "%s; for several results, set them all from one node", rule);
}

static void check_class(Elaborator *elaborator, const Operand *operand, const Node *node) {
  const Term *const term = node->term;
  if (node->is_leaf && term->record != operand->class->record && term->kind != TERM_VALUE_TYPE &&
      term->kind != TERM_COMPLEX)
    fail_at(elaborator->reporter, node->place,
            "$%s is '%s' in the pattern, but '%s' among the operands",
            spelling_of(elaborator->schema, operand->name), node_head(elaborator->reader, node),
            operand->class->name);
}

static bool is_among(const Signature *signature, uint32_t from, uint32_t to, Symbol name) {
  for (uint32_t i = from; i < to && i < signature->operands.count; i++)
    if (signature->operands.items[i].name == name)
      return true;
  return false;
}

// Fails unless the node names one of the operands in the range.
static void require_operand(Elaborator *elaborator, const Signature *signature, uint32_t from,
                            uint32_t to, const Node *node, const char *list) {
  if (is_among(signature, from, to, node->name))
    return;
  Buffer known = {0};
  for (uint32_t i = from; i < to && i < signature->operands.count; i++)
    buffer_format(&known, "%s$%s", known.length ? ", " : "",
                  spelling_of(elaborator->schema, signature->operands.items[i].name));
  diagnose(elaborator->reporter, node->place, "$%s is not among the instruction's %s, which are %s",
           spelling_of(elaborator->schema, node->name), list,
           known.length ? buffer_string(&known) : "none");
  buffer_free(&known);
  abandon(elaborator->reporter);
}

static Node *move_to_result(Node *node) {
  node->is_in_result = true;
  for (uint32_t i = 0; i < node->child_count; i++)
    move_to_result(node->children[i]);
  return node;
}

static Node *result_operand(Elaborator *elaborator, const Node *input) {
  Node *const operand = node_clone(elaborator->reader, input, &elaborator->reporter->scratch);
  operand->annotations = annotations_without_calls(elaborator->reader, operand->annotations);
  if (!operand->annotations->transform)
    return operand;
  const Term *const term = term_of_def(elaborator->reader, operand->annotations->transform->record);
  Node *const transform =
      node_new(elaborator->reader, term, operand->place, 1, operand->type_count);
  operand->annotations = annotations_with_transform(elaborator->reader, operand->annotations, NULL);
  transform->children[0] = operand;
  return transform;
}

static Node *build_result(Elaborator *elaborator, const Term *term, Place place) {
  const Signature *const signature = term->instruction->signature;
  const uint32_t first = term->inferred->result_count;
  VEC_EACH (input, &elaborator->inputs)
    require_operand(elaborator, signature, first, signature->operands.count, *input, "inputs");
  Node **const children =
      ARENA_ARRAY(&elaborator->reporter->scratch, Node *, signature->operands.count);
  uint32_t count = 0;
  for (uint32_t i = first; i < signature->operands.count; i++) {
    const Operand *const operand = &signature->operands.items[i];
    const Node *const input = name_use(&elaborator->reader->names, operand->name)->first[SOURCE];
    if (!input && operand->class->has_defaults)
      continue;
    if (!input)
      fail_at(elaborator->reporter, place, "the pattern does not %s operand $%s of '%s'",
              i < signature->out_count ? "set" : "use",
              spelling_of(elaborator->schema, operand->name), term->name);
    check_class(elaborator, operand, input);
    children[count++] = result_operand(elaborator, input);
  }
  Node *const result = node_new(elaborator->reader, term, place, count,
                                instruction_value_count(elaborator->reader, term));
  memcpy(result->children, children, count * sizeof *children);
  return move_to_result(result);
}

// Gives each result the type of its destination, and says where the source has it.
static const uint8_t *bind_results(Elaborator *elaborator, Node *result,
                                   const Destinations *destinations) {
  const Signature *const signature = result->term->instruction->signature;
  uint8_t order[MAX_RESULTS];
  bool is_in_order = true;
  for (uint32_t i = 0; i < destinations->named_count; i++) {
    const uint32_t position = position_of(destinations, signature->operands.items[i].name);
    const Node *const destination = destinations->named[position];
    check_class(elaborator, &signature->operands.items[i], destination);
    order[position] = (uint8_t)i;
    is_in_order &= position == i;
    if (i >= result->type_count)
      continue;
    Constraint *const cast =
        add_constraint(elaborator->solver, RULE_NARROW, BECAUSE_INLINING, result, destination, 0);
    cast->slots[0] += i;
    propagate_now(elaborator->solver, cast);
    Constraint *const own = add_narrowing(elaborator->solver, result, i, destination->term->types,
                                          BECAUSE_DESTINATION, destination->term);
    own->operand = destination->name;
    propagate_now(elaborator->solver, own);
  }
  return is_in_order ? NULL : ARENA_COPY(&elaborator->set->arena, order, destinations->named_count);
}

void elaborate_instruction(void *context, const Record *def) {
  Elaborator *const elaborator = context;
  const InitList forms = field_items(elaborator->schema, def, FIELD_Pattern);
  VEC_EACH (form, &forms)
    if (mentions_null_fragment(elaborator->reader, *form))
      return;
  begin_trace(elaborator->solver);
  Destinations destinations = {
      arena_alloc(&elaborator->reporter->scratch, MAX_RESULTS * sizeof(Node *)), 0};
  Node *source = NULL;
  elaborator->inputs.count = 0;
  Place first = {0};
  VEC_EACH (form, &forms) {
    if (is_implicit_form(elaborator, *form))
      continue;
    const Place place = form_place(elaborator, forms, form);
    const Place head = operator_place(&elaborator->reporter->paths, place, *form);
    Node *const computed = parse_form(elaborator, *form, place, &destinations);
    collect_inputs(elaborator, computed, true);
    if (source)
      diagnose_later_form(elaborator, head, computed);
    first = source ? first : head;
    source = source ? source : computed;
  }
  if (!source)
    return;
  const Term *const term = term_of_def(elaborator->reader, def);
  for (uint32_t i = 0; i < destinations.named_count; i++)
    require_operand(elaborator, term->instruction->signature, 0, destinations.named_count,
                    destinations.named[i], "results");
  current_instruction(elaborator)->result_count = (uint16_t)destinations.named_count;
  index_inputs(elaborator);
  Node *const result = build_result(elaborator, term, first);
  elaborate(elaborator, source, result, bind_results(elaborator, result, &destinations));
}
