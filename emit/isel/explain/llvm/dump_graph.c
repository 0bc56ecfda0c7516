// Turns a dump into the graph that the engine sees, which has neither chains nor glue.
#include "emit/isel/explain/llvm/dump.h"
#include "emit/isel/explain/llvm/node_names.h"
#include "support/source/diagnostics.h"

enum { DEEPEST = 2000, WIDEST_IN_PLACE = 60 };

typedef struct Entry {
  const DumpNode *line; // null for an absent node
  QueryNode *node;
  bool is_being_made;
  bool is_operand; // of an operation, which leads to it if it is left to be selected
} Entry;

typedef struct Builder {
  Query *query;
  Session *session;
  const Target *target;
  VEC(Entry) entries;
  IntMap places; // by a label's or a leaf's Symbol: an index into the entries, from 1
  unsigned depth;
} Builder;

static bool is_named(const DumpNode *line, const char *name) {
  return strcmp(line->name, name) == 0;
}

// These only carry values and order between the operations, and nothing selects them.
static bool is_plumbing(const DumpNode *line) {
  static const char *const names[] = {"EntryToken", "TokenFactor", "CopyFromReg",
                                      "CopyToReg",  "Register",    "RegisterMask",
                                      "AssertSext", "AssertZext",  "AssertAlign"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (is_named(line, names[i]))
      return true;
  return false;
}

static uint32_t place_of(Builder *builder, const char *key, const DumpNode *line) {
  const Symbol symbol = symbol_of(&builder->session->symbols, key);
  if (!int_map_get(&builder->places, symbol)) {
    VEC_PUSH(&builder->entries, (Entry){line});
    int_map_put(&builder->places, symbol, builder->entries.count);
  }
  return int_map_get(&builder->places, symbol) - 1;
}

// Equal leaves are one node, as in LLVM.
static uint32_t place_of_operand(Builder *builder, const DumpOperand *operand) {
  const DumpNode *const leaf = operand->leaf;
  return place_of(builder,
                  leaf ? arena_format(builder->query->arena, "%s:%s%s", leaf->name,
                                      leaf->types.items[0], leaf->rest)
                       : operand->label,
                  leaf);
}

static const DumpNode *line_of(Builder *builder, const DumpOperand *operand) {
  const uint32_t place = place_of_operand(builder, operand);
  return builder->entries.items[place].line;
}

static bool is_order(const char *type) {
  return strcmp(type, "ch") == 0 || strcmp(type, "glue") == 0;
}

// A condition, a type and a block have the type of a chain too.
static bool has_chain_result(const DumpNode *line) {
  VEC_EACH (type, &line->types)
    if (strcmp(*type, "ch") == 0)
      return line->operands.count || is_named(line, "EntryToken");
  return false;
}

// A failure's message has no lines for chains.
static bool is_value(Builder *builder, const DumpNode *user, const DumpOperand *operand) {
  const DumpNode *const line = line_of(builder, operand);
  if (!line)
    return operand != user->operands.items || !has_chain_result(user);
  if (operand->result >= line->types.count) {
    report(builder->session, SEVERITY_ERROR, operand->range, "%s has no result %u", operand->label,
           operand->result);
    return false;
  }
  return !is_order(line->types.items[operand->result]) ||
         (!line->operands.count && !is_named(line, "EntryToken"));
}

static void read_types(Builder *builder, const DumpNode *line, QueryNode *node) {
  TypeId *const types = ARENA_ARRAY(builder->query->arena, TypeId, line->types.count);
  node->types = types;
  VEC_EACH (name, &line->types)
    if ((!is_order(*name) || (!line->operands.count && line->types.count == 1)) &&
        !(types[node->type_count++] = type_named(builder->target, *name)))
      report(builder->session, SEVERITY_ERROR, line->range, "this node has the unknown type '%s'",
             *name);
}

static uint32_t opcode_named(const Builder *builder, const char *name) {
  const NodeDef *const def = node_named(builder->target, name);
  return def ? def_number(&builder->query->matcher->numbering, DAGFOLD_OPCODES, def->record) : 0;
}

static void set_constant(QueryNode *node, int64_t constant, const char *text) {
  node->constant = constant;
  node->is_known = true;
  node->text = text;
}

// A dump rounds a float or a double to seven digits, so of those only a zero is known exactly.
static void read_real(Builder *builder, const DumpNode *line, QueryNode *node) {
  static const char in_bits[] = "APFloat(";
  const uint32_t width = builder->target->types.items[node_type(builder->query, node, 0)].bits;
  const char *const text = line->details;
  const bool is_negative = *text == '-';
  int64_t bits = 0;
  if (!width || width > 64)
    return;
  if (strcmp(text + is_negative, "0.000000e+00") == 0)
    set_constant(node, (int64_t)((uint64_t)is_negative << (width - 1)),
                 is_negative ? "-0.0" : "0.0");
  else if (strncmp(text, in_bits, strlen(in_bits)) == 0 &&
           read_dump_integer(arena_text(builder->query->arena, text + strlen(in_bits),
                                        strcspn(text + strlen(in_bits), ")")),
                             &bits))
    set_constant(node, bits, text);
}

static void read_integer(Builder *builder, const DumpNode *line, QueryNode *node) {
  const uint32_t width = builder->target->types.items[node_type(builder->query, node, 0)].bits;
  int64_t value = 0;
  if (read_dump_integer(line->details, &value) &&
      (width <= 64 || (value < 0) == (*line->details == '-')))
    set_constant(node, value, line->details);
  else if (width <= 64)
    report(builder->session, SEVERITY_ERROR, line->range,
           "expected an integer of at most 64 bits between < and >");
}

static void read_leaf(Builder *builder, const DumpNode *line, QueryNode *node) {
  Query *const query = builder->query;
  const Record *const condition =
      node->opcode ? NULL : condition_named(builder->target, line->name);
  node->text =
      *line->details ? arena_format(query->arena, "%s<%s>", line->name, line->details) : line->name;
  if (condition) {
    node->opcode = DF_COND;
    set_constant(node, def_number(&query->matcher->numbering, DAGFOLD_CONDITIONS, condition),
                 record_name(builder->target->records, condition));
  } else if (node->opcode == DF_VT) {
    set_constant(node, type_named(builder->target, line->details), line->details);
  } else if (node->opcode == DF_FPIMM) {
    read_real(builder, line, node);
  } else if (node->opcode == DF_IMM || node->opcode == DF_TIMM) {
    read_integer(builder, line, node);
  }
}

// The first operand becomes the engine's number for the intrinsic, in place of LLVM's.
static void read_call(Builder *builder, const DumpNode *line, QueryNode *node) {
  Query *const query = builder->query;
  node->opcode = opcode_named(builder, !has_chain_result(line) ? "intrinsic_wo_chain"
                                       : node->type_count      ? "intrinsic_w_chain"
                                                               : "intrinsic_void");
  if (!node->operand_count) {
    report(builder->session, SEVERITY_ERROR, line->range,
           "a call of an intrinsic has its number as an operand");
    return;
  }
  QueryNode *const callee = query_add_node(query, NULL, 0);
  callee->opcode = DF_TIMM;
  callee->types = node->operands[0]->types;
  callee->type_count = node->operands[0]->type_count;
  set_constant(callee, number_def(&query->matcher->numbering, DAGFOLD_INTRINSICS, node->intrinsic),
               line->name);
  node->operands[0] = callee;
}

// LLVM gives some nodes operands that no pattern looks at, such as the offset of a plain load.
static void drop_surplus_operands(Builder *builder, QueryNode *node) {
  const Numbering *const numbering = &builder->query->matcher->numbering;
  uint32_t most = 0;
  VEC_EACH (def, &builder->target->nodes) {
    if (def_number(numbering, DAGFOLD_OPCODES, def->record) != node->opcode)
      continue;
    const NodeOutline outline = outline_node(builder->target, def->record);
    if (outline.operand_count < 0 || outline.properties & NODE_VARIADIC)
      return;
    // An indexed store differs from a plain one by its result.
    if (outline.result_count <= node->type_count && (uint32_t)outline.operand_count > most)
      most = (uint32_t)outline.operand_count;
  }
  node->operand_count = most && most < node->operand_count ? most : node->operand_count;
}

// The profile of its user may tell the type of an absent node.
static void type_absent_operands(Builder *builder, QueryNode *node) {
  const NodeOutline outline =
      outline_node(builder->target, query_node_def(builder->query, node->opcode)->record);
  for (uint32_t i = 0; i < node->operand_count && outline.result_count + i < OUTLINED_VALUES; i++) {
    QueryNode *const operand = node->operands[i];
    const ValueOutline *const value = &outline.values[outline.result_count + i];
    const TypeId type = value->same_as < outline.result_count
                            ? node_type(builder->query, node, value->same_as)
                            : target_type(builder->target, value->type);
    if (operand->is_absent && !operand->type_count && !node->results[i] && type) {
      operand->types = ARENA_COPY(builder->query->arena, &type, 1);
      operand->type_count = 1;
    }
  }
}

static void read_access(Builder *builder, const DumpNode *line, QueryNode *node) {
  Query *const query = builder->query;
  const bool is_store = is_named(line, "store");
  const bool has_own_value = node->type_count && !is_store;
  const TypeId value = has_own_value         ? node->types[0]
                       : node->operand_count ? node_type(query, node->operands[0], node->results[0])
                                             : NO_TYPE;
  node->memory = read_dump_access(builder->target, line->details, value, query->arena);
  if ((is_store || is_named(line, "load")) && node->operand_count > is_store) {
    const TypeId address = node_type(query, node->operands[is_store], node->results[is_store]);
    query->pointer_type = address ? address : query->pointer_type;
  }
}

static void write_text(Builder *builder, const DumpNode *line, QueryNode *node) {
  Buffer text = {0};
  const uint32_t first = node->intrinsic != NULL;
  buffer_format(&text, "(%s", line->name);
  for (uint32_t i = first; i < node->operand_count; i++) {
    buffer_format(&text, "%s %s", i == first ? "" : ",", node->operands[i]->text);
    if (node->results[i])
      buffer_format(&text, ":%u", node->results[i]);
  }
  node->text = arena_format(builder->query->arena, "%s)", buffer_string(&text));
  if (text.length > WIDEST_IN_PLACE) {
    node->definition = node->text;
    node->text = line->label;
  }
  buffer_free(&text);
}

static void describe_foreign(Builder *builder, const DumpNode *line, QueryNode *node) {
  Arena *const arena = builder->query->arena;
  if (target_instruction(builder->target, records_def(builder->target->records, line->name)))
    node->foreign = "it is an instruction already";
  else
    node->foreign =
        arena_format(arena, "the description does not define %s, so only C++ can select it%s",
                     line->name, node_name_hint(builder->target, line->name, arena));
}

static void read_operation(Builder *builder, const DumpNode *line, QueryNode *node) {
  node->intrinsic = intrinsic_named(builder->target, line->name, builder->query->arena);
  if (node->intrinsic)
    read_call(builder, line, node);
  else if (node->opcode)
    drop_surplus_operands(builder, node);
  else
    describe_foreign(builder, line, node);
  if (node->opcode && query_node_def(builder->query, node->opcode))
    type_absent_operands(builder, node);
  read_access(builder, line, node);
  write_text(builder, line, node);
}

static QueryNode *make(Builder *builder, uint32_t place, const char *label, Range use);

// A value that is simply given goes by the name of its register.
static const char *given_text(Builder *builder, const DumpNode *line) {
  const DumpNode *source = line;
  if (is_named(line, "CopyFromReg") && line->operands.count > 1)
    source = line_of(builder, &line->operands.items[1]);
  const char *const name =
      source && is_named(source, "Register") ? source->rest + strspn(source->rest, " ") : "";
  return *name         ? arena_text(builder->query->arena, name, strcspn(name, " \t\r"))
         : line->label ? line->label
                       : line->name;
}

static void add_operands(Builder *builder, const DumpNode *line, QueryNode *node) {
  unsigned *const results = ARENA_ARRAY(builder->query->arena, unsigned, line->operands.count + 1);
  node->results = results;
  node->operand_count = 0;
  VEC_EACH (operand, &line->operands) {
    if (builder->session->error_count || !is_value(builder, line, operand))
      continue;
    const uint32_t place = place_of_operand(builder, operand);
    QueryNode *const value = make(builder, place, operand->label, operand->range);
    if (!value)
      return;
    value->uses += !operand->result;
    builder->entries.items[place].is_operand |=
        !is_plumbing(line) && (opcode_named(builder, line->name) || strchr(line->name, '.'));
    results[node->operand_count] = operand->result;
    node->operands[node->operand_count++] = value;
  }
}

static QueryNode *make_from_line(Builder *builder, const DumpNode *line) {
  QueryNode *const node = query_add_node(builder->query, NULL, line->operands.count);
  node->constant = SOME_CONSTANT;
  read_types(builder, line, node);
  add_operands(builder, line, node);
  if (builder->session->error_count)
    return NULL;
  if (is_plumbing(line)) {
    node->operand_count = 0;
    node->text = given_text(builder, line);
    return node;
  }
  node->opcode = opcode_named(builder, line->name);
  if (line->operands.count)
    read_operation(builder, line, node);
  else
    read_leaf(builder, line, node);
  return node;
}

// Returns null after reporting an error.
static QueryNode *make(Builder *builder, uint32_t place, const char *label, Range use) {
  const Entry entry = builder->entries.items[place];
  if (entry.node)
    return entry.node;
  if (entry.is_being_made || builder->depth == DEEPEST) {
    report(builder->session, SEVERITY_ERROR, use,
           entry.is_being_made ? "this node is among its own operands"
                               : "the operands are nested too deeply");
    return NULL;
  }
  builder->entries.items[place].is_being_made = true;
  builder->depth++;
  QueryNode *const node =
      entry.line ? make_from_line(builder, entry.line) : query_add_node(builder->query, label, 0);
  builder->depth--;
  if (!node || builder->session->error_count)
    return NULL;
  node->is_absent = !entry.line;
  VEC_PUSH(&builder->query->nodes, node);
  node->place = builder->query->nodes.count;
  return builder->entries.items[place].node = node;
}

// Of a whole DAG: the operations that no other operation leads to.
static void find_roots(const Builder *builder, QueryNodes *roots) {
  VEC_EACH (entry, &builder->entries)
    if (entry->node && entry->line && entry->line->label && !entry->is_operand &&
        !is_plumbing(entry->line) &&
        (entry->line->operands.count || entry->node->opcode == DF_IMM ||
         entry->node->opcode == DF_FPIMM))
      VEC_PUSH(roots, entry->node);
}

bool query_add_dump(Query *query, const Dump *dump, QueryNodes *roots) {
  Builder builder = {query, query->matcher->session, query->matcher->set->target};
  VEC_EACH (line, &dump->nodes)
    place_of(&builder, (*line)->label, *line);
  assert(builder.entries.items);
  const uint32_t count = dump->is_failure ? 1 : builder.entries.count;
  for (uint32_t place = 0; place < count && !builder.session->error_count; place++) {
    const DumpNode *const line = builder.entries.items[place].line;
    make(&builder, place, line->label, line->range);
  }
  if (dump->is_failure && !builder.session->error_count)
    VEC_PUSH(roots, builder.entries.items[0].node);
  else
    find_roots(&builder, roots);
  if (!roots->count && !builder.session->error_count)
    report(builder.session, SEVERITY_ERROR, dump->nodes.items[0]->range,
           "this DAG has no operation to select");
  // The text may end before the users of a node do.
  VEC_EACH (root, roots)
    (*root)->uses += !(*root)->uses;
  VEC_FREE(&builder.entries);
  int_map_free(&builder.places);
  return !builder.session->error_count;
}
