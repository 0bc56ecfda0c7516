// Turns a dag into nodes, applying its casts and checking each operator's use.
#include "patterns/read/reader.h"
#include "support/text/spelling.h"

static const char *text(const Reader *reader, Init value) {
  return init_text(reader->schema->records, value);
}

static Node *new_leaf(Reader *reader, const Term *term, Symbol name, Place place) {
  Node *const leaf = node_new(reader, term, place, 0, 1);
  leaf->is_leaf = true;
  leaf->name = name;
  return leaf;
}

static Node *parse_leaf(Reader *reader, const Term *term, Symbol name, Place place) {
  switch (term->kind) {
  case TERM_LITERAL:
    if (name)
      fail_at(reader->reporter, place,
              "a constant cannot have a name; imm:$%s matches any constant",
              spelling_of(reader->schema, name));
    break;
  case TERM_ANY:
    if (!name && !term->record)
      fail_at(reader->reporter, place, "'?' needs a name here");
    break;
  case TERM_INSTRUCTION:
  case TERM_INTRINSIC:
  case TERM_TRANSFORM:
    fail_at(reader->reporter, place, "'%s' is an operator, and needs parentheses: (%s ...)",
            term->name, term->name);
  case TERM_UNKNOWN_OPERAND:
  case TERM_SET:
  case TERM_OTHER:
    fail_at(reader->reporter, place, "'%s' is not a register class, type, operand or node",
            term->name);
  default:
    break;
  }
  return new_leaf(reader, term, name, place);
}

static void cast_result(Reader *reader, Node *node, uint32_t result, Init type, Place place) {
  const Term *const term = term_of_value(reader, type);
  if (!term || term->kind != TERM_VALUE_TYPE)
    fail_at(reader->reporter, place, "%s is not a type", text(reader, type));
  reader->cast(reader->cast_context, node, result, term);
}

// (type x), or ([type, type] x) for a node with several results.
static Node *parse_cast(Reader *reader, const Dag *dag, Symbol name, Place place, Side side) {
  const Records *const records = reader->schema->records;
  if (dag->count != 1)
    fail_at(reader->reporter, place, "a cast to %s takes one operand, not %u%s",
            text(reader, dag->head), dag->count,
            dag->head_name ? "; for a named value, leave out the parentheses" : "");
  if (name)
    fail_at(reader->reporter, place, "a cast cannot have a name; put $%s on its operand",
            spelling_of(reader->schema, name));
  Node *const node =
      parse_node(reader, dag->arguments[0], dag->names[0], argument_place(place, 0), side);
  const InitList types = init_kind(records, dag->head) == INIT_LIST ? init_items(records, dag->head)
                                                                    : (InitList){&dag->head, 1};
  if (types.count != node->type_count || !types.count)
    fail_at(reader->reporter, place, "this cast gives %u type%s, but '%s' has %u result%s",
            types.count, plural(types.count), node_text(reader, node), node->type_count,
            plural(node->type_count));
  for (uint32_t i = 0; i < types.count; i++)
    cast_result(reader, node, i, types.items[i], place);
  return node;
}

static void check_side(Reader *reader, const Term *term, Place place, Side side) {
  const bool builds = term->kind == TERM_INSTRUCTION || term->kind == TERM_TRANSFORM;
  if (side == SOURCE && builds)
    fail_at(reader->reporter, place, "%s '%s' belongs in a result, not in what a pattern matches",
            term->kind == TERM_INSTRUCTION ? "instruction" : "transform", term->name);
  if (side == SOURCE || (term->kind != TERM_NODE && term->kind != TERM_INTRINSIC))
    return;
  const bool is_operand = term->role == ROLE_IMMEDIATE || term->role == ROLE_RESULT_LEAF ||
                          (reader->target->dialect->builds_any_leaf_node &&
                           term->kind == TERM_NODE && !term->node->operand_count);
  if (is_operand || is_a(reader->schema, reader->reporter->current.record, CLASS_Expand))
    return;
  SpellChecker checker = spell_checker_for(term->name);
  VEC_EACH (instruction, &reader->target->instructions)
    spell_checker_consider(&checker, (*instruction)->name);
  fail_at(reader->reporter, place,
          "'%s' is a node to match, but a result is made of instructions%s", term->name,
          spell_checker_hint(&checker, &reader->reporter->scratch));
}

static void check_count(Reader *reader, const Term *term, Place place, int64_t wanted,
                        uint32_t given) {
  if (wanted < 0 || wanted == given)
    return;
  diagnose(reader->reporter, place, "'%s' takes %u operand%s, not %u", term->name, (uint32_t)wanted,
           plural((uint32_t)wanted), given);
  report_note(reader->reporter->session, record_location(term->record), "'%s' is defined here",
              term->name);
  abandon(reader->reporter);
}

