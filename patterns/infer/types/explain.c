// Puts the parts of inference into words, for errors and for --trace-types.
#include "patterns/builder.h"

enum { LONGEST_TEXT = 36 };

// A trace has a few phrases for every constraint of every pattern, and printf would take most of
// its time.
#define JOIN(...) join(builder, (const char *const[]){__VA_ARGS__, NULL})

static const char *take_text(Builder *builder) {
  const size_t length = builder->text.length;
  builder->text.length = 0;
  return arena_text(&builder->scratch, builder->text.data, length);
}

static const char *join(Builder *builder, const char *const *words) {
  for (; *words; words++)
    buffer_text(&builder->text, *words);
  return take_text(builder);
}

static const char *numbered(Builder *builder, const char *word, int64_t number) {
  buffer_text(&builder->text, word);
  buffer_int(&builder->text, number);
  return take_text(builder);
}

static void write_value(const Records *records, Init value, Symbol name, Buffer *out) {
  const bool is_bare_name = name && init_kind(records, value) == INIT_UNSET;
  Dag dag;
  if (init_dag(records, value, &dag)) {
    buffer_char(out, '(');
    init_print(records, dag.head, out);
    for (uint32_t i = 0; i < dag.count && out->length <= LONGEST_TEXT; i++) {
      buffer_text(out, i ? ", " : " ");
      write_value(records, dag.arguments[i], dag.names[i], out);
    }
    buffer_char(out, ')');
  } else if (!is_bare_name) {
    init_print(records, value, out);
  }
  if (name) {
    buffer_text(out, is_bare_name ? "$" : ":$");
    buffer_text(out, symbol_text(&records_session(records)->symbols, name));
  }
}

const char *node_head(Builder *builder, const Node *node) {
  const bool is_call = node->child_count && node->children[0]->term->kind == TERM_INTRINSIC;
  const Term *const term = node->fragment ? node->fragment
                           : is_call      ? node->children[0]->term
                                          : node->term;
  return term->name ? term->name : numbered(builder, "", term->literal);
}

const char *node_text(Builder *builder, const Node *node) {
  const Records *const records = builder->schema.records;
  const Place place = node->place;
  Dag dag;
  if (!init_dag(records, place.dag, &dag) || node->term->record == builder->work.record)
    return node_head(builder, node);
  if (place.position == AT_OPERATOR)
    write_value(records, place.dag, NO_SYMBOL, &builder->text);
  else
    write_value(records, dag.arguments[place.position], dag.names[place.position], &builder->text);
  const char *written = take_text(builder);
  if (place.position == AT_OPERATOR && strlen(written) > LONGEST_TEXT)
    written = JOIN("(", node_head(builder, node), " ...)");
  if (!node->is_inside_fragment)
    return written;
  return JOIN(node->term->name ? node->term->name : "a constant", " in ", written);
}

static const char *result_number(Builder *builder, const Node *node, const Slot *slot) {
  return numbered(builder, "result ", slot - node_slots(node) + 1);
}

const char *result_text(Builder *builder, const Node *node, const Slot *slot) {
  const char *const text = node_text(builder, node);
  return node->type_count > 1 ? JOIN(text, ", ", result_number(builder, node, slot)) : text;
}

const char *types_text(Builder *builder, TypeSet types) {
  return type_set_text(&builder->types, types);
}

const char *requirement_text(Builder *builder, const Constraint *constraint) {
  switch (constraint->rule) {
  case RULE_INTEGER:
    return "an integer";
  case RULE_FLOAT:
    return "a floating-point type";
  case RULE_VECTOR:
    return "a vector";
  case RULE_ELEMENT:
    return JOIN("a vector of ", types_text(builder, constraint->fixed));
  case RULE_SMALLER:
    return JOIN("a type wider than ", types_text(builder, constraint->fixed));
  default:
    return types_text(builder, constraint->fixed);
  }
}

// What one side of the constraint is to its owner.
static const char *position_text(Builder *builder, const Constraint *constraint, int side) {
  const Node *const owner = constraint->owner;
  const bool is_call = owner->child_count && owner->children[0]->term->kind == TERM_INTRINSIC;
  if (constraint->nodes[side] == owner)
    return owner->type_count == 1 ? "the result"
                                  : result_number(builder, owner, constraint->slots[side]);
  uint32_t position = 0;
  while (position < owner->child_count && owner->children[position] != constraint->nodes[side])
    position++;
  return owner->child_count == 1 ? "the operand"
                                 : numbered(builder, "operand ", position + !is_call);
}

static const char *requirement_reason(Builder *builder, const Constraint *constraint,
                                      const char *owner) {
  const int side = !constraint->slots[0];
  const bool is_result = constraint->nodes[side] == constraint->owner;
  const bool is_only =
      (is_result ? constraint->owner->type_count : constraint->owner->child_count) == 1;
  return JOIN(owner, " ", is_result ? "gives" : "takes", " ", requirement_text(builder, constraint),
              is_only ? "" : " as ", is_only ? "" : position_text(builder, constraint, side));
}

