// The names in values and types.
#include "cli/lsp/index/binder.h"

#include "cli/lsp/index/tokens.h"

static const StaticType UNKNOWN = {0};

static StaticType bind_in(Binder *binder, const Expr *expr, StaticType hint, bool as_name);

StaticType bind_value(Binder *binder, const Expr *expr, StaticType hint) {
  return bind_in(binder, expr, hint, false);
}

StaticType bind_name(Binder *binder, const Expr *expr) {
  return bind_in(binder, expr, UNKNOWN, true);
}

void bind_values(Binder *binder, const Expr *first) {
  for (; first; first = first->next)
    bind_value(binder, first, UNKNOWN);
}

Range name_range(const Binder *binder, Location at, Symbol name) {
  return (Range){at, at + symbol_length(&binder->index->session->symbols, name)};
}

static void mention_in(Binder *binder, Range range, EntityId entity, MentionRole role,
                       EntityId context) {
  if (!binder->probe)
    VEC_PUSH(&binder->index->mentions, (Mention){range, entity, context & 0xfffffffU, role & 15U});
}

void add_mention(Binder *binder, Range range, EntityId entity, MentionRole role) {
  mention_in(binder, range, entity, role, binder->statement);
}

EntityId declare_entity(Binder *binder, Entity entity) {
  entity.owner = binder->owner;
  const EntityId id = index_add(binder->index, entity);
  add_mention(binder, entity.name_range, id, MENTION_DECLARATION);
  return id;
}

StaticType bind_type(Binder *binder, const TypeExpr *type) {
  static const uint16_t kinds[] = {
      [TYPE_EXPR_BIT] = TYPE_BIT,     [TYPE_EXPR_INT] = TYPE_INT, [TYPE_EXPR_STRING] = TYPE_STRING,
      [TYPE_EXPR_CODE] = TYPE_STRING, [TYPE_EXPR_DAG] = TYPE_DAG, [TYPE_EXPR_BITS] = TYPE_BITS};
  uint32_t depth = 0;
  for (; type->kind == TYPE_EXPR_LIST; type = type->element)
    depth++;
  StaticType result = UNKNOWN;
  if (type->kind != TYPE_EXPR_NAMED) {
    result = (StaticType){.kind = kinds[type->kind], .width = (uint32_t)type->width};
  } else if (!meets_cursor(binder, type->name, WANTS_TYPE, NO_ENTITY, UNKNOWN)) {
    const EntityId named = index_find(binder->index, SPACE_TYPE, NO_ENTITY, type->name);
    add_mention(binder, type->range, named, MENTION_READ);
    result = entity_of(binder->index, named)->type;
  }
  while (depth--)
    result = list_static_type(result);
  return result;
}

EntityId find_in_scope(const Binder *binder, Symbol name) {
  const SymbolIndex *const index = binder->index;
  const Local *const local = scope_find(&binder->scopes, name, 0);
  const bool is_in_body = local && local >= binder->scopes.locals.items + binder->record_locals;
  const bool may_be_field = binder->record && !is_in_body &&
                            (binder->probe || index_find(index, SPACE_ANY_FIELD, NO_ENTITY, name));
  const EntityId field = may_be_field ? index_find_field(index, binder->record, name) : NO_ENTITY;
  return field ? field : local ? local->value : NO_ENTITY;
}

static StaticType bind_identifier(Binder *binder, const Expr *identifier, StaticType hint,
                                  bool as_name, MentionRole role) {
  if (meets_cursor(binder, identifier->name, as_name ? WANTS_LOCAL : WANTS_VALUE, NO_ENTITY, hint))
    return UNKNOWN;
  EntityId id = find_in_scope(binder, identifier->name);
  if (!id && as_name) {
    add_mention(binder, identifier->range, binder->naming, MENTION_TEXT);
    return (StaticType){.kind = TYPE_STRING};
  }
  if (!id)
    id = index_find_value(binder->index, identifier->name);
  add_mention(binder, identifier->range, id, role);
  return entity_of(binder->index, id)->type;
}

