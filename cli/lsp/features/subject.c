// Finds what a request points at.
#include "cli/lsp/features/answers.h"

static Mention probe_for_mention(Probe *probe, const Source *source) {
  Lexeme word = probe->cursor;
  const Range whole = {source->start + word.begin, source->start + word.end};
  if (word.kind == LEXEME_BANG)
    return (Mention){whole, NO_ENTITY, NO_ENTITY, MENTION_OPERATOR};
  word.begin += word.kind == LEXEME_LABEL;
  const Symbol name = word.kind <= LEXEME_LABEL
                          ? symbol_find(&probe->index->session->symbols, source->text + word.begin,
                                        word.end - word.begin)
                          : NO_SYMBOL;
  const EntityId entity = name ? probe_find(probe, name) : NO_ENTITY;
  return entity
             ? (Mention){{source->start + word.begin, whole.end}, entity, NO_ENTITY, MENTION_READ}
             : (Mention){0};
}

CursorSubject subject_begin(const LspQuery *query) {
  CursorSubject subject = {0};
  if (!query->source || !query->at)
    return subject;
  SymbolIndex *const index = index_of(query);
  const uint32_t offset = query->at - query->source->start;
  const Mention *const known =
      index_mention_at(index, query->at + (query->source->text[offset] == '$'));
  if (known && (known->entity || known->role == MENTION_OPERATOR)) {
    subject.mention = *known;
    return subject;
  }
  subject.probe = probe_begin(index, query->source, offset);
  subject.mention = probe_for_mention(&subject.probe, query->source);
  return subject;
}

void subject_end(CursorSubject *subject) {
  if (subject->probe.index)
    probe_end(&subject->probe);
}

const Source *included_at(const LspQuery *query, Location at) {
  const Sources *const sources = &query->analysis->session->sources;
  VEC_EACH (source, &sources->opened)
    if ((*source)->included_at &&
        range_holds(sources_token_at(sources, (*source)->included_at), at))
      return *source;
  return NULL;
}