static const char *profile_reason(Builder *builder, const Constraint *constraint) {
  static const char *const relations[] = {
      [RULE_SAME] = "has the type of",
      [RULE_SMALLER] = "is narrower than",
      [RULE_ELEMENT] = "is an element of",
      [RULE_SUBVECTOR] = "is a shorter vector of the same elements as",
      [RULE_SAME_LANES] = "has as many elements as",
      [RULE_SAME_SIZE] = "has the size of",
  };
  const Node *const owner = constraint->owner;
  const bool has_named_fragment = owner->fragment && !record_is_anonymous(owner->fragment->record);
  const char *const name =
      has_named_fragment ? JOIN("'", owner->term->name, "' (in '", owner->fragment->name, "')")
                         : JOIN("'", owner->term->name, "'");
  if (!constraint->slots[0] || !constraint->slots[1])
    return requirement_reason(builder, constraint, name);
  return JOIN(position_text(builder, constraint, 0), " of ", name, " ", relations[constraint->rule],
              " ", position_text(builder, constraint, 1));
}

static const char *leaf_reason(Builder *builder, const Constraint *constraint) {
  const Term *const term = constraint->subject;
  const char *const types = types_text(builder, constraint->fixed);
  if (constraint->fixed != term->types ||
      (term->kind == TERM_VALUE_TYPE && !constraint->nodes[0]->name))
    return JOIN("'", term->name, "' without a :$name stands for the ",
                term->kind == TERM_VALUE_TYPE ? "type" : "class", " itself, not for a value");
  switch (term->kind) {
  case TERM_REGISTER_CLASS:
  case TERM_POINTER_CLASS:
    return JOIN("register class '", term->name, "' holds ", types);
  case TERM_REGISTER:
    return JOIN("the classes of register '", term->name, "' hold ", types);
  case TERM_VALUE_TYPE:
    return JOIN("it is written ", term->name, ":$", text_of(builder, constraint->nodes[0]->name));
  case TERM_COMPLEX:
    return JOIN("complex pattern '", term->name, "' matches ", types);
  case TERM_CONDITION:
    return JOIN("'", term->name, "' is a condition code, not a value");
  case TERM_SUBREGISTER_INDEX:
    return JOIN("'", term->name, "' is a sub-register index");
  default:
    return JOIN("operand '", term->name, "' is ", types);
  }
}

const char *reason_text(Builder *builder, const Constraint *constraint) {
  switch (constraint->reason) {
  case BECAUSE_CAST:
    return JOIN("'", node_head(builder, constraint->nodes[0]), "' is cast to ",
                constraint->subject->name);
  case BECAUSE_LEAF:
    return leaf_reason(builder, constraint);
  case BECAUSE_LITERAL:
    return "a constant is an integer";
  case BECAUSE_PROFILE:
    return profile_reason(builder, constraint);
  case BECAUSE_INTRINSIC:
    return requirement_reason(builder, constraint, JOIN("'", constraint->subject->name, "'"));
  case BECAUSE_OPERAND:
    return JOIN("'", constraint->owner->term->name, "' ",
                constraint->nodes[0] == constraint->owner ? "gives" : "takes", " ",
                constraint->subject->name, ":$", text_of(builder, constraint->operand));
  case BECAUSE_IMPLICIT:
    return JOIN("the first of the Defs of '", constraint->owner->term->name, "' is ",
                constraint->subject->name, ", which counts as its last result");
  case BECAUSE_DESTINATION:
    return JOIN("the pattern sets ", constraint->subject->name, ":$",
                text_of(builder, constraint->operand));
  case BECAUSE_INSERTION:
    return "INSERT_SUBREG gives the type of its first operand";
  case BECAUSE_NAME:
    return JOIN("each $", text_of(builder, constraint->nodes[0]->name), " is the same value");
  case BECAUSE_ROOTS:
    return "the result replaces the source";
  case BECAUSE_FRAGMENT:
    return JOIN("fragment '", constraint->subject->name, "' makes it so");
  case BECAUSE_INLINING:
    return JOIN("a cast on '", node_head(builder, constraint->nodes[1]), "' carries over");
  default:
    return "nothing decides, so the first type that fits is taken";
  }
}

Location reason_location(Builder *builder, const Constraint *constraint) {
  const Term *const subject = constraint->subject;
  if (constraint->owner && constraint->reason != BECAUSE_INTRINSIC)
    return record_location(constraint->owner->term->record);
  if (subject && subject->kind != TERM_VALUE_TYPE && subject->kind != TERM_CONDITION)
    return record_location(subject->record);
  return locate(builder, constraint->nodes[0]->place);
}
