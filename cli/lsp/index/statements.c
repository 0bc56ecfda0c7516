// The names that statements declare, and their scopes.
#include "cli/lsp/index/binder.h"

static const StaticType UNKNOWN = {0};

static Entity entity_for(const Binder *binder, EntityKind kind, const Stmt *stmt) {
  return (Entity){.kind = kind,
                  .name = stmt->name,
                  .name_range = name_range(binder, stmt->location, stmt->name),
                  .extent = stmt->range,
                  .value = stmt->value ? stmt->value->range : (Range){0}};
}

// A probe leaves no trace outside its own entities.
static void enter_global(Binder *binder, NameSpace space, EntityId id) {
  SymbolIndex *const index = binder->index;
  if (!binder->probe && !index_find(index, space, NO_ENTITY, entity_of(index, id)->name))
    index_enter(index, space, NO_ENTITY, id);
}

static void add_site(Binder *binder, Location at, EntityId id) {
  if (!binder->probe)
    int_map_put(&binder->index->sites, at, id);
}

static void bind_block(Binder *binder, const Stmt *first) {
  const ScopeMark mark = scope_enter(&binder->scopes);
  bind_statements(binder, first);
  scope_leave(&binder->scopes, mark);
}

static void bind_defvar(Binder *binder, const Stmt *stmt) {
  Entity variable = entity_for(binder, ENTITY_DEFVAR, stmt);
  variable.type = bind_value(binder, stmt->value, UNKNOWN);
  const EntityId id = declare_entity(binder, variable);
  if (binder->scopes.depth)
    scope_bind(&binder->scopes, stmt->name, id);
  else
    enter_global(binder, SPACE_VALUE, id);
}

static void bind_check(Binder *binder, const Stmt *stmt) { bind_values(binder, stmt->value); }

// Lets

static void bind_assignment(Binder *binder, const Stmt *let, EntityId field) {
  meets_cursor(binder, let->name, WANTS_FIELD, binder->record, UNKNOWN);
  const EntityId like = field ? field : index_find(binder->index, SPACE_ANY_FIELD, 0, let->name);
  bind_values(binder, let->bits);
  bind_value(binder, let->value, let->bits ? UNKNOWN : entity_of(binder->index, like)->type);
}

static void bind_let(Binder *binder, const Stmt *stmt) {
  const uint32_t outer = binder->lets.count;
  for (const Stmt *let = stmt->assignments; let; let = let->next) {
    if (!binder->probe)
      VEC_PUSH(&binder->lets, (PendingLet){let->name, binder->index->mentions.count});
    add_mention(binder, name_range(binder, let->location, let->name), NO_ENTITY, MENTION_WRITE);
    bind_assignment(binder, let, NO_ENTITY);
  }
  bind_block(binder, stmt->body);
  binder->lets.count = outer;
}

static void join_let(SymbolIndex *index, Mention *let, EntityId field, EntityId record) {
  if (!let->entity) {
    let->entity = field;
    let->context = record & 0xfffffffU;
  }
  const FieldPair *const last = index->set_together.count ? &VEC_LAST(&index->set_together) : NULL;
  if (let->entity != field && !(last && last->first == let->entity && last->second == field))
    VEC_PUSH(&index->set_together, (FieldPair){let->entity, field});
}

// Only the records under a `let ... in` tell which fields it sets.
static void apply_pending_lets(Binder *binder, EntityId record) {
  SymbolIndex *const index = binder->index;
  VEC_EACH (let, &binder->lets)
    VEC_EACH (ancestor, &entity_of(index, record)->ancestors) {
      const EntityId field = entity_of(index, *ancestor)->first_field
                                 ? index_find(index, SPACE_FIELD, *ancestor, let->name)
                                 : NO_ENTITY;
      if (field)
        join_let(index, &index->mentions.items[let->mention], field, record);
    }
}

// Records

