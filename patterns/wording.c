// Puts the parts of inference into words, for errors and for --trace-types.
#include "patterns/builder.h"

enum { LONGEST_TEXT = 36 };

#define SAY(...) arena_format(&builder->scratch, __VA_ARGS__)

static const char *finish(Builder *builder, Buffer *text) {
  const char *const copy = arena_text(&builder->scratch, text->data, text->length);
  buffer_free(text);
  return copy;
}

static void write_value(const Records *records, Init value, Symbol name, Buffer *out) {
  const bool is_bare_name = name && init_kind(records, value) == INIT_UNSET;
  Dag dag;
  if (init_dag(records, value, &dag)) {
    buffer_format(out, "(%s", init_text(records, dag.head));
    for (uint32_t i = 0; i < dag.count && out->length <= LONGEST_TEXT; i++) {
      buffer_text(out, i ? ", " : " ");
      write_value(records, dag.arguments[i], dag.names[i], out);
    }
    buffer_char(out, ')');
  } else if (!is_bare_name) {
    buffer_text(out, init_text(records, value));
  }
  if (name)
    buffer_format(out, "%s$%s", is_bare_name ? "" : ":",
                  symbol_text(&records_session(records)->symbols, name));
}

const char *node_head(Builder *builder, const Node *node) {
  const bool is_call = node->child_count && node->children[0]->term->kind == TERM_INTRINSIC;
  const Term *const term = node->fragment ? node->fragment
                           : is_call      ? node->children[0]->term
                                          : node->term;
  return term->name ? term->name : SAY("%lld", (long long)term->literal);
}

const char *node_text(Builder *builder, const Node *node) {
  const Records *const records = builder->schema.records;
  const Place place = node->place;
  Dag dag;
  if (!init_dag(records, place.dag, &dag) || node->term->record == builder->work.record)
    return node_head(builder, node);
  Buffer text = {0};
  if (place.position == AT_OPERATOR)
    write_value(records, place.dag, NO_SYMBOL, &text);
  else
    write_value(records, dag.arguments[place.position], dag.names[place.position], &text);
  const char *written = finish(builder, &text);
  if (place.position == AT_OPERATOR && strlen(written) > LONGEST_TEXT)
    written = SAY("(%s ...)", node_head(builder, node));
  if (!node->is_inside_fragment)
    return written;
  return SAY("%s in %s", node->term->name ? node->term->name : "a constant", written);
}

const char *types_text(Builder *builder, TypeSet types) {
  Buffer text = {0};
  type_set_print(&builder->types, types, &text);
  return finish(builder, &text);
}

const char *demand_text(Builder *builder, const Step *step) {
  switch (step->rule) {
  case RULE_INTEGER:
    return "an integer";
  case RULE_FLOAT:
    return "a floating-point type";
  case RULE_VECTOR:
    return "a vector";
  case RULE_ELEMENT:
    return SAY("a vector of %s", types_text(builder, step->fixed));
  case RULE_SMALLER:
    return SAY("a type wider than %s", types_text(builder, step->fixed));
  default:
    return types_text(builder, step->fixed);
  }
}

// What one side of the step is to its owner.
static const char *position_text(Builder *builder, const Step *step, int side) {
  const Node *const owner = step->owner;
  const bool is_call = owner->child_count && owner->children[0]->term->kind == TERM_INTRINSIC;
  if (step->nodes[side] == owner)
    return owner->type_count == 1 ? "the result"
                                  : SAY("result %td", step->slots[side] - node_slots(owner) + 1);
  uint32_t position = 0;
  while (position < owner->child_count && owner->children[position] != step->nodes[side])
    position++;
  return owner->child_count == 1 ? "the operand" : SAY("operand %u", position + !is_call);
}

static const char *demand_reason(Builder *builder, const Step *step, const char *owner) {
  const int side = !step->slots[0];
  const bool is_result = step->nodes[side] == step->owner;
  const bool is_only = (is_result ? step->owner->type_count : step->owner->child_count) == 1;
  return SAY("%s %s %s%s%s", owner, is_result ? "gives" : "takes", demand_text(builder, step),
             is_only ? "" : " as ", is_only ? "" : position_text(builder, step, side));
}

