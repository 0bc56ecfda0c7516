#include "records/evaluate/entries.h"

#include "records/operators/operators.h"
#include "records/resolve/finish.h"
#include "records/resolve/inherit.h"
#include "records/values/errors/failure.h"
#include "records/values/errors/missing.h"

// One use of a multiclass, or one iteration of a loop. Its records share one pass, and so the work
// on the values that they have in common.
typedef struct Expansion {
  Pass pass;
  struct Expansion *outer;
  Origin origin;
  SiteId site; // made when a record first needs it
  bool is_final;
  uint32_t room; // for more bindings after the pass's own
} Expansion;

static void link_entry(Arena *arena, Entries *into, Entry entry) {
  Entry *const copy = ARENA_COPY(arena, &entry, 1);
  copy->next = NULL;
  *(into->last ? &into->last->next : &into->first) = copy;
  into->last = copy;
}

typedef struct Checking {
  Records *records;
  Entry entry;
} Checking;

// Outside a record, there is no later moment for a look-up to wait for.
static void check_now(void *context) {
  const Checking *const checking = context;
  Records *const records = checking->records;
  run_checks(records, resolve_look_ups(records, checking->entry.assertions, NULL),
             resolve_look_ups(records, checking->entry.dumps, NULL));
}

void entries_add(Records *records, Entries *into, Entry entry) {
  if (into)
    link_entry(&records->drafts, into, entry);
  else if (entry.record)
    finish_def(records, entry.record);
  else
    survives(records, check_now, &(Checking){records, entry});
}

void entries_settle(Records *records, Entries *into, const Entry *first) {
  for (const Entry *draft = first; draft; draft = draft->next) {
    Entry entry = *draft;
    if (draft->record)
      entry.record = draft_settle(records, draft->record, &records->prototypes);
    if (draft->loop) {
      entry.loop = ARENA_COPY(&records->prototypes, draft->loop, 1);
      entry.loop->body = (Entries){0};
      entries_settle(records, &entry.loop->body, draft->loop->body.first);
    }
    link_entry(&records->prototypes, into, entry);
  }
}

void lose_entries(Records *records, const Entries *entries, const Binding *bindings,
                  uint32_t count) {
  for (const Entry *entry = entries->first; entry; entry = entry->next) {
    records->work++;
    if (entry->loop)
      lose_entries(records, &entry->loop->body, bindings, count);
    else if (entry->record)
      lose_def(records, entry->record->name, bindings, count);
  }
}

static SiteId site_of(Expansion *expansion) {
  if (expansion && !expansion->site && expansion->origin.location)
    expansion->site = trails_add_site(&expansion->pass.records->trails, expansion->origin,
                                      site_of(expansion->outer));
  return expansion ? expansion->site : 0;
}

typedef struct Copying {
  Pass *pass;
  Record *draft;
} Copying;

static void substitute_copy(void *context) {
  const Copying *const copying = context;
  if (copying->draft->is_broken)
    copying->draft->name = substitute(copying->pass, copying->draft->name);
  else
    substitute_record(copying->pass, copying->draft);
}

static Record *expand_record(Expansion *expansion, const Record *prototype) {
  Records *const records = expansion->pass.records;
  Record *const draft = draft_copy(records, prototype);
  draft->trail = trails_extend(&records->trails, draft->trail, site_of(expansion));
  if (!survives(records, substitute_copy, &(Copying){&expansion->pass, draft})) {
    draft->is_broken = true;
    pass_forget(&expansion->pass);
  }
  expansion->pass.record = NULL;
  return draft;
}

static void expand_nested_loop(Expansion *outer, const Loop *loop, Entries *into);

// A loop or a check, to be expanded.
typedef struct Control {
  Expansion *expansion;
  const Entry *entry;
  Entries *into;
} Control;

static void run_control(void *context) {
  const Control *const control = context;
  const Entry *const entry = control->entry;
  Pass *const pass = &control->expansion->pass;
  if (entry->loop)
    expand_nested_loop(control->expansion, entry->loop, control->into);
  else
    entries_add(pass->records, control->into,
                (Entry){.assertions = substitute(pass, entry->assertions),
                        .dumps = substitute(pass, entry->dumps)});
}

// In a final expansion, an error ends only its own entry. Otherwise it spoils what is being built.
static void expand_control(Control control) {
  Pass *const pass = &control.expansion->pass;
  if (!control.expansion->is_final) {
    run_control(&control);
  } else if (!survives(pass->records, run_control, &control)) {
    pass_forget(pass);
    if (control.entry->loop)
      lose_entries(pass->records, &control.entry->loop->body, pass->bindings, pass->count);
  }
}