static void declare_field(Binder *binder, const Stmt *stmt, EntityId *last) {
  SymbolIndex *const index = binder->index;
  Entity field = entity_for(binder, ENTITY_FIELD, stmt);
  field.type = bind_type(binder, stmt->type);
  const EntityId earlier = index_find_field(index, binder->record, stmt->name);
  if (earlier) {
    add_mention(binder, field.name_range, earlier, MENTION_WRITE);
  } else {
    const EntityId id = declare_entity(binder, field);
    *(*last ? &entity_of(index, *last)->next : &entity_of(index, binder->record)->first_field) = id;
    *last = id;
    index_enter(index, SPACE_FIELD, binder->record, id);
    enter_global(binder, SPACE_ANY_FIELD, id);
  }
  if (stmt->value)
    bind_value(binder, stmt->value, field.type);
}

static void bind_members(Binder *binder, const Stmt *first) {
  EntityId last_field = NO_ENTITY;
  for (const Stmt *member = first; member; member = member->next) {
    if (member->kind == STMT_DECLARE) {
      declare_field(binder, member, &last_field);
    } else if (member->kind == STMT_ASSIGN) {
      const EntityId field = index_find_field(binder->index, binder->record, member->name);
      add_mention(binder, name_range(binder, member->location, member->name), field, MENTION_WRITE);
      bind_assignment(binder, member, field);
    } else {
      (member->kind == STMT_DEFVAR ? bind_defvar : bind_check)(binder, member);
    }
  }
}

static void bind_parent(Binder *binder, EntityId heir, const Expr *parent, Wanted wanted) {
  SymbolIndex *const index = binder->index;
  meets_cursor(binder, parent->name, wanted, heir, UNKNOWN);
  EntityId found = wanted == WANTS_MULTICLASS
                       ? NO_ENTITY
                       : index_find(index, SPACE_TYPE, NO_ENTITY, parent->name);
  if (!found && wanted != WANTS_CLASS)
    found = index_find(index, SPACE_MULTICLASS, NO_ENTITY, parent->name);
  add_mention(binder, name_range(binder, parent->location, parent->name), found, MENTION_PARENT);
  bind_arguments_of(binder, found, parent);
  index_inherit(index, heir, found);
}

static void bind_record(Binder *binder, EntityId id, const Stmt *stmt) {
  const ScopeMark mark = scope_enter(&binder->scopes);
  entity_of(binder->index, id)->type = record_static_type(id);
  binder->record = id;
  binder->record_locals = binder->scopes.first;
  for (const Expr *parent = stmt->parents; parent; parent = parent->next)
    bind_parent(binder, id, parent, WANTS_CLASS);
  apply_pending_lets(binder, id);
  bind_members(binder, stmt->body);
  binder->record = NO_ENTITY;
  scope_leave(&binder->scopes, mark);
}

static void bind_parameters(Binder *binder, EntityId template, const Stmt *first) {
  SymbolIndex *const index = binder->index;
  const Symbol name = symbol_of(&index->session->symbols, "NAME");
  const Range range = entity_of(index, template)->name_range;
  scope_bind(&binder->scopes, name,
             index_add(index, (Entity){ENTITY_NAME, name, range, range, .owner = template,
                                       .type.kind = TYPE_STRING}));
  EntityId last = NO_ENTITY;
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    Entity parameter = entity_for(binder, ENTITY_PARAMETER, stmt);
    parameter.type = bind_type(binder, stmt->type);
    if (stmt->value)
      bind_value(binder, stmt->value, parameter.type);
    const EntityId id = declare_entity(binder, parameter);
    *(last ? &entity_of(index, last)->next : &entity_of(index, template)->first_parameter) = id;
    last = id;
    index_enter(index, SPACE_PARAMETER, template, id);
    scope_bind(&binder->scopes, stmt->name, id);
  }
}

