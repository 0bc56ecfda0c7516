// Where the values that an expression reads came from.
#include "records/history/replay.h"

// However deep the caller asks, and however many reads are passed on.
enum { MAX_NESTING = 1000 };

typedef VEC(HistoryRead) Reads;

// A place in the walk.
typedef struct Scope {
  Replay replay;
  const Context *context;
  uint32_t depth, nesting;
  bool is_detached; // the text is an instance's argument, and what it was written in is not known
} Scope;

static void add_reads(ReadFinder *finder, Range text, Scope scope, Reads *reads);

static bool is_guard(const JournalMention *mention) { return mention->kind <= MENTION_IF_FALSE; }

static Init value_in(Scope scope, Init value) {
  return scope.is_detached ? value
                           : replay_value(&scope.replay, value, NO_INIT_TYPE, scope.context);
}

static bool is_one_name(Journal *journal, Range text) {
  const JournalMentions mentions = journal_mentions(journal, text);
  return mentions.count == 1 && mentions.items->text.begin == text.begin &&
         mentions.items->text.end == text.end;
}

// Whether the read is met for the first time. One place gives a def the same value the same way.
static bool is_new(ReadFinder *finder, const HistoryRead *read, Scope scope) {
  const uint32_t key[] = {read->at, read->name, read->value, scope.replay.def->id};
  const uint32_t count = finder->seen.count;
  const Symbol symbol = symbol_intern(&finder->seen_keys, (const char *)key, sizeof key);
  int_map_put(&finder->seen, symbol, true);
  return finder->seen.count != count;
}

// A setting's text, or any other, with where it is evaluated.
typedef struct Cause {
  Range text;
  const Context *context;
} Cause;

static void follow(ReadFinder *finder, HistoryRead *read, Scope scope, const Cause *causes,
                   uint32_t count) {
  Journal *const journal = scope.replay.journal;
  bool reads_any = false;
  for (uint32_t i = 0; i < count; i++)
    reads_any |= journal_mentions(journal, causes[i].text).count > 0;
  const bool is_passed_on =
      count == 1 && read->kind != READ_ITERATOR && is_one_name(journal, causes->text);
  scope.depth -= !is_passed_on;
  read->is_cut = reads_any && (!scope.depth || ++scope.nesting > MAX_NESTING);
  // A name that is passed on is followed again, so that each chain ends where its value was
  // written. Only fields can form a cycle.
  read->is_repeat = reads_any && !read->is_cut && (!is_passed_on || read->kind == READ_FIELD) &&
                    !is_new(finder, read, scope);
  if (!reads_any || read->is_cut || read->is_repeat)
    return;
  Reads reads = {0};
  for (uint32_t i = 0; i < count; i++) {
    scope.context = causes[i].context;
    add_reads(finder, causes[i].text, scope, &reads);
  }
  read->reads =
      (HistoryReads){ARENA_COPY(scope.replay.arena, reads.items, reads.count), reads.count};
  read->is_passed_on = is_passed_on && reads.count == 1;
  VEC_FREE(&reads);
}

// These return a read that is not located if there is nothing to tell. The scope becomes that of
// the expression which gave the value.

static HistoryRead read_parameter(Scope *scope, const Substitution *own, uint32_t position,
                                  Symbol owner, Location at) {
  if (position == own->parameters.count)
    return (HistoryRead){READ_NAME, .owner = owner, .at = at};
  const Written given = journal_written(scope->replay.journal, at, position + 1);
  if (!given.owner) {
    const Location declared = own->parameters.items[position].location;
    return (HistoryRead){READ_DEFAULT, .owner = owner, .at = declared,
                         .text = journal_written(scope->replay.journal, declared, 0).text};
  }
  scope->context = scope->context->next;
  scope->is_detached = own->count == own->parameters.count;
  return (HistoryRead){READ_ARGUMENT, .owner = owner, .at = given.text.begin, .text = given.text};
}

// A loop's list is in the context of what enclosed the loop when it was first met, whether it was
// unrolled then or kept for later.
static const Context *context_of_list(const Replay *replay, Location loop, const Context *context) {
  for (; context; context = context->next)
    for (SiteId site = context->site; site; site = site_at(replay->records, site)->outer) {
      const SiteId outer = site_at(replay->records, site)->outer;
      if (site_at(replay->records, site)->origin.location != loop)
        continue;
      if (!outer)
        return context->next;
      const Context outside = {&replay->journal->expansions.items[outer - 1], outer, context->next};
      return ARENA_COPY(replay->arena, &outside, 1);
    }
  return NULL;
}

