// The older tree of --diff: the same command line, as if run in another folder. It has a session of
// its own, so it loads beside the newer one.
#ifndef DAGFOLD_CLI_OLDER_TREE_H
#define DAGFOLD_CLI_OLDER_TREE_H

#include "cli/job.h"
#include "emit/diff/diff.h"

typedef enum OlderState {
  OLDER_LOADED,
  OLDER_MISSING,      // it lacks the input, and so has no records
  OLDER_BAD_RECORDS,  // it has errors, and no snapshot
  OLDER_BAD_PATTERNS, // it has errors, and a snapshot without patterns
} OlderState;

typedef struct OlderTree {
  Job job;
  const char *folder;
  OlderState state;
  Snapshot *snapshot;
  Findings findings; // with --check

  bool is_newer; // the folder is the working folder itself
  // A path through the newer root is moved to the older one.
  OsFile newer_root;
  const char *older_root;
  bool has_own_file; // whether any source was not shared with the newer tree
  Arena paths;
  DiagnosticList messages;
  OsThread *thread;
  bool is_finished;
} OlderTree;

// Starts loading it, if a thread is to spare. Returns null after reporting an error.
OlderTree *older_tree_start(const Job *newer, const char *folder);
// Waits for it.
void older_tree_finish(OlderTree *tree);
// Adds its first errors as notes to the session's last message.
void older_tree_note_errors(OlderTree *tree, Session *session);
void older_tree_destroy(OlderTree *tree);

#endif
