// Describes each opcode. Where several SDNodes share one, it has the effects of any of them, and
// the constraints that they agree on.
#include "emit/target/describer.h"

// A DagfoldTypeRule in words alone, so that a pool can intern it.
typedef struct TypeRule {
  uint32_t type, same_as, flags;
} TypeRule;

typedef struct Description {
  uint32_t flags, result_count, operand_count;
  TypeRule rules[OUTLINED_VALUES];
  bool is_known;
} Description;

static uint32_t flags_of_properties(uint32_t properties) {
#define FLAG(property, flag) (properties & NODE_##property ? DAGFOLD_NODE_##flag : 0U)
  return FLAG(HAS_CHAIN, HAS_CHAIN) | FLAG(IN_GLUE, NEEDS_GLUE) | FLAG(OUT_GLUE, GIVES_GLUE) |
         FLAG(MAY_LOAD, MAY_LOAD) | FLAG(MAY_STORE, MAY_STORE) |
         FLAG(SIDE_EFFECT, HAS_SIDE_EFFECTS) | FLAG(MEMORY_OPERAND, HAS_ACCESS) |
         FLAG(MAY_TRAP, MAY_TRAP) | FLAG(VARIADIC, MORE_OPERANDS);
#undef FLAG
}

// 0 for a type that no value has as it is, such as iPTR, or that depends on the hardware mode.
static uint32_t exact_type(const Numbering *numbering, const Record *def) {
  const uint32_t type = def ? def_number(numbering, DAGFOLD_TYPES, def) : NO_TYPE;
  const ValueType *const described = &numbering->target->types.items[type];
  return type && described->bits && !described->is_overloaded ? type : NO_TYPE;
}

static Description describe(const Numbering *numbering, const Record *def) {
  const NodeOutline outline = outline_node(numbering->target, def);
  const bool is_open = outline.operand_count < 0;
  Description description = {
      .flags = flags_of_opcode(outline.opcode) | flags_of_properties(outline.properties) |
               (is_open ? DAGFOLD_NODE_MORE_OPERANDS | DAGFOLD_NODE_MORE_RESULTS : 0U),
      .result_count = outline.result_count,
      .operand_count = is_open ? 0 : (uint32_t)outline.operand_count,
      .is_known = true};
  for (unsigned i = 0; i < OUTLINED_VALUES; i++) {
    const ValueOutline *const value = &outline.values[i];
    description.rules[i] = (TypeRule){exact_type(numbering, value->type), value->same_as,
                                      (value->is_integer ? DAGFOLD_INTEGER : 0U) |
                                          (value->is_float ? DAGFOLD_FLOAT : 0U) |
                                          (value->is_vector ? DAGFOLD_VECTOR : 0U)};
  }
  return description;
}

static void merge_count(Description *into, uint32_t *count, uint32_t other, uint32_t more) {
  if (*count != other)
    into->flags |= more;
  *count = other < *count ? other : *count;
}

static void merge(Description *into, const Description *other) {
  const bool is_aligned = into->result_count == other->result_count;
  const uint32_t needs_glue = into->flags & other->flags & DAGFOLD_NODE_NEEDS_GLUE;
  into->flags = ((into->flags | other->flags) & ~(uint32_t)DAGFOLD_NODE_NEEDS_GLUE) | needs_glue;
  merge_count(into, &into->result_count, other->result_count, DAGFOLD_NODE_MORE_RESULTS);
  merge_count(into, &into->operand_count, other->operand_count, DAGFOLD_NODE_MORE_OPERANDS);
  for (unsigned i = 0; i < OUTLINED_VALUES; i++) {
    TypeRule *const rule = &into->rules[i];
    const TypeRule *const rival = &other->rules[i];
    rule->type = is_aligned && rule->type == rival->type ? rule->type : NO_TYPE;
    rule->same_as = is_aligned && rule->same_as == rival->same_as ? rule->same_as : i;
    rule->flags &= is_aligned ? rival->flags : 0;
  }
}

static bool says_nothing(const TypeRule *rule, uint32_t position) {
  return !rule->type && !rule->flags && rule->same_as == position;
}