// `start` is the context of the text that reads the binding.
static HistoryRead read_from_site(Scope *scope, uint32_t position, const Context *start) {
  const Records *const records = scope->replay.records;
  const Substitution *const expansions = scope->replay.journal->expansions.items;
  SiteId site = scope->context->site;
  for (SiteId outer;
       (outer = site_at(records, site)->outer) && expansions[outer - 1].count > position;)
    site = outer;
  const Origin *const origin = &site_at(records, site)->origin;
  if (origin->kind == ORIGIN_DEFM)
    return read_parameter(scope, &expansions[site - 1], position, origin->name, origin->location);
  scope->context = context_of_list(&scope->replay, origin->location, start);
  return (HistoryRead){READ_ITERATOR, .at = origin->location,
                       .text = journal_written(scope->replay.journal, origin->location, 0).text};
}

static HistoryRead read_bound(Scope *scope, Symbol variable) {
  const Context *const start = scope->context;
  for (; scope->context; scope->context = scope->context->next) {
    const Substitution *const own = scope->context->substitution;
    for (uint32_t i = own->count; i-- > 0;)
      if (own->bindings[i].name == variable)
        return scope->context->site
                   ? read_from_site(scope, i, start)
                   : read_parameter(scope, own, i, record_symbol(own->class), own->at);
  }
  return (HistoryRead){0};
}

static HistoryRead read_name(ReadFinder *finder, const JournalMention *mention, Scope scope) {
  const Init value = value_in(scope, mention->value);
  HistoryRead read = {0};
  if (mention->kind == MENTION_VARIABLE && !(scope.is_detached && is_unresolved(value)))
    read =
        (HistoryRead){READ_VARIABLE, .at = mention->defined_at,
                      .text = journal_written(scope.replay.journal, mention->defined_at, 0).text};
  else if (!scope.is_detached)
    read = read_bound(&scope, init_variable(scope.replay.records, mention->value));
  read.name = mention->name;
  read.value = value;
  follow(finder, &read, scope, &(Cause){read.text, scope.context}, 1);
  return read;
}

static HistoryRead read_field(ReadFinder *finder, const JournalMention *mention, Scope scope) {
  const Record *const owner =
      mention->kind == MENTION_FIELD
          ? init_record(scope.replay.records, value_in(scope, mention->value))
      : scope.is_detached ? NULL
                          : scope.replay.def;
  if (!owner)
    return (HistoryRead){0};
  HistoryRead read = {READ_FIELD, mention->name, .record = owner,
                      .value = record_field(owner, mention->name)};
  scope.replay.def = owner;
  scope.is_detached = false;
  const Settings settings = settings_of(&scope.replay, mention->name);
  Cause *const causes = ARENA_ARRAY(scope.replay.arena, Cause, settings.count);
  uint32_t count = 0;
  VEC_EACH (setting, &settings) {
    if (setting->fate == STEP_OVERRIDDEN)
      continue;
    read.at = setting->setter->at;
    read.text = setting->setter->value_text;
    read.more_places = count;
    causes[count++] = (Cause){read.text, setting->context};
  }
  follow(finder, &read, scope, causes, count);
  return read;
}

static bool is_listed(const Reads *reads, const HistoryRead *read) {
  VEC_EACH (other, reads)
    if (other->at == read->at && other->name == read->name && other->record == read->record &&
        other->value == read->value)
      return true;
  return false;
}

static bool is_shut_out(const JournalMention *guard, Scope scope) {
  int64_t condition;
  return init_integer(scope.replay.records, value_in(scope, guard->value), &condition) &&
         (condition != 0) != (guard->kind == MENTION_IF_TRUE);
}

static void add_reads(ReadFinder *finder, Range text, Scope scope, Reads *reads) {
  const JournalMentions mentions = journal_mentions(scope.replay.journal, text);
  Location skipped_to = NO_LOCATION;
  VEC_EACH (mention, &mentions) {
    if (mention->text.begin < skipped_to)
      continue;
    if (is_guard(mention)) {
      skipped_to = is_shut_out(mention, scope) ? mention->text.end : skipped_to;
      continue;
    }
    const HistoryRead read = mention->kind >= MENTION_OWN_FIELD ? read_field(finder, mention, scope)
                                                                : read_name(finder, mention, scope);
    if (read.at && !is_listed(reads, &read))
      VEC_PUSH(reads, read);
  }
}

HistoryReads reads_of(ReadFinder *finder, Range text, const Context *context, uint32_t depth) {
  Reads reads = {0};
  if (depth)
    add_reads(finder, text, (Scope){finder->replay, context, depth}, &reads);
  const HistoryReads result = {ARENA_COPY(finder->replay.arena, reads.items, reads.count),
                               reads.count};
  VEC_FREE(&reads);
  return result;
}
