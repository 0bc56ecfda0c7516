// Starting passes, and finding the values of variables.
#include "records/resolve/resolver.h"

#include "records/values/errors/failure.h"

static uint32_t next_stamp(Records *records) {
  spend(records, WORK_OF_A_PASS);
  return ++records->stamp;
}

// Variables go by name, so a loop's variable also replaces a reference to a field of its name.
Mentions mentions_of_name(const Records *records, Symbol name) {
  return 1U << local_role(name) |
         (VEC_GET(&records->is_referenced_field, name) ? MENTIONS_FIELD : 0);
}

void pass_start(Pass *pass, Records *records, const Binding *bindings, uint32_t count,
                Mentions mentions) {
  *pass = (Pass){.records = records,
                 .mentions = mentions | MENTIONS_ANY_PASS,
                 .stamp = next_stamp(records),
                 .root = pass,
                 .bindings = bindings,
                 .count = count};
}

void pass_make_final(Pass *pass) {
  pass->is_final = true;
  pass->mentions |= MENTIONS_FIELD | MENTIONS_FINAL_PASS;
}

void pass_start_final(Pass *pass, Records *records, const Record *record) {
  pass_start(pass, records, NULL, field_count(record), 0);
  pass_make_final(pass);
  pass->source = FROM_FIELDS;
  pass->record = record;
}

Pass pass_variant(Pass *pass) {
  return (Pass){.records = pass->records,
                .mentions = pass->mentions,
                .stamp = next_stamp(pass->records),
                .record = pass->record,
                .is_final = pass->is_final,
                .is_inert = pass->is_inert,
                .root = pass->root,
                .outer = pass};
}

// A value being worked out is marked with the depth at which that began.
void pass_forget(Pass *pass) {
  Pass *const root = pass->root;
  for (uint32_t i = 0; root->resolved && i < root->count; i++)
    if (tag_of(root->resolved[i]) != TAG_MARK ||
        payload_of(root->resolved[i]) > pass->records->depth)
      root->resolved[i] = NO_INIT;
  for (; pass; pass = pass->outer)
    pass->stamp = next_stamp(pass->records);
}

static inline int32_t find_variable(const Pass *root, Symbol name) {
  if (root->source == FROM_FIELDS)
    return roster_find(root->record->fields, name);
  int32_t index = (int32_t)root->count - 1;
  while (index >= 0 && root->bindings[index].name != name)
    index--;
  return index;
}

static inline int32_t find_binding(const Pass *root, const Node *variable) {
  const Symbol name = payload_of(variable->words[0]);
  const int32_t position = parameter_position(variable);
  if (position == NOT_LISTED)
    return find_variable(root, name);
  const bool is_there = root->source == FROM_BINDINGS && (uint32_t)position < root->count &&
                        root->bindings[position].name == name;
  return is_there ? position : NOT_LISTED;
}

bool pass_may_bind(const Pass *pass, Symbol name) {
  return pass->root->source == FROM_NOWHERE || find_variable(pass->root, name) != NOT_LISTED;
}

__attribute__((noinline)) static Init work_out(Pass *root, int32_t index, Init value) {
  if (!root->resolved)
    root->resolved = ARENA_ARRAY(&root->records->drafts, Init, root->count);
  root->resolved[index] = tagged(TAG_MARK, root->records->depth);
  root->resolved[index] = substitute(root, value);
  // What was worked out inside a cycle holds only there.
  if (root->saw_cycle)
    root->stamp = next_stamp(root->records);
  return root->resolved[index];
}

static Init value_of(Pass *root, Init variable, int32_t index) {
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
  const Mentions changing = root->is_literal ? MENTIONS_ANY_PASS : root->mentions;
  return (is_field || root->count > 1) && (mentions_of(root->records, value) & changing)
             ? work_out(root, index, value)
             : value;
}

bool pass_hides(const Pass *pass, Symbol name) {
  for (; pass->outer; pass = pass->outer)
    if (pass->hidden[0] == name || pass->hidden[1] == name)
      return true;
  return false;
}

Init pass_look_up(Pass *pass, Init variable, const Node *node) {
  const Symbol name = payload_of(node->words[0]);
  if (pass_hides(pass, name))
    return variable;
  pass = pass->root;
  if (pass->source == FROM_NOWHERE)
    pass->found |= !pass->sought || pass->sought == name;
  if (node->form == INIT_ANONYMOUS_NAME && pass->is_final)
    return variable == pass->old_name ? pass->new_name : node->words[0];
  const int32_t index = node->form == INIT_VARIABLE ? find_binding(pass, node) : NOT_LISTED;
  const Init value = index == NOT_LISTED ? variable : value_of(pass, variable, index);
  pass->met_unresolved |= is_open(value);
  return value;
}

// A loop that folds in one pass can leave new look-ups for the next.
Init resolve_look_ups(Records *records, Init value, const Record *record) {
  for (Init before = NO_INIT; value != before && is_open(value);) {
    Pass pass;
    pass_start(&pass, records, NULL, 0, 0);
    pass_make_final(&pass);
    pass.record = record;
    before = value;
    value = substitute(&pass, value);
  }
  return value;
}

bool has_free_variable(Records *records, Init value, Symbol name) {
  const Mentions mentions = mentions_of(records, value) & MENTIONS_VARIABLES;
  // A mention is enough, unless it may be of an operator's own variable, or behind a short circuit.
  const bool may_short_circuit = mentions_of(records, value) & MENTIONS_ANY_PASS;
  if (!mentions || (!name && !may_short_circuit && (mentions & ~(Mentions)MENTIONS_LOCALS)))
    return mentions;
  Pass pass;
  pass_start(&pass, records, NULL, 0, mentions);
  pass.source = FROM_NOWHERE;
  pass.is_inert = true;
  pass.sought = name;
  substitute(&pass, value);
  return pass.found;
}