static void write_row(CWriter *c, const Description *description, WordPool *rules) {
  static const CSymbol flags[] = {
      C_SYMBOL(DAGFOLD_NODE_HAS_CHAIN),       C_SYMBOL(DAGFOLD_NODE_NEEDS_GLUE),
      C_SYMBOL(DAGFOLD_NODE_GIVES_GLUE),      C_SYMBOL(DAGFOLD_NODE_MAY_LOAD),
      C_SYMBOL(DAGFOLD_NODE_MAY_STORE),       C_SYMBOL(DAGFOLD_NODE_HAS_SIDE_EFFECTS),
      C_SYMBOL(DAGFOLD_NODE_HAS_ACCESS),      C_SYMBOL(DAGFOLD_NODE_IS_ATOMIC),
      C_SYMBOL(DAGFOLD_NODE_MAY_TRAP),        C_SYMBOL(DAGFOLD_NODE_DIVIDES),
      C_SYMBOL(DAGFOLD_NODE_BRANCHES),        C_SYMBOL(DAGFOLD_NODE_TERMINATES),
      C_SYMBOL(DAGFOLD_NODE_MORE_OPERANDS),   C_SYMBOL(DAGFOLD_NODE_MORE_RESULTS),
      C_SYMBOL(DAGFOLD_NODE_MAY_BECOME_TRAP), {0}};
  const uint32_t anything = DAGFOLD_NODE_MORE_OPERANDS | DAGFOLD_NODE_MORE_RESULTS;
  uint32_t count = description->is_known ? OUTLINED_VALUES : 0;
  while (count && says_nothing(&description->rules[count - 1], count - 1))
    count--;
  c_open_row(c, NULL);
  c_symbol(c, "flags", flags, description->is_known ? description->flags : anything);
  c_number(c, "rules", WORD_POOL_ADD_ROWS(rules, description->rules, count));
  c_number(c, "operand_count", description->operand_count);
  c_number(c, "result_count", description->result_count);
  c_number(c, "rule_count", count);
  c_close(c);
}

// `owners` has the first opcode that uses each run of the pool.
static void write_rules(const Describer *describer, const WordPool *pool, const WordVec *owners) {
  CWriter *const c = describer->c;
  const TypeRule *const rules = (const TypeRule *)pool->words.items;
  const uint32_t count = pool->words.count / ROW_WORDS(*rules);
  c_comment(c, "What a node requires of its types: a rule for each result, then each operand.");
  c_open_table(c, count, (CTable){"DagfoldTypeRule", "211", "df_type_rules"});
  for (uint32_t i = 0, run = 0; i < count; i++) {
    if (run < owners->count && pool->starts.items[run] == i * ROW_WORDS(*rules))
      c_comment(c, "For nodes like %s",
                number_name(describer->numbering, DAGFOLD_OPCODES, owners->items[run++]));
    c_at(c, NULL, i);
    c_open_row(c, NULL);
    c_constant(c, "type", &describer->names[DAGFOLD_TYPES], rules[i].type);
    c_number(c, "same_as", rules[i].same_as);
    c_symbol(c, "flags", type_flags, rules[i].flags);
    c_close(c);
  }
  c_close(c);
}

// Returns one for each opcode.
static Description *describe_opcodes(const Numbering *numbering) {
  Description *const descriptions =
      memory_zeroed(numbering->kinds[DAGFOLD_OPCODES].limit, sizeof *descriptions);
  VEC_EACH (node, &numbering->target->nodes) {
    Description *const known = &descriptions[def_number(numbering, DAGFOLD_OPCODES, node->record)];
    const Description description = describe(numbering, node->record);
    if (known->is_known)
      merge(known, &description);
    else
      *known = description;
  }
  return descriptions;
}

void write_nodes(Describer *describer) {
  CWriter *const c = describer->c;
  const CEnum *const opcodes = &describer->names[DAGFOLD_OPCODES];
  Description *const descriptions = describe_opcodes(describer->numbering);
  WordPool rules = {0};
  WordVec owners = {0};
  word_pool_start(&rules, ROW_WORDS(TypeRule));
  c_open_table(c, opcodes->limit, (CTable){"DagfoldNodeRow", "44422", "df_node_rows"});
  for (uint32_t opcode = 0; opcode < opcodes->limit; opcode++) {
    if (describer->options->may_become_trap && describer->options->may_become_trap[opcode])
      descriptions[opcode].flags |= DAGFOLD_NODE_MAY_BECOME_TRAP;
    c_at(c, opcodes, opcode);
    write_row(c, &descriptions[opcode], &rules);
    if (owners.count < rules.starts.count)
      VEC_PUSH(&owners, opcode);
  }
  c_close(c);
  write_rules(describer, &rules, &owners);
  VEC_FREE(&owners);
  word_pool_free(&rules);
  free(descriptions);
}
