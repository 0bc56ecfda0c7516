// --diff: what changed in meaning between two loads of a description.
//
//   snapshot.c   digests of records and values that hold no place and no anonymous number
//   partners.c   which record of the older tree is which of the newer
//   records.c    changes to records; patterns.c and order.c, to final patterns and their order
//   summaries.c  each change in a few words
//   groups.c     the changes that seem to come from one edit
//   text.c       the report for a person; json.c, for a script
//   findings.c   the findings of --check that are new
#ifndef DAGFOLD_EMIT_DIFF_DIFF_H
#define DAGFOLD_EMIT_DIFF_DIFF_H

#include "patterns/check/check.h"

// One tree. Snapshots of two sessions may be taken at the same time.
typedef struct Snapshot Snapshot;

// The records must have loaded without errors. The patterns may be null.
Snapshot *snapshot_take(const Records *records, const PatternSet *patterns);
void snapshot_destroy(Snapshot *snapshot);

typedef struct DiffOptions {
  Words classes, globs, fields; // as for the listings of records; an empty list keeps all
  bool compares_patterns;       // a snapshot without patterns then counts as having none
  bool is_json;
} DiffOptions;

// Returns whether anything changed.
bool write_diff(Snapshot *older, Snapshot *newer, const DiffOptions *options, Buffer *out);

// Removes the findings that the older tree has too.
void drop_known_findings(Snapshot *older, const Findings *known, Snapshot *newer,
                         Findings *findings);

#endif
