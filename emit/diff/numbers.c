// Finds the numbers of anonymous names within texts. They get there through NAME, an unnamed defm
// or a cast to a string. A number that the author chose is part of the meaning, and is left alone.
#include "emit/diff/snapshot.h"

static const char prefix[] = "anonymous_";
enum { PREFIX_LENGTH = sizeof prefix - 1 };

static NumberMention mention_at(const char *begin) {
  return (NumberMention){begin,
                         begin + PREFIX_LENGTH + strspn(begin + PREFIX_LENGTH, "0123456789")};
}

static size_t length_of(NumberMention mention) { return (size_t)(mention.end - mention.begin); }

// Notes what one line holds from `at` on, and returns the line's end.
static const char *scan_line(Snapshot *snapshot, const char *at) {
  for (bool is_quoted = false; *at && *at != '\n'; at++) {
    if (!is_quoted && at[0] == '/' && at[1] == '/')
      return at + strcspn(at, "\n");
    is_quoted ^= *at == '"';
    if (strncmp(at, prefix, PREFIX_LENGTH) != 0)
      continue;
    const NumberMention mention = mention_at(at);
    if (length_of(mention) > PREFIX_LENGTH)
      int_map_put(&snapshot->written_numbers, digest_bytes(at, length_of(mention)), true);
    else
      snapshot->builds_names |= *mention.end && strchr("\"# ", *mention.end);
  }
  return at;
}

void find_written_numbers(Snapshot *snapshot) {
  VEC_EACH (source, &snapshot->sources->opened)
    for (const char *at = (*source)->text; (at = strstr(at, prefix));) {
      while (at > (*source)->text && at[-1] != '\n')
        at--;
      at = scan_line(snapshot, at);
    }
}

const Record *mentioned_def(const Snapshot *snapshot, NumberMention mention) {
  const Symbol name = symbol_find(snapshot->symbols, mention.begin, length_of(mention));
  const Record *const def =
      name ? records_def(snapshot->records, symbol_text(snapshot->symbols, name)) : NULL;
  return def && record_is_anonymous(def) ? def : NULL;
}

static bool is_counted(const Snapshot *snapshot, NumberMention mention) {
  return length_of(mention) > PREFIX_LENGTH &&
         !int_map_get(&snapshot->written_numbers,
                      digest_bytes(mention.begin, length_of(mention))) &&
         (!snapshot->builds_names || mentioned_def(snapshot, mention));
}

NumberMention next_mention(const Snapshot *snapshot, const char *text) {
  for (; (text = strstr(text, prefix)); text += PREFIX_LENGTH)
    if (is_counted(snapshot, mention_at(text)))
      return mention_at(text);
  return (NumberMention){0};
}