static void expand_entries(Expansion *expansion, const Entries *body, Entries *into) {
  Pass *const pass = &expansion->pass;
  Records *const records = pass->records;
  for (const Entry *entry = body->first; entry; entry = entry->next) {
    const uint32_t absences = records->absences;
    if (entry->record)
      entries_add(records, into, (Entry){.record = expand_record(expansion, entry->record)});
    else
      expand_control((Control){expansion, entry, into});
    if (records->is_abandoned)
      fail_quietly(records);
    // A name that was not found may be that of the def just added.
    if (!into && records->absences != absences)
      pass_forget(pass);
  }
}

// The list of a loop gets a final pass, so that !exists can say no. Of an !if, as in llvm-tblgen,
// only the condition does.
static Init decide(const Expansion *outer, Init items) {
  Records *const records = outer->pass.records;
  const Node *const choice = node_as(records, items, INIT_OPERATION + OP_IF);
  if (!choice)
    return node_as(records, items, INIT_LIST) ? items : resolve_look_ups(records, items, NULL);
  Pass pass;
  pass_start(&pass, records, outer->pass.bindings, outer->pass.count, outer->pass.mentions);
  pass_make_final(&pass);
  int64_t condition;
  const Init test = resolve_look_ups(records, substitute(&pass, choice->words[0]), NULL);
  if (!init_integer(records, test, &condition))
    return choice->words[0];
  return decide(outer, choice->words[condition ? 1 : 2]);
}

// Nested loops are expanded depth first, so they can extend one array of bindings.
static Binding *bindings_with_room(Expansion *outer, uint32_t *room) {
  const uint32_t count = outer->pass.count;
  *room = outer->room ? outer->room : count + 1;
  if (outer->room)
    return (Binding *)outer->pass.bindings;
  Binding *const bindings = ARENA_ARRAY(&outer->pass.records->drafts, Binding, count + *room);
  for (uint32_t i = 0; i < count; i++)
    bindings[i] = outer->pass.bindings[i];
  return bindings;
}

static void unroll(Expansion *outer, const Loop *loop, const Node *items, Entries *into) {
  Records *const records = outer->pass.records;
  const bool binds = loop->variable != NO_SYMBOL;
  uint32_t room;
  Binding *const bindings = bindings_with_room(outer, &room);
  const Mentions mentions =
      outer->pass.mentions | (binds ? mentions_of_name(records, loop->variable) : 0);
  for (uint32_t i = 0; i < items->size; i++) {
    Expansion iteration = {
        .outer = outer,
        .origin = {ORIGIN_FOREACH, loop->location, loop->variable, items->words[i], false},
        .is_final = outer->is_final,
        .room = room - binds};
    bindings[outer->pass.count] = (Binding){loop->variable, items->words[i]};
    pass_start(&iteration.pass, records, bindings, outer->pass.count + binds, mentions);
    expand_entries(&iteration, &loop->body, into);
  }
}

// Substitutes in a loop whose list is not known yet, and keeps it as a loop.
static void keep_loop(Expansion *outer, const Loop *loop, Init items, Entries *into) {
  Records *const records = outer->pass.records;
  Loop *const kept = ARENA_NEW(&records->drafts, Loop);
  *kept = (Loop){.variable = loop->variable, .items = items, .location = loop->location};
  entries_add(records, into, (Entry){.loop = kept});
  Expansion inside = {.outer = outer, .origin = {.location = loop->location}};
  pass_start(&inside.pass, records, outer->pass.bindings, outer->pass.count, outer->pass.mentions);
  expand_entries(&inside, &loop->body, &kept->body);
}

static void expand_nested_loop(Expansion *outer, const Loop *loop, Entries *into) {
  Records *const records = outer->pass.records;
  if (loop->items == BROKEN)
    fail_quietly(records);
  const Init substituted = substitute(&outer->pass, loop->items);
  const Init items = outer->is_final ? decide(outer, substituted) : substituted;
  const Node *const list = node_as(records, items, INIT_LIST);
  if (!list && outer->is_final)
    fail_with_note(records, records->statement, "it is needed here", loop->location,
                   loop->variable ? "the list of this foreach has no value: %s"
                                  : "the condition of this if does not come to a number: %s",
                   init_text(records, items));
  descend(records);
  if (!list)
    keep_loop(outer, loop, items, into);
  else if (list->size)
    unroll(outer, loop, list, into);
  ascend(records);
}

void expand_multiclass(Records *records, const Multiclass *multiclass, const Binding *bindings,
                       Origin origin, bool is_final, Entries *into) {
  const Signature *const signature = &multiclass->signature;
  Expansion expansion = {.origin = origin, .is_final = is_final};
  pass_start(&expansion.pass, records, bindings, binding_count(signature), 1U << signature->role);
  const Symbol outer = records->multiclass;
  records->multiclass = signature->name;
  expand_entries(&expansion, &multiclass->body, into);
  records->multiclass = outer;
}

void expand_loop(Records *records, const Loop *loop, Entries *into) {
  Expansion expansion = {.is_final = !into};
  pass_start(&expansion.pass, records, NULL, 0, 0);
  expand_control((Control){&expansion, &(Entry){.loop = (Loop *)loop}, into});
}
