#include "records/evaluate/entries.h"

// One use of a multiclass, or one iteration of a loop. Its records share one resolver, and so the
// work on the values that they have in common.
typedef struct Expansion {
  Resolver resolver;
  struct Expansion *outer;
  Origin origin;
  SiteId site; // made when a record first needs it
  bool is_final;
  uint32_t room;            // for more bindings after the resolver's own
  ParameterList parameters; // of a multiclass
} Expansion;

static void link_entry(Arena *arena, EntryList *into, BodyEntry entry) {
  BodyEntry *const copy = ARENA_COPY(arena, &entry, 1);
  copy->next = NULL;
  *(into->last ? &into->last->next : &into->first) = copy;
  into->last = copy;
}

typedef struct Checking {
  Records *records;
  BodyEntry entry;
} Checking;

// Outside a record, there is no later moment for a look-up to wait for.
static void check_now(void *context) {
  const Checking *const checking = context;
  Records *const records = checking->records;
  run_checks(records, resolve_look_ups(records, checking->entry.assertions, NULL),
             resolve_look_ups(records, checking->entry.dumps, NULL));
}

void entries_add(Records *records, EntryList *into, BodyEntry entry) {
  if (into)
    link_entry(&records->scratch, into, entry);
  else if (entry.record)
    finish_def(records, entry.record);
  else
    try_evaluating(records, check_now, &(Checking){records, entry});
}

void entries_commit(Records *records, EntryList *into, const BodyEntry *first) {
  for (const BodyEntry *source = first; source; source = source->next) {
    BodyEntry entry = *source;
    if (source->record)
      entry.record = record_commit(records, source->record, &records->prototypes);
    if (source->loop) {
      entry.loop = ARENA_COPY(&records->prototypes, source->loop, 1);
      entry.loop->body = (EntryList){0};
      entries_commit(records, &entry.loop->body, source->loop->body.first);
    }
    link_entry(&records->prototypes, into, entry);
  }
}

void poison_entries(Records *records, const EntryList *entries, const VarBinding *bindings,
                    uint32_t count) {
  for (const BodyEntry *entry = entries->first; entry; entry = entry->next) {
    records->work++;
    if (entry->loop)
      poison_entries(records, &entry->loop->body, bindings, count);
    else if (entry->record)
      poison_def(records, entry->record->name, bindings, count);
  }
}

static SiteId site_of(Expansion *expansion) {
  if (!expansion || expansion->site || !expansion->origin.location)
    return expansion ? expansion->site : 0;
  const Resolver *const resolver = &expansion->resolver;
  expansion->site = instantiations_add_site(&resolver->records->instantiations, expansion->origin,
                                            site_of(expansion->outer));
  if (resolver->records->journal)
    journal_expand(resolver->records, (Substitution){resolver->bindings, resolver->count,
                                                     resolver->free_vars, expansion->parameters});
  return expansion->site;
}

typedef struct Copying {
  Resolver *resolver;
  Record *record;
} Copying;

static void substitute_copy(void *context) {
  const Copying *const copying = context;
  if (copying->record->is_broken)
    copying->record->name = substitute(copying->resolver, copying->record->name);
  else
    substitute_record(copying->resolver, copying->record);
}

static Record *expand_record(Expansion *expansion, const Record *prototype) {
  Records *const records = expansion->resolver.records;
  Record *const record = record_copy(records, prototype);
  record->stack = instantiations_push(&records->instantiations, record->stack, site_of(expansion));
  if (!try_evaluating(records, substitute_copy, &(Copying){&expansion->resolver, record})) {
    record->is_broken = true;
    resolver_clear_cache(&expansion->resolver);
  }
  expansion->resolver.record = NULL;
  return record;
}

static void expand_nested_loop(Expansion *outer, const Loop *loop, EntryList *into);

// A loop or a check, to be expanded.
typedef struct Control {
  Expansion *expansion;
  const BodyEntry *entry;
  EntryList *into;
} Control;

static void run_control(void *context) {
  const Control *const control = context;
  const BodyEntry *const entry = control->entry;
  Resolver *const resolver = &control->expansion->resolver;
  if (entry->loop)
    expand_nested_loop(control->expansion, entry->loop, control->into);
  else
    entries_add(resolver->records, control->into,
                (BodyEntry){.assertions = substitute(resolver, entry->assertions),
                            .dumps = substitute(resolver, entry->dumps)});
}

// In a final expansion, an error ends only its own entry. Otherwise it spoils what is being built.
static void expand_control(Control control) {
  Resolver *const resolver = &control.expansion->resolver;
  if (!control.expansion->is_final) {
    run_control(&control);
  } else if (!try_evaluating(resolver->records, run_control, &control)) {
    resolver_clear_cache(resolver);
    if (control.entry->loop)
      poison_entries(resolver->records, &control.entry->loop->body, resolver->bindings,
                     resolver->count);
  }
}

static void expand_entries(Expansion *expansion, const EntryList *body, EntryList *into) {
  Resolver *const resolver = &expansion->resolver;
  Records *const records = resolver->records;
  for (const BodyEntry *entry = body->first; entry; entry = entry->next) {
    const uint32_t absences = records->absences;
    if (entry->record)
      entries_add(records, into, (BodyEntry){.record = expand_record(expansion, entry->record)});
    else
      expand_control((Control){expansion, entry, into});
    if (records->is_abandoned)
      fail_quietly(records);
    // A name that was not found may be that of the def just added.
    if (!into && records->absences != absences)
      resolver_clear_cache(resolver);
  }
}

