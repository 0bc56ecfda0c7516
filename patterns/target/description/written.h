// The dags in a statement's text, with their locations. Values carry no locations, so a message
// or a filter that needs one has the statement parsed again.
#ifndef DAGFOLD_PATTERNS_TARGET_DESCRIPTION_WRITTEN_H
#define DAGFOLD_PATTERNS_TARGET_DESCRIPTION_WRITTEN_H

#include "records/records.h"
#include "support/containers/int_map.h"

// A dag, or its operator or one of its arguments.
typedef struct Written {
  Location location;
  Symbol name; // after a `$`
  Symbol word; // if it is just an identifier
  bool is_unset;
  uint32_t part_count;         // 0 for all but a dag
  const struct Written *parts; // the operator, then the arguments
} Written;

typedef enum TextKind {
  TEXT_OF_DEF,
  TEXT_OF_DEFM, // from the use of one multiclass on
  TEXT_OF_CLASS,
  TEXT_OF_LOOP, // holds many definitions, so its start alone stands for it
  TEXT_OF_VALUE,
} TextKind;

static inline TextKind text_kind_of(const Origin *origin) {
  return origin->kind == ORIGIN_DEF    ? TEXT_OF_DEF
         : origin->kind == ORIGIN_DEFM ? TEXT_OF_DEFM
                                       : TEXT_OF_LOOP;
}

typedef struct Text {
  Location end; // of the statement; its start if it does not parse alone
  uint32_t dag_count;
  const Written *const *dags; // inner ones too, in the order of their opening
} Text;

// Those that have been read. Start with the session given and the rest zero.
typedef struct Texts {
  Session *session;
  VEC(Text) known;
  IntMap by_start;
  VEC(const Written *) found;
  Arena arena;
} Texts;

// The statement that has this location, or the value that fills the source which starts there.
Text text_at(Texts *texts, Location start, TextKind kind);
void texts_free(Texts *texts);

#endif
