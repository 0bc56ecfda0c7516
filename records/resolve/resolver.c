// Starting resolvers, and finding the values of variables.
#include "records/resolve/resolver.h"

static uint32_t next_stamp(Records *records) {
  spend(records, WORK_OF_A_RESOLVER);
  return ++records->stamp;
}

void resolver_start(Resolver *resolver, Records *records, const VarBinding *bindings,
                    uint32_t count, FreeVars free_vars) {
  *resolver = (Resolver){.records = records,
                         .free_vars = free_vars | NEEDS_VISIT,
                         .stamp = next_stamp(records),
                         .root = resolver,
                         .bindings = bindings,
                         .count = count};
}

void resolver_make_final(Resolver *resolver) {
  assert(resolver->root == resolver && !resolver->resolved);
  resolver->is_final = true;
  resolver->free_vars |= FREE_FIELD | NEEDS_FINAL_VISIT;
}

void resolver_start_final(Resolver *resolver, Records *records, const Record *record) {
  resolver_start(resolver, records, NULL, record_field_count(record), 0);
  resolver_make_final(resolver);
  resolver->source = FROM_FIELDS;
  resolver->record = record;
}

Resolver resolver_nested(Resolver *resolver) {
  return (Resolver){.records = resolver->records,
                    .free_vars = resolver->free_vars,
                    .stamp = next_stamp(resolver->records),
                    .record = resolver->record,
                    .is_final = resolver->is_final,
                    .is_inert = resolver->is_inert,
                    .root = resolver->root,
                    .outer = resolver};
}

// A value being worked out is marked with the depth at which that began.
void resolver_clear_cache(Resolver *resolver) {
  Resolver *const root = resolver->root;
  for (uint32_t i = 0; root->resolved && i < root->count; i++)
    if (tag_of(root->resolved[i]) != TAG_MARK ||
        payload_of(root->resolved[i]) > resolver->records->depth)
      root->resolved[i] = NO_INIT;
  for (; resolver; resolver = resolver->outer)
    resolver->stamp = next_stamp(resolver->records);
}

static inline int32_t find_variable(const Resolver *root, Symbol name) {
  if (root->source == FROM_FIELDS)
    return indexed_list_find(root->record->fields, name);
  int32_t index = (int32_t)root->count - 1;
  while (index >= 0 && root->bindings[index].name != name)
    index--;
  return index;
}

static inline int32_t find_binding(const Resolver *root, const InitNode *variable) {
  const Symbol name = payload_of(variable->words[0]);
  const int32_t position = parameter_position(variable);
  if (position == NOT_FOUND)
    return find_variable(root, name);
  const bool is_there = root->source == FROM_BINDINGS && (uint32_t)position < root->count &&
                        root->bindings[position].name == name;
  return is_there ? position : NOT_FOUND;
}

bool resolver_may_bind(const Resolver *resolver, Symbol name) {
  return resolver->root->source == FROM_NOWHERE || find_variable(resolver->root, name) != NOT_FOUND;
}

__attribute__((noinline)) static Init resolve_binding(Resolver *root, int32_t index, Init value) {
  if (!root->resolved)
    root->resolved = ARENA_ARRAY(&root->records->scratch, Init, root->count);
  root->resolved[index] = tagged(TAG_MARK, root->records->depth);
  root->resolved[index] = substitute(root, value);
  // What was worked out inside a cycle holds only there.
  if (root->saw_cycle)
    root->stamp = next_stamp(root->records);
  return root->resolved[index];
}

static Init value_of(Resolver *root, Init variable, int32_t index) {
  const Init known = root->resolved ? root->resolved[index] : NO_INIT;
  if (tag_of(known) == TAG_MARK) {
    root->saw_cycle = true;
    return variable;
  }
  if (known)
    return known;
  const bool is_field = root->source == FROM_FIELDS;
  const Init value = is_field ? root->record->values[index] : root->bindings[index].value;
  if (is_field && value == UNSET)
    return variable;
  const FreeVars changing = root->is_literal ? NEEDS_VISIT : root->free_vars;
  return (is_field || root->count > 1) && (free_vars_of(root->records, value) & changing)
             ? resolve_binding(root, index, value)
             : value;
}

bool resolver_hides(const Resolver *resolver, Symbol name) {
  for (; resolver->outer; resolver = resolver->outer)
    if (resolver->hidden[0] == name || resolver->hidden[1] == name)
      return true;
  return false;
}

static Init leave_free(Resolver *root, Init variable, Symbol name) {
  root->found |= root->source == FROM_NOWHERE && (!root->sought || root->sought == name);
  root->met_unresolved = true;
  return variable;
}

Init resolver_look_up(Resolver *resolver, Init variable, const InitNode *node) {
  assert(node->form == INIT_VARIABLE);
  const Symbol name = payload_of(node->words[0]);
  if (resolver_hides(resolver, name))
    return variable;
  Resolver *const root = resolver->root;
  const int32_t index = find_binding(root, node);
  if (index == NOT_FOUND)
    return leave_free(root, variable, name);
  const Init value = value_of(root, variable, index);
  root->met_unresolved |= is_unresolved(value);
  return value;
}

Init resolver_name(Resolver *resolver, Init name, const InitNode *node) {
  assert(node->form == INIT_ANONYMOUS_NAME);
  Resolver *const root = resolver->root;
  if (resolver_hides(resolver, payload_of(node->words[0])))
    return name;
  if (!root->is_final)
    return leave_free(root, name, payload_of(node->words[0]));
  return name == root->old_name ? root->new_name : node->words[0];
}

Init resolve_body(const InitOperation *operation, Init body, const Environment *environment) {
  Resolver resolver;
  resolver_start(&resolver, operation->records, environment->bindings, environment->count,
                 environment->free_vars);
  resolver.record = operation->record;
  resolver.is_literal = environment->is_literal;
  return substitute(&resolver, body);
}

// A loop that folds in one visit can leave new look-ups for the next.
Init resolve_look_ups(Records *records, Init value, const Record *record) {
  for (Init before = NO_INIT; value != before && is_unresolved(value);) {
    Resolver resolver;
    resolver_start(&resolver, records, NULL, 0, 0);
    resolver_make_final(&resolver);
    resolver.record = record;
    before = value;
    value = substitute(&resolver, value);
  }
  return value;
}

bool has_free_variable(Records *records, Init value, Symbol name) {
  const FreeVars free_vars = free_vars_of(records, value) & FREE_VARIABLES;
  // The summary is enough, unless it may stand for an operator's own variable, or behind a short
  // circuit.
  const bool may_short_circuit = free_vars_of(records, value) & NEEDS_VISIT;
  if (!free_vars || (!name && !may_short_circuit && (free_vars & ~(FreeVars)FREE_LOCALS)))
    return free_vars;
  Resolver resolver;
  resolver_start(&resolver, records, NULL, 0, free_vars);
  resolver.source = FROM_NOWHERE;
  resolver.is_inert = true;
  resolver.sought = name;
  substitute(&resolver, value);
  return resolver.found;
}