static StaticType bind_string(Binder *binder, const Expr *literal) {
  const Range inside = {literal->range.begin + 1, literal->range.end - 1};
  if (binder->naming && literal->kind == EXPR_STRING && inside.begin < inside.end)
    add_mention(binder, inside, binder->naming, MENTION_TEXT);
  else if (strchr(symbol_text(&binder->index->session->symbols, literal->name), '$'))
    VEC_PUSH(&binder->strings, literal->range);
  return (StaticType){.kind = TYPE_STRING};
}

static EntityId find_label(const Binder *binder, Symbol name) {
  const EntityId label = int_map_get(&binder->labels, name);
  return label >= binder->first_label ? label : NO_ENTITY;
}

static void bind_label(Binder *binder, const Expr *named) {
  if (meets_cursor(binder, named->name, WANTS_LABEL, NO_ENTITY, UNKNOWN))
    return;
  const Location end = named->range.end;
  const Range range = {end - symbol_length(&binder->index->session->symbols, named->name), end};
  const EntityId known = find_label(binder, named->name);
  if (known)
    add_mention(binder, range, known, MENTION_READ);
  else
    int_map_put(&binder->labels, named->name,
                declare_entity(binder, (Entity){ENTITY_LABEL, named->name, range, named->range}));
}

void bind_spelt_labels(Binder *binder) {
  VEC_EACH (string, &binder->strings) {
    int length;
    const char *const text = index_text(binder->index, *string, &length);
    size_t size;
    for (const char *name = text; (name = next_spelt_label(name, text + length, &size));) {
      const Symbol symbol = symbol_find(&binder->index->session->symbols, name, size);
      const EntityId label = find_label(binder, symbol);
      if (label)
        add_mention(binder, name_range(binder, string->begin + (Location)(name - text), symbol),
                    label, MENTION_STRING);
    }
  }
  binder->strings.count = 0;
}

static StaticType bind_dag(Binder *binder, const Expr *dag) {
  for (const Expr *part = dag->parts; part; part = part->next) {
    const Expr *const value = part->kind == EXPR_NAMED ? part->parts : part;
    if (value->kind == EXPR_IDENTIFIER)
      bind_identifier(binder, value, UNKNOWN, false, MENTION_IN_DAG);
    else
      bind_value(binder, value, UNKNOWN);
    if (part->kind == EXPR_NAMED)
      bind_label(binder, part);
  }
  return (StaticType){.kind = TYPE_DAG};
}

static StaticType bind_list(Binder *binder, const Expr *list, StaticType hint) {
  StaticType element = UNKNOWN;
  for (const Expr *item = list->parts; item; item = item->next)
    element = common_static_type(binder->index, element,
                                 bind_value(binder, item, element_static_type(hint)));
  if (list->type)
    element = bind_type(binder, list->type);
  return !list->parts && !list->type && hint.depth ? hint : list_static_type(element);
}

static EntityId bind_argument_name(Binder *binder, EntityId template, const Expr *label) {
  if (label->kind != EXPR_IDENTIFIER) {
    bind_value(binder, label, UNKNOWN);
    return NO_ENTITY;
  }
  if (meets_cursor(binder, label->name, WANTS_PARAMETER, template, UNKNOWN))
    return NO_ENTITY;
  const EntityId parameter = index_find(binder->index, SPACE_PARAMETER, template, label->name);
  add_mention(binder, label->range, parameter, MENTION_WRITE);
  return parameter;
}

void bind_arguments_of(Binder *binder, EntityId template, const Expr *reference) {
  SymbolIndex *const index = binder->index;
  const EntityId naming = binder->naming;
  binder->naming = NO_ENTITY;
  EntityId next = entity_of(index, template)->first_parameter;
  for (const Expr *argument = reference->parts; argument; argument = argument->next) {
    const bool is_named = argument->kind == EXPR_PAIR;
    const EntityId parameter =
        is_named ? bind_argument_name(binder, template, argument->parts) : next;
    const StaticType type = entity_of(index, parameter)->type;
    if (!is_named && parameter && !binder->probe)
      VEC_PUSH(&index->arguments, (PositionalArgument){argument->range, parameter});
    if (argument->kind != EXPR_IDENTIFIER ||
        !meets_cursor(binder, argument->name, WANTS_ARGUMENT, template, type))
      bind_value(binder, is_named ? argument->parts->next : argument, type);
    next = is_named ? NO_ENTITY : entity_of(index, next)->next;
  }
  binder->naming = naming;
}