// Checks the use of an operator, and returns the number of its results.
static uint32_t check_operator(Reader *reader, const Term *term, Place place, uint32_t given) {
  switch (term->kind) {
  case TERM_NODE:
    check_count(reader, term, place, term->node->operand_count, given);
    return term->node->result_count;
  case TERM_INTRINSIC:
    check_count(reader, term, place, term->intrinsic->types.count - term->intrinsic->result_count,
                given);
    return term->intrinsic->result_count;
  case TERM_FRAGMENT:
    check_count(reader, term, place, fragment_of(reader, term)->operands.count, given);
    return term->fragment->result_count;
  case TERM_TRANSFORM:
    check_count(reader, term, place, 1, given);
    return 1;
  case TERM_INSTRUCTION:
    return instruction_value_count(reader, term);
  case TERM_COMPLEX:
    return 1;
  case TERM_SET:
    fail_at(reader->reporter, place, "'%s' belongs at the top of an instruction's Pattern",
            term->name);
  default:
    fail_at(reader->reporter, place,
            "'%s' cannot be an operator: it is no node, fragment or instruction",
            term->name ? term->name : "a number");
  }
}

// (intrinsic_void 12, ...) is the long way to call the intrinsic with that number.
static void resolve_numbered_call(Reader *reader, Node *node) {
  Node *const number = node->children[0];
  const Record *const def = intrinsic_numbered(reader, number->term->literal);
  if (!def)
    return;
  number->term = term_of_def(reader, def);
  if (number->term->kind != TERM_INTRINSIC)
    fail_at(reader->reporter, number->place, "'%s' is not just an intrinsic", number->term->name);
  check_operator(reader, number->term, node->place, node->child_count - 1U);
}

static Node *parse_operator(Reader *reader, const Term *term, const Dag *dag, Place place,
                            Side side) {
  check_side(reader, term, place, side);
  const uint32_t result_count = check_operator(reader, term, place, dag->count);
  const bool is_call = term->kind == TERM_INTRINSIC;
  const Term *const head = is_call ? term_of_def(reader, term->intrinsic->node->record) : term;
  Node *const node = node_new(reader, head, place, dag->count + is_call, result_count);
  if (is_call)
    node->children[0] = new_leaf(reader, term, NO_SYMBOL, place);
  for (uint32_t i = 0; i < dag->count; i++) {
    const Place inner = argument_place(place, i);
    Node *const child = parse_node(reader, dag->arguments[i], dag->names[i], inner, side);
    if (term->kind == TERM_COMPLEX && !child->name && !term_nonterminal(term))
      fail_at(reader->reporter, inner, "each operand of complex pattern '%s' needs a name",
              term->name);
    node->children[i + is_call] = child;
  }
  if (term->role == ROLE_INTRINSIC_CALL && dag->count &&
      node->children[0]->term->kind == TERM_LITERAL)
    resolve_numbered_call(reader, node);
  return node;
}

static Node *parse_dag(Reader *reader, const Dag *dag, Symbol name, Place place, Side side) {
  const Term *const term = term_of_value(reader, dag->head);
  if (term ? term->kind == TERM_VALUE_TYPE
           : init_kind(reader->schema->records, dag->head) == INIT_LIST)
    return parse_cast(reader, dag, name, place, side);
  if (!term)
    fail_at(reader->reporter, place, "%s cannot be an operator", text(reader, dag->head));
  Node *const node = parse_operator(reader, term, dag, place, side);
  node->name = dag->head_name ? dag->head_name : name;
  return node;
}

Node *parse_node(Reader *reader, Init value, Symbol name, Place place, Side side) {
  enter_level(reader->reporter);
  Node *node;
  Dag dag;
  if (init_dag(reader->schema->records, value, &dag)) {
    node =
        parse_dag(reader, &dag, name, operator_place(&reader->reporter->paths, place, value), side);
  } else {
    const Term *const term = term_of_value(reader, value);
    if (!term)
      fail_at(reader->reporter, place, "%s cannot be part of a pattern", text(reader, value));
    const bool is_operator = term->kind == TERM_NODE || term->kind == TERM_FRAGMENT;
    node = is_operator ? parse_operator(reader, term, &(Dag){0}, place, side)
                       : parse_leaf(reader, term, name, place);
    node->name = name;
  }
  node->is_in_result = side == RESULT;
  leave_level(reader->reporter);
  return node;
}

bool mentions_null_fragment(Reader *reader, Init value) {
  const Records *const records = reader->schema->records;
  Dag dag;
  if (!reader->null_fragment)
    return false;
  if (!init_dag(records, value, &dag))
    return init_record(records, value) == reader->null_fragment;
  enter_level(reader->reporter);
  bool found = init_record(records, dag.head) == reader->null_fragment;
  for (uint32_t i = 0; !found && i < dag.count; i++)
    found = mentions_null_fragment(reader, dag.arguments[i]);
  leave_level(reader->reporter);
  return found;
}
