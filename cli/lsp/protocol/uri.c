#include "cli/lsp/protocol/uri.h"

#include "cli/lsp/project/paths.h"
#include "support/text/buffer.h"
#include "support/text/spelling.h"

#include <ctype.h>
#include <stdlib.h>

static void decode(char *text) {
  char *out = text;
  for (const char *in = text; *in; in++) {
    const bool is_escape = *in == '%' && isxdigit((unsigned char)in[1]) &&
                           isxdigit((unsigned char)in[2]) && strncmp(in, "%00", 3) != 0;
    *out++ = (char)(is_escape ? strtol((char[]){in[1], in[2], 0}, NULL, 16) : *in);
    in += is_escape ? 2 : 0;
  }
  *out = '\0';
}

const char *path_of_uri(const char *uri, Arena *arena) {
  if (!same_but_for_case(uri, "file:/", strlen("file:/")))
    return arena_format(arena, "%s", uri);
  char *path = arena_format(arena, "%s", uri + strlen("file:"));
  decode(path);
  // Any other host stays, as in the name of a network share.
  if (strncmp(path, "///", 3) == 0)
    path += 2;
  else if (same_but_for_case(path, "//localhost/", strlen("//localhost/")))
    path += strlen("//localhost");
  return path_join(arena, "/", path + path_has_drive(path + 1));
}

const char *uri_of_path(const char *path, Arena *arena) {
  Buffer uri = {0};
  buffer_text(&uri, path_has_drive(path)     ? "file:///"
                    : strncmp(path, "//", 2) ? "file://"
                                             : "file:");
  for (const unsigned char *at = (const unsigned char *)path; *at; at++)
    buffer_format(&uri, isalnum(*at) || strchr("/-._~:", *at) ? "%c" : "%%%02X", *at);
  const char *const text = arena_text(arena, uri.data, uri.length);
  buffer_free(&uri);
  return text;
}
