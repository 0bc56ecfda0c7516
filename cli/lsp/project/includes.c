#include "cli/lsp/project/includes.h"

#include "cli/lsp/project/paths.h"

#include <ctype.h>

typedef struct IncludeList {
  OsFile file;
  Document *document; // if it was read from one
  Buffer text;        // the names, each with a NUL
  Words names;
} IncludeList;

// Comments nest.
static const char *past_comment(const char *at) {
  for (unsigned depth = 1; depth && *(at += strcspn(at, "/*")); at++) {
    const bool opens = at[0] == '/' && at[1] == '*';
    const bool closes = at[0] == '*' && at[1] == '/';
    depth = depth + opens - closes;
    at += opens || closes;
  }
  return at;
}

static bool follows_include(const char *text, const char *at) {
  const size_t length = strlen("include");
  while (at != text && isspace((unsigned char)at[-1]))
    at--;
  if ((size_t)(at - text) < length || strncmp(at - length, "include", length) != 0)
    return false;
  at -= length;
  return at == text || !(isalnum((unsigned char)at[-1]) || at[-1] == '_');
}

static const char *read_string(const char *text, const char *quote, Buffer *names) {
  const char *at = quote + 1;
  while (*(at += strcspn(at, "\"\\\n")) == '\\')
    at += at[1] ? 2 : 1;
  if (*at == '"' && at != quote + 1 && follows_include(text, quote)) {
    buffer_write(names, quote + 1, (size_t)(at - quote - 1));
    buffer_char(names, '\0');
  }
  return at + (*at == '"');
}

static void find_names(const char *text, IncludeList *list) {
  for (const char *at = text; at && *(at += strcspn(at, "\"/["));) {
    if (*at == '"')
      at = read_string(text, at, &list->text);
    else if (at[0] == '/' && at[1] == '/')
      at = strchr(at, '\n');
    else if (at[0] == '/' && at[1] == '*')
      at = past_comment(at + 2);
    else if (at[0] == '[' && at[1] == '{')
      at = strstr(at, "}]");
    else
      at++;
  }
  for (size_t at = 0; at < list->text.length; at += strlen(list->text.data + at) + 1)
    VEC_PUSH(&list->names, list->text.data + at);
}

static void clear(IncludeList *list) {
  document_release(list->document);
  buffer_free(&list->text);
  VEC_FREE(&list->names);
  *list = (IncludeList){0};
}

const Words *includes_of(IncludeCache *cache, const char *path) {
  const Symbol key = symbol_of(&cache->paths, path);
  if (key > cache->lists.count)
    VEC_PUSH(&cache->lists, memory_zeroed(1, sizeof(IncludeList)));
  IncludeList *const list = cache->lists.items[key - 1];
  Document *const document = documents_find(cache->documents, path, list->file);
  if (document == list->document && (document || file_is_unchanged(path, list->file)))
    return &list->names;
  clear(list);
  list->file = os_file_at(path);
  Buffer text = {0};
  if (document)
    list->document = document_retain(document);
  else
    read_whole_file(path, &text);
  find_names(document ? document->text.data : text.data, list);
  buffer_free(&text);
  return &list->names;
}

void include_cache_free(IncludeCache *cache) {
  VEC_EACH (list, &cache->lists) {
    clear(*list);
    free(*list);
  }
  VEC_FREE(&cache->lists);
  symbols_free(&cache->paths);
}