static StaticType bind_instance(Binder *binder, const Expr *reference) {
  meets_cursor(binder, reference->name, WANTS_CLASS, NO_ENTITY, UNKNOWN);
  const EntityId class = index_find(binder->index, SPACE_TYPE, NO_ENTITY, reference->name);
  add_mention(binder, name_range(binder, reference->location, reference->name), class,
              MENTION_READ);
  bind_arguments_of(binder, class, reference);
  return entity_of(binder->index, class)->type;
}

static StaticType bind_paste(Binder *binder, const Expr *paste, StaticType hint, bool as_name) {
  const Expr *const right = paste->parts->next;
  const StaticType left = bind_in(binder, paste->parts, hint, as_name);
  if (right && left.depth)
    return common_static_type(binder->index, left, bind_value(binder, right, hint));
  if (right)
    bind_name(binder, right);
  return left.depth ? left : (StaticType){.kind = TYPE_STRING};
}

static StaticType bind_field(Binder *binder, const Expr *access, bool as_name) {
  const StaticType type = bind_in(binder, access->parts, UNKNOWN, as_name);
  const EntityId record = type.kind == TYPE_RECORD && !type.depth ? type.record : NO_ENTITY;
  if (meets_cursor(binder, access->name, WANTS_FIELD, record, UNKNOWN))
    return UNKNOWN;
  const EntityId field = index_find_field(binder->index, record, access->name);
  mention_in(binder, name_range(binder, access->location, access->name), field, MENTION_READ,
             record);
  return entity_of(binder->index, field)->type;
}

static StaticType bind_selection(Binder *binder, const Expr *selection, bool as_name) {
  const StaticType whole = bind_in(binder, selection->parts, UNKNOWN, as_name);
  const Expr *const first = selection->parts->next;
  if (selection->kind == EXPR_INDEX && first)
    return bind_value(binder, first, UNKNOWN).depth ? whole : element_static_type(whole);
  bind_values(binder, first);
  return selection->kind == EXPR_BITS_OF ? (StaticType){.kind = TYPE_BITS} : whole;
}

static StaticType dispatch(Binder *binder, const Expr *expr, StaticType hint, bool as_name) {
  switch (expr->kind) {
  case EXPR_INT:
    return (StaticType){.kind = TYPE_INT};
  case EXPR_BINARY:
    return (StaticType){.kind = TYPE_BITS,
                        .width = symbol_length(&binder->index->session->symbols, expr->name)};
  case EXPR_STRING:
  case EXPR_CODE:
    return bind_string(binder, expr);
  case EXPR_IDENTIFIER:
    return bind_identifier(binder, expr, hint, as_name, MENTION_READ);
  case EXPR_LIST:
    return bind_list(binder, expr, hint);
  case EXPR_DAG:
    return bind_dag(binder, expr);
  case EXPR_CLASS:
    return bind_instance(binder, expr);
  case EXPR_CALL:
    return bind_call(binder, expr, hint);
  case EXPR_PASTE:
    return bind_paste(binder, expr, hint, as_name);
  case EXPR_FIELD:
    return bind_field(binder, expr, as_name);
  case EXPR_BITS_OF:
  case EXPR_INDEX:
  case EXPR_SLICE:
    return bind_selection(binder, expr, as_name);
  default:
    bind_values(binder, expr->parts);
    return expr->kind == EXPR_RANGE    ? (StaticType){.kind = TYPE_INT, .depth = 1}
           : expr->kind == EXPR_BRACES ? (StaticType){.kind = TYPE_BITS}
                                       : UNKNOWN;
  }
}

static StaticType bind_in(Binder *binder, const Expr *expr, StaticType hint, bool as_name) {
  if (binder->depth == MAX_BINDING_DEPTH)
    return UNKNOWN;
  binder->depth++;
  const StaticType type = dispatch(binder, expr, hint, as_name);
  binder->depth--;
  return type;
}
