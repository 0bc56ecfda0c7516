// The names in calls of bang operators: their variables, and the defs that !cast looks up.
#include "cli/lsp/index/binder.h"

#include "cli/lsp/index/tokens.h"
#include "records/operator_rules.h"

static const StaticType UNKNOWN = {0};

typedef struct Call {
  Binder *binder;
  OperatorRules rules;
  StaticType hint, type_argument;
  StaticType operands[MAX_CALL_OPERANDS];
  StaticType last, common, iterated;
  const Expr *variables[MAX_CALL_OPERANDS]; // by the position of the operand
} Call;

void find_opcodes(Binder *binder) {
  for (uint32_t code = 0; operator_rules(code).name; code++)
    int_map_put(&binder->opcodes,
                symbol_of(&binder->index->session->symbols, operator_rules(code).name), code + 1);
}

static bool is_call_of(const Binder *binder, const Expr *expr, const char *name) {
  return expr->kind == EXPR_CALL &&
         strcmp(symbol_text(&binder->index->session->symbols, expr->name), name) == 0;
}

static void mention_operator(Binder *binder, const Expr *call) {
  const Range name = name_range(binder, call->location + 1, call->name);
  add_mention(binder, (Range){call->location, name.end}, NO_ENTITY, MENTION_OPERATOR);
}

// Computed names

static void write_wildcard(Buffer *glob) {
  if (!glob->length || glob->data[glob->length - 1] != '*')
    buffer_char(glob, '*');
}

static void write_glob(const Binder *binder, const Expr *part, bool as_name, uint32_t depth,
                       Buffer *glob) {
  const bool is_text = part->kind == EXPR_STRING || (part->kind == EXPR_IDENTIFIER && as_name &&
                                                     !find_in_scope(binder, part->name));
  const bool is_joined = part->kind == EXPR_PASTE || is_call_of(binder, part, "strconcat");
  if (is_text) {
    for (const char *at = symbol_text(&binder->index->session->symbols, part->name); *at; at++)
      buffer_write(glob, is_word_letter(*at) ? at : "?", 1);
  } else if (part->kind == EXPR_INT) {
    buffer_int(glob, part->number);
  } else if (is_joined && depth < MAX_BINDING_DEPTH) {
    for (const Expr *each = part->parts; each; each = each->next)
      write_glob(binder, each, part->kind == EXPR_PASTE && (as_name || each != part->parts),
                 depth + 1, glob);
  } else {
    write_wildcard(glob);
  }
}

Symbol glob_of_name(const Binder *binder, const char *prefix, const Expr *name, bool as_name) {
  Buffer glob = {0};
  buffer_text(&glob, prefix);
  write_glob(binder, name, as_name, binder->depth, &glob);
  const Symbol symbol = symbol_of(&binder->index->session->symbols, buffer_string(&glob));
  buffer_free(&glob);
  return symbol;
}

// The operand of !cast<Class> or !exists<Class>. Each arm of an !if there is a name of its own.
static void bind_looked_up_name(Binder *binder, const Expr *name, StaticType class) {
  const bool is_choice = is_call_of(binder, name, "if") && expr_count(name->parts) == 3;
  if (is_choice && binder->depth < MAX_BINDING_DEPTH) {
    mention_operator(binder, name);
    binder->depth++;
    bind_value(binder, name->parts, UNKNOWN);
    for (const Expr *arm = name->parts->next; arm; arm = arm->next)
      bind_looked_up_name(binder, arm, class);
    binder->depth--;
    return;
  }
  const Range inside = {name->range.begin + 1, name->range.end - 1};
  if (name->kind == EXPR_STRING && inside.end == name_range(binder, inside.begin, name->name).end) {
    const EntityId def = index_find_value(binder->index, name->name);
    const EntityKind kind = entity_of(binder->index, def)->kind;
    if (kind == ENTITY_DEF || kind == ENTITY_GENERATED)
      add_mention(binder, inside, def, MENTION_STRING);
    return;
  }
  const EntityId outer = binder->naming;
  binder->naming =
      index_add(binder->index, (Entity){.kind = ENTITY_COMPUTED,
                                        .name_range = name->range,
                                        .extent = name->range,
                                        .owner = binder->multiclass,
                                        .type = class,
                                        .glob = glob_of_name(binder, "", name, false)});
  bind_value(binder, name, UNKNOWN);
  binder->naming = outer;
}

// Operands