// `class Name;` declares a class that a later statement may define.
static EntityId declare_class(Binder *binder, const Stmt *stmt) {
  SymbolIndex *const index = binder->index;
  Entity class = entity_for(binder, ENTITY_CLASS, stmt);
  class.record = records_class(index->records, symbol_text(&index->session->symbols, stmt->name));
  const EntityId earlier = index_find(index, SPACE_TYPE, NO_ENTITY, stmt->name);
  Entity *const first = entity_of(index, earlier);
  if (binder->probe || first->kind != ENTITY_CLASS || first->first_field ||
      first->first_parameter || first->ancestors.count)
    return declare_entity(binder, class);
  first->name_range = class.name_range;
  first->extent = class.extent;
  add_mention(binder, class.name_range, earlier, MENTION_DECLARATION);
  return earlier;
}

static void bind_class(Binder *binder, const Stmt *stmt) {
  const EntityId id = declare_class(binder, stmt);
  entity_of(binder->index, id)->type = record_static_type(id);
  enter_global(binder, SPACE_TYPE, id);
  const ScopeMark mark = scope_enter(&binder->scopes);
  binder->owner = binder->statement = id;
  bind_parameters(binder, id, stmt->parameters);
  bind_record(binder, id, stmt);
  scope_leave(&binder->scopes, mark);
}

static void bind_multiclass(Binder *binder, const Stmt *stmt) {
  const EntityId outer = binder->multiclass;
  const EntityId id = declare_entity(binder, entity_for(binder, ENTITY_MULTICLASS, stmt));
  enter_global(binder, SPACE_MULTICLASS, id);
  const ScopeMark mark = scope_enter(&binder->scopes);
  binder->owner = binder->multiclass = id;
  bind_parameters(binder, id, stmt->parameters);
  for (const Expr *parent = stmt->parents; parent; parent = parent->next)
    bind_parent(binder, id, parent, WANTS_MULTICLASS);
  bind_block(binder, stmt->body);
  binder->multiclass = outer;
  scope_leave(&binder->scopes, mark);
}

static bool mentions_name_variable(const Binder *binder, uint32_t first_mention) {
  const SymbolIndex *const index = binder->index;
  for (uint32_t i = first_mention; i < index->mentions.count; i++)
    if (entity_of(index, index->mentions.items[i].entity)->kind == ENTITY_NAME)
      return true;
  return false;
}

// The range of a name that is one piece of plain text, or zero.
static Range plain_name_range(const Binder *binder, const Expr *name) {
  if (name->kind == EXPR_IDENTIFIER && !find_in_scope(binder, name->name))
    return name->range;
  const Range inside = {name->range.begin + 1, name->range.end - 1};
  const bool is_verbatim = name->kind == EXPR_STRING && inside.begin < inside.end &&
                           name_range(binder, inside.begin, name->name).end == inside.end;
  return is_verbatim ? inside : (Range){0};
}

static void bind_record_name(Binder *binder, EntityId id, const Expr *name) {
  SymbolIndex *const index = binder->index;
  const uint32_t first_mention = index->mentions.count;
  const Range plain = plain_name_range(binder, name);
  binder->naming = id;
  if (plain.begin)
    add_mention(binder, plain, id, MENTION_DECLARATION);
  else
    bind_name(binder, name);
  binder->naming = NO_ENTITY;
  const bool has_prefix = binder->multiclass && !mentions_name_variable(binder, first_mention);
  Entity *const entity = entity_of(index, id);
  entity->is_pasted = !plain.begin;
  entity->name_range = plain.begin ? plain : name->range;
  int length;
  const char *const text = index_text(index, entity->name_range, &length);
  entity->name =
      plain.begin ? name->name : symbol_intern(&index->session->symbols, text, (size_t)length);
  if (binder->multiclass)
    entity->glob = glob_of_name(binder, has_prefix ? "*" : "", name, true);
}

static EntityId declare_def(Binder *binder, EntityKind kind, const Stmt *stmt) {
  const Location begin = stmt->range.begin;
  const Range keyword = {begin, begin + (Location)strlen(kind == ENTITY_DEF ? "def" : "defm")};
  const EntityId id = index_add(
      binder->index,
      (Entity){.kind = kind, .name_range = keyword, .extent = stmt->range, .owner = binder->owner});
  binder->owner = binder->statement = id;
  add_mention(binder, keyword, id, MENTION_KEYWORD);
  if (stmt->value && stmt->value->kind != EXPR_UNSET)
    bind_record_name(binder, id, stmt->value);
  return id;
}