// The list of a loop gets a final resolution, so that !exists can say no. Of an !if, as in
// llvm-tblgen, only the condition does.
static Init decide(const Expansion *outer, Init items) {
  Records *const records = outer->resolver.records;
  const InitNode *const choice = node_as(records, items, INIT_OPERATION + OP_IF);
  if (!choice)
    return node_as(records, items, INIT_LIST) ? items : resolve_look_ups(records, items, NULL);
  Resolver resolver;
  resolver_start(&resolver, records, outer->resolver.bindings, outer->resolver.count,
                 outer->resolver.free_vars);
  resolver_make_final(&resolver);
  int64_t condition;
  const Init test = resolve_look_ups(records, substitute(&resolver, choice->words[0]), NULL);
  if (!init_integer(records, test, &condition))
    return choice->words[0];
  return decide(outer, choice->words[condition ? 1 : 2]);
}

// Nested loops are expanded depth first, so they can extend one array of bindings.
static VarBinding *bindings_with_room(Expansion *outer, uint32_t *room) {
  const uint32_t count = outer->resolver.count;
  *room = outer->room ? outer->room : count + 1;
  if (outer->room)
    return (VarBinding *)outer->resolver.bindings;
  VarBinding *const bindings =
      ARENA_ARRAY(&outer->resolver.records->scratch, VarBinding, count + *room);
  for (uint32_t i = 0; i < count; i++)
    bindings[i] = outer->resolver.bindings[i];
  return bindings;
}

static void unroll(Expansion *outer, const Loop *loop, const InitNode *items, EntryList *into) {
  Records *const records = outer->resolver.records;
  const bool binds = loop->variable != NO_SYMBOL;
  uint32_t room;
  VarBinding *const bindings = bindings_with_room(outer, &room);
  const FreeVars free_vars =
      outer->resolver.free_vars | (binds ? free_vars_for_name(records, loop->variable) : 0);
  for (uint32_t i = 0; i < items->size; i++) {
    Expansion iteration = {
        .outer = outer,
        .origin = {ORIGIN_FOREACH, loop->location, loop->variable, items->words[i], false},
        .is_final = outer->is_final,
        .room = room - binds};
    bindings[outer->resolver.count] = (VarBinding){loop->variable, items->words[i]};
    resolver_start(&iteration.resolver, records, bindings, outer->resolver.count + binds,
                   free_vars);
    expand_entries(&iteration, &loop->body, into);
  }
}

// Substitutes in a loop whose list is not known yet, and keeps it as a loop.
static void keep_loop(Expansion *outer, const Loop *loop, Init items, EntryList *into) {
  Records *const records = outer->resolver.records;
  Loop *const kept = ARENA_NEW(&records->scratch, Loop);
  *kept = (Loop){.variable = loop->variable, .items = items, .location = loop->location};
  entries_add(records, into, (BodyEntry){.loop = kept});
  Expansion inside = {.outer = outer, .origin = {.location = loop->location}};
  resolver_start(&inside.resolver, records, outer->resolver.bindings, outer->resolver.count,
                 outer->resolver.free_vars);
  expand_entries(&inside, &loop->body, &kept->body);
}

static void expand_nested_loop(Expansion *outer, const Loop *loop, EntryList *into) {
  Records *const records = outer->resolver.records;
  if (loop->items == BROKEN_INIT)
    fail_quietly(records);
  const Init substituted = substitute(&outer->resolver, loop->items);
  const Init items = outer->is_final ? decide(outer, substituted) : substituted;
  const InitNode *const list = node_as(records, items, INIT_LIST);
  if (!list && outer->is_final)
    fail_with_note(records, records->statement, "it is needed here", range_at(loop->location),
                   loop->variable ? "the list of this foreach has no value: %s"
                                  : "the condition of this if does not come to a number: %s",
                   init_text(records, items));
  evaluation_descend(records);
  if (!list)
    keep_loop(outer, loop, items, into);
  else if (list->size)
    unroll(outer, loop, list, into);
  evaluation_ascend(records);
}

void expand_multiclass(Records *records, const Multiclass *multiclass, const VarBinding *bindings,
                       Origin origin, bool is_final, EntryList *into) {
  const TemplateSignature *const signature = &multiclass->signature;
  Expansion expansion = {.origin = origin,
                         .is_final = is_final,
                         .parameters = {signature->parameters, signature->count}};
  resolver_start(&expansion.resolver, records, bindings, binding_count(signature),
                 1U << signature->role);
  const Symbol outer = records->multiclass;
  records->multiclass = signature->name;
  expand_entries(&expansion, &multiclass->body, into);
  records->multiclass = outer;
}

void expand_loop(Records *records, const Loop *loop, EntryList *into) {
  Expansion expansion = {.is_final = !into};
  resolver_start(&expansion.resolver, records, NULL, 0, 0);
  expand_control((Control){&expansion, &(BodyEntry){.loop = (Loop *)loop}, into});
}
