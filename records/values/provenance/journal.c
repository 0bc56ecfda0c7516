#include "records/values/provenance/journal.h"

#include "records/values/init.h"

uint32_t journal_add_setter(Journal *journal, Setter setter) {
  VEC_PUSH(&journal->setters, setter);
  return journal->setters.count;
}

static void add_event(Records *records, Record *record, JournalEvent event) {
  Journal *const journal = records->journal;
  while (journal->events.count < records->instantiations.steps.count)
    VEC_PUSH(&journal->events, (JournalEvent){0});
  VEC_PUSH(&journal->events, event);
  VEC_PUSH(&records->instantiations.steps, (InstantiationFrame){record->stack});
  record->stack = records->instantiations.steps.count;
}

JournalEvent journal_event(const Journal *journal, InstantiationStack frame) {
  assert(frame);
  return frame <= journal->events.count ? journal->events.items[frame - 1] : (JournalEvent){0};
}

void journal_set(Records *records, Record *record, uint32_t setter) {
  if (setter)
    add_event(records, record, (JournalEvent){.setter = setter});
}

static Substitution lasting(Journal *journal, Substitution substitution) {
  substitution.bindings = ARENA_COPY(&journal->arena, substitution.bindings, substitution.count);
  return substitution;
}

void journal_inherit(Records *records, Record *record, const RecordClass *class,
                     const VarBinding *bindings, Location at) {
  Journal *const journal = records->journal;
  const Substitution parent = {bindings,
                               class->signature.count + (record->kind != RECORD_INSTANCE),
                               1U << class->signature.role,
                               record_parameters(&class->record),
                               &class->record,
                               class->record.stack,
                               at};
  VEC_PUSH(&journal->parents, lasting(journal, parent));
  add_event(records, record, (JournalEvent){.parent = journal->parents.count});
}

void journal_expand(Records *records, Substitution substitution) {
  VEC_PUSH(&records->journal->expansions, lasting(records->journal, substitution));
  assert(records->journal->expansions.count == records->instantiations.sites.count);
}

void journal_write(Journal *journal, Written written) { VEC_PUSH(&journal->written, written); }

Written journal_written(Journal *journal, Location owner, uint32_t part) {
  for (; journal->written_indexed < journal->written.count; journal->written_indexed++) {
    const Written *const written = &journal->written.items[journal->written_indexed];
    int_map_put(&journal->written_index, key_pair(written->owner, written->part),
                journal->written_indexed + 1);
  }
  const uint32_t found = int_map_get(&journal->written_index, key_pair(owner, part));
  return found ? journal->written.items[found - 1] : (Written){0};
}

void journal_mention(Journal *journal, JournalMention mention) {
  VEC_PUSH(&journal->mentions, mention);
}

// A condition goes before the text that it guards, and the wider of two first.
static int compare_mentions(const void *left, const void *right) {
  const JournalMention *const a = left;
  const JournalMention *const b = right;
  if (a->text.begin != b->text.begin)
    return a->text.begin < b->text.begin ? -1 : 1;
  if (a->text.end != b->text.end)
    return a->text.end > b->text.end ? -1 : 1;
  return (int)a->kind - (int)b->kind;
}

static uint32_t mentions_before(const Journal *journal, Location at) {
  uint32_t low = 0;
  for (uint32_t high = journal->mentions.count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (journal->mentions.items[middle].text.begin < at)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

JournalMentions journal_mentions(Journal *journal, Range text) {
  if (journal->mentions_sorted != journal->mentions.count)
    qsort(journal->mentions.items, journal->mentions.count, sizeof(JournalMention),
          compare_mentions);
  journal->mentions_sorted = journal->mentions.count;
  const uint32_t first = mentions_before(journal, text.begin);
  const uint32_t end = mentions_before(journal, text.end);
  return first < end ? (JournalMentions){journal->mentions.items + first, end - first}
                     : (JournalMentions){0};
}

void journal_destroy(Journal *journal) {
  if (!journal)
    return;
  VEC_FREE(&journal->setters);
  VEC_FREE(&journal->events);
  VEC_FREE(&journal->parents);
  VEC_FREE(&journal->expansions);
  VEC_FREE(&journal->written);
  VEC_FREE(&journal->mentions);
  VEC_FREE(&journal->frames);
  int_map_free(&journal->globals);
  int_map_free(&journal->written_index);
  int_map_free(&journal->field_frames);
  arena_free(&journal->arena);
  free(journal);
}
