// The file is a stream of YAML documents, each a mapping with two scalars:
//
//   --- !FileInfo:
//     filepath: "/llvm/lib/Target/X86/X86.td"
//     includes: "/llvm/lib/Target/X86;/llvm/include"
#include "cli/lsp/project/compile_commands.h"

#include "cli/lsp/project/paths.h"

typedef struct CommandReader {
  Arena *arena;
  const char *folder; // that relative paths start from
  Commands *commands;
  const char *at;
  const char *filepath, *includes; // of the entry at hand
  const char *fault;               // the first place that makes no sense
} CommandReader;

static void note_fault(CommandReader *reader) {
  reader->fault = reader->fault ? reader->fault : reader->at;
}

static bool skip_text(CommandReader *reader, const char *text) {
  const bool is_there = strncmp(reader->at, text, strlen(text)) == 0;
  reader->at += is_there ? strlen(text) : 0;
  return is_there;
}

// A backslash that begins no escape is kept, as in a Windows path.
static void read_quoted(CommandReader *reader, Buffer *out) {
  const char quote = *reader->at++;
  for (const char *at = reader->at; *at && *at != '\n'; at++) {
    const bool is_escape = quote == '"' ? *at == '\\' && at[1] && strchr("\\\"/ ", at[1])
                                        : *at == quote && at[1] == quote;
    if (*at == quote && !is_escape) {
      reader->at = at + 1;
      return;
    }
    buffer_char(out, *(at += is_escape));
  }
  note_fault(reader);
}

static void read_plain(CommandReader *reader, bool is_in_braces, Buffer *out) {
  const char *const start = reader->at;
  const char *end = start;
  while (!strchr(is_in_braces ? ",}\n" : "\n", *end) && strncmp(end, " #", 2) != 0)
    end++;
  reader->at = end;
  while (end != start && end[-1] == ' ')
    end--;
  buffer_write(out, start, (size_t)(end - start));
}

static const char *read_scalar(CommandReader *reader, bool is_in_braces) {
  Buffer text = {0};
  reader->at += strspn(reader->at, " \t");
  if (*reader->at == '"' || *reader->at == '\'')
    read_quoted(reader, &text);
  else
    read_plain(reader, is_in_braces, &text);
  const char *const scalar = arena_text(reader->arena, text.data, text.length);
  buffer_free(&text);
  return scalar;
}

static void end_entry(CommandReader *reader) {
  Words folders = {0};
  for (const char *at = reader->includes; at && *(at += strspn(at, ";")); at += strcspn(at, ";"))
    words_add(&folders, path_join(reader->arena, reader->folder,
                                  arena_text(reader->arena, at, strcspn(at, ";"))));
  if (reader->filepath)
    VEC_PUSH(reader->commands,
             (Command){path_join(reader->arena, reader->folder, reader->filepath),
                       {ARENA_COPY(reader->arena, folders.items, folders.count), folders.count}});
  else if (reader->includes)
    note_fault(reader);
  reader->filepath = reader->includes = NULL;
  VEC_FREE(&folders);
}

static void read_entries(CommandReader *reader) {
  bool is_in_braces = false;
  while (*(reader->at += strspn(reader->at, " \t\n,"))) {
    if (skip_text(reader, "---") || skip_text(reader, "...")) {
      end_entry(reader);
    } else if (*reader->at == '{' || *reader->at == '}') {
      is_in_braces = *reader->at++ == '{';
    } else if (*reader->at == '!') {
      reader->at += strcspn(reader->at, " \n");
    } else if (skip_text(reader, "filepath:")) {
      reader->filepath = read_scalar(reader, is_in_braces);
    } else if (skip_text(reader, "includes:")) {
      reader->includes = read_scalar(reader, is_in_braces);
    } else {
      if (*reader->at != '#' && *reader->at != '%')
        note_fault(reader);
      reader->at += strcspn(reader->at, "\n");
    }
  }
  end_entry(reader);
}

const char *read_compile_commands(const char *path, Arena *arena, Commands *commands) {
  Buffer text;
  const char *problem = NULL;
  if (!read_whole_file(path, &text))
    problem = arena_format(arena, "cannot read %s", path);
  normalise_text(&text);
  CommandReader reader = {arena, path_parent(arena, path), commands, buffer_string(&text)};
  read_entries(&reader);
  unsigned line = 1;
  for (const char *at = text.data; reader.fault && at != reader.fault; at++)
    line += *at == '\n';
  if (reader.fault)
    problem =
        arena_format(arena, "%s:%u: expected an entry with filepath and includes", path, line);
  buffer_free(&text);
  return problem;
}