static void bind_def(Binder *binder, const Stmt *stmt) {
  const EntityId id = declare_def(binder, ENTITY_DEF, stmt);
  const Entity *const def = entity_of(binder->index, id);
  if (def->name && !def->is_pasted && !binder->multiclass)
    enter_global(binder, SPACE_VALUE, id);
  add_site(binder, stmt->location, id);
  bind_record(binder, id, stmt);
  if (binder->multiclass)
    index_inherit(binder->index, binder->multiclass, id);
}

static void bind_defm(Binder *binder, const Stmt *stmt) {
  const EntityId id = declare_def(binder, ENTITY_DEFM, stmt);
  for (const Expr *parent = stmt->parents; parent; parent = parent->next) {
    add_site(binder, parent->location, id);
    bind_parent(binder, id, parent, parent == stmt->parents ? WANTS_MULTICLASS : WANTS_PARENT);
  }
  apply_pending_lets(binder, id);
  if (binder->multiclass)
    index_inherit(binder->index, binder->multiclass, id);
}

// The rest

static void bind_defset(Binder *binder, const Stmt *stmt) {
  Entity set = entity_for(binder, ENTITY_DEFSET, stmt);
  set.type = bind_type(binder, stmt->type);
  const EntityId id = binder->owner = declare_entity(binder, set);
  bind_statements(binder, stmt->body);
  enter_global(binder, SPACE_VALUE, id);
}

static void bind_deftype(Binder *binder, const Stmt *stmt) {
  Entity alias = entity_for(binder, ENTITY_DEFTYPE, stmt);
  alias.type = bind_type(binder, stmt->type);
  enter_global(binder, SPACE_TYPE, declare_entity(binder, alias));
}

static void bind_foreach(Binder *binder, const Stmt *stmt) {
  Entity iterator = entity_for(binder, ENTITY_ITERATOR, stmt);
  const StaticType items = bind_value(binder, stmt->value, UNKNOWN);
  iterator.type =
      items.depth || !items.kind ? element_static_type(items) : (StaticType){.kind = TYPE_INT};
  const EntityId id = declare_entity(binder, iterator);
  add_site(binder, stmt->location, id);
  const ScopeMark mark = scope_enter(&binder->scopes);
  scope_bind(&binder->scopes, stmt->name, id);
  bind_block(binder, stmt->body);
  scope_leave(&binder->scopes, mark);
}

static void bind_if(Binder *binder, const Stmt *stmt) {
  bind_value(binder, stmt->value, UNKNOWN);
  bind_block(binder, stmt->body);
  bind_block(binder, stmt->otherwise);
}

void bind_statements(Binder *binder, const Stmt *first) {
  static void (*const binders[])(Binder *, const Stmt *) = {
      [STMT_ASSERT] = bind_check,  [STMT_DUMP] = bind_check,
      [STMT_CLASS] = bind_class,   [STMT_MULTICLASS] = bind_multiclass,
      [STMT_DEF] = bind_def,       [STMT_DEFM] = bind_defm,
      [STMT_DEFSET] = bind_defset, [STMT_DEFTYPE] = bind_deftype,
      [STMT_DEFVAR] = bind_defvar, [STMT_FOREACH] = bind_foreach,
      [STMT_IF] = bind_if,         [STMT_LET_IN] = bind_let,
  };
  if (binder->depth == MAX_BINDING_DEPTH)
    return;
  const EntityId owner = binder->owner;
  binder->depth++;
  for (const Stmt *stmt = first; stmt; stmt = stmt->next) {
    binder->strings.count = 0;
    binder->first_label = binder->index->entities.count;
    if (!binder->probe)
      VEC_PUSH(&binder->index->statements,
               (StatementStart){stmt->range.begin, binder->first_label});
    binders[stmt->kind](binder, stmt);
    bind_spelt_labels(binder);
    binder->owner = owner;
    binder->statement = NO_ENTITY;
  }
  binder->depth--;
}