static const char *profile_reason(Builder *builder, const Step *step) {
  static const char *const relations[] = {
      [RULE_SAME] = "has the type of",
      [RULE_SMALLER] = "is narrower than",
      [RULE_ELEMENT] = "is an element of",
      [RULE_SUBVECTOR] = "is a shorter vector of the same elements as",
      [RULE_SAME_LANES] = "has as many elements as",
      [RULE_SAME_SIZE] = "has the size of",
  };
  const Node *const owner = step->owner;
  const char *const name = owner->fragment
                               ? SAY("'%s' (in '%s')", owner->term->name, owner->fragment->name)
                               : SAY("'%s'", owner->term->name);
  if (!step->slots[0] || !step->slots[1])
    return demand_reason(builder, step, name);
  return SAY("%s of %s %s %s", position_text(builder, step, 0), name, relations[step->rule],
             position_text(builder, step, 1));
}

static const char *leaf_reason(Builder *builder, const Step *step) {
  const Term *const term = step->subject;
  const char *const types = types_text(builder, step->fixed);
  if (step->fixed != term->types || (term->kind == TERM_VALUE_TYPE && !step->nodes[0]->name))
    return SAY("'%s' without a :$name stands for the %s itself, not for a value", term->name,
               term->kind == TERM_VALUE_TYPE ? "type" : "class");
  switch (term->kind) {
  case TERM_REGISTER_CLASS:
  case TERM_POINTER_CLASS:
    return SAY("register class '%s' holds %s", term->name, types);
  case TERM_REGISTER:
    return SAY("the classes of register '%s' hold %s", term->name, types);
  case TERM_VALUE_TYPE:
    return SAY("it is written %s:$%s", term->name, text_of(builder, step->nodes[0]->name));
  case TERM_COMPLEX:
    return SAY("complex pattern '%s' matches %s", term->name, types);
  case TERM_CONDITION:
    return SAY("'%s' is a condition code, not a value", term->name);
  case TERM_SUBREGISTER_INDEX:
    return SAY("'%s' is a sub-register index", term->name);
  default:
    return SAY("operand '%s' is %s", term->name, types);
  }
}

const char *reason_text(Builder *builder, const Step *step) {
  switch (step->reason) {
  case BECAUSE_CAST:
    return SAY("'%s' is cast to %s", node_head(builder, step->nodes[0]), step->subject->name);
  case BECAUSE_LEAF:
    return leaf_reason(builder, step);
  case BECAUSE_LITERAL:
    return "a constant is an integer";
  case BECAUSE_PROFILE:
    return profile_reason(builder, step);
  case BECAUSE_INTRINSIC:
    return demand_reason(builder, step, SAY("'%s'", step->subject->name));
  case BECAUSE_OPERAND:
    return SAY("'%s' %s %s:$%s", step->owner->term->name,
               step->nodes[0] == step->owner ? "gives" : "takes", step->subject->name,
               text_of(builder, step->operand));
  case BECAUSE_IMPLICIT:
    return SAY("the first of the Defs of '%s' is %s, which counts as its last result",
               step->owner->term->name, step->subject->name);
  case BECAUSE_DESTINATION:
    return SAY("the pattern sets a '%s'", step->subject->name);
  case BECAUSE_INSERTION:
    return "INSERT_SUBREG gives the type of its first operand";
  case BECAUSE_NAME:
    return SAY("each $%s is the same value", text_of(builder, step->nodes[0]->name));
  case BECAUSE_ROOTS:
    return "the result replaces the source";
  case BECAUSE_FRAGMENT:
    return SAY("fragment '%s' makes it so", step->subject->name);
  case BECAUSE_INLINING:
    return SAY("a cast on '%s' carries over", node_head(builder, step->nodes[1]));
  default:
    return "nothing decides, so the first type that fits is taken";
  }
}

Location reason_location(Builder *builder, const Step *step) {
  const Term *const subject = step->subject;
  if (step->owner && step->reason != BECAUSE_INTRINSIC)
    return record_location(step->owner->term->record);
  if (subject && subject->kind != TERM_VALUE_TYPE && subject->kind != TERM_CONDITION)
    return record_location(subject->record);
  return locate(builder, step->nodes[0]->place);
}