static StaticType bind_body(const Call *call, const Expr *body, StaticType hint) {
  Binder *const binder = call->binder;
  const ScopeMark mark = scope_enter(&binder->scopes);
  const bool is_dag = call->iterated.kind == TYPE_DAG && !call->iterated.depth;
  const StaticType item = is_dag ? call->iterated : element_static_type(call->iterated);
  for (uint32_t i = 0; i < MAX_CALL_OPERANDS; i++) {
    const Expr *const name = call->variables[i];
    const bool is_total = call->rules.takes[i] == TAKES_TOTAL_NAME;
    if (name)
      scope_bind(&binder->scopes, name->name,
                 declare_entity(binder, (Entity){ENTITY_BOUND, name->name, name->range, name->range,
                                                 .type = is_total ? call->operands[0] : item}));
  }
  const StaticType type = bind_value(binder, body, hint);
  scope_leave(&binder->scopes, mark);
  return type;
}

static StaticType bind_operand(Call *call, OperandRule takes, const Expr *operand) {
  Binder *const binder = call->binder;
  if (takes >= TAKES_BODY)
    return bind_body(call, operand,
                     takes == TAKES_BODY ? element_static_type(call->hint) : UNKNOWN);
  const bool is_result = takes == TAKES_ARM || takes == TAKES_SAME_LIST;
  const bool is_compared = takes == TAKES_EQUATABLE;
  const StaticType type = bind_value(binder, operand,
                                     is_result     ? call->hint
                                     : is_compared ? call->last
                                                   : UNKNOWN);
  if (is_result)
    call->common = common_static_type(binder->index, call->common, type);
  if (takes == TAKES_LIST || takes == TAKES_ITERABLE)
    call->iterated = type;
  return type;
}

static void bind_operands(Call *call, const Expr *first) {
  uint32_t position = 0;
  for (const Expr *operand = first; operand; operand = operand->next) {
    const OperandRule takes = call->rules.takes[position];
    if (is_name_operand(takes) && operand->kind == EXPR_IDENTIFIER)
      call->variables[position] = operand;
    else
      call->last = call->operands[position] = bind_operand(call, takes, operand);
    position += position + 1 < MAX_CALL_OPERANDS && call->rules.takes[position + 1];
  }
}

// The key of a !switch comes first, and its default last.
static void bind_arms(Call *call, const Expr *first) {
  for (const Expr *arm = first; arm; arm = arm->next) {
    const bool is_pair = arm->kind == EXPR_PAIR;
    if (is_pair)
      bind_value(call->binder, arm->parts, call->last);
    if (!is_pair && arm == first)
      call->last = bind_value(call->binder, arm, UNKNOWN);
    else
      bind_operand(call, TAKES_ARM, is_pair ? arm->parts->next : arm);
  }
}

static StaticType result_type(const Call *call) {
  const StaticType first = call->operands[0];
  switch (call->rules.result) {
  case RETURNS_INT_LIST:
    return (StaticType){.kind = TYPE_INT, .depth = 1};
  case RETURNS_COMMON:
    return call->common;
  case RETURNS_FIRST:
    return first;
  case RETURNS_SECOND:
    return call->operands[1];
  case RETURNS_LAST:
    return call->last;
  case RETURNS_ITEM_OF_FIRST:
    return element_static_type(first);
  case RETURNS_LIST_OF_FIRST:
    return list_static_type(first);
  case RETURNS_FLATTENED:
    return first.depth > 1 ? element_static_type(first) : first;
  case RETURNS_MAPPED:
    return call->iterated.kind == TYPE_DAG && !call->iterated.depth ? call->iterated
                                                                    : list_static_type(call->last);
  case RETURNS_TYPE_ARGUMENT:
    return call->type_argument;
  case RETURNS_LIST_OF_TYPE_ARGUMENT:
    return list_static_type(call->type_argument);
  default:
    return (StaticType){.kind = (uint16_t)call->rules.result};
  }
}

StaticType bind_call(Binder *binder, const Expr *expr, StaticType hint) {
  const uint32_t found = int_map_get(&binder->opcodes, expr->name);
  mention_operator(binder, expr);
  const StaticType argument =
      expr->type ? bind_type(binder, expr->type) : record_static_type(NO_ENTITY);
  if (!found) {
    bind_values(binder, expr->parts);
    return UNKNOWN;
  }
  Call call = {binder, operator_rules(found - 1), hint, argument};
  const bool looks_up = (is_call_of(binder, expr, "cast") || is_call_of(binder, expr, "exists")) &&
                        expr->parts && !expr->parts->next && argument.kind == TYPE_RECORD &&
                        !argument.depth;
  if (looks_up)
    bind_looked_up_name(binder, expr->parts, argument);
  else if (call.rules.notation == NOTATION_ARMS)
    bind_arms(&call, expr->parts);
  else
    bind_operands(&call, expr->parts);
  return result_type(&call);
}
