#include "cli/lsp/features/describe.h"

Markup markup_begin(const LspQuery *query, const char *capability) {
  return (Markup){&query->analysis->session->sources,
                  query_client_has(query, capability, "markdown")};
}

// A fence must be longer than any run of backquotes inside it.
static size_t fence_length(const Buffer *part) {
  size_t longest = 2;
  for (size_t i = 0, run = 0; i < part->length; i++) {
    run = part->data[i] == '`' ? run + 1 : 0;
    longest = run > longest ? run : longest;
  }
  return longest + 1;
}

// Without a language, the part is a paragraph.
static void add_part(Markup *markup, const char *language) {
  Buffer *const part = &markup->part, *const text = &markup->text;
  while (part->length && part->data[part->length - 1] == '\n')
    part->length--;
  if (!part->length)
    return;
  const size_t fence = markup->is_markdown && language ? fence_length(part) : 0;
  buffer_text(text, text->length ? "\n\n" : "");
  buffer_repeat(text, '`', fence);
  if (fence)
    buffer_format(text, "%s\n", language);
  buffer_write(text, part->data, part->length);
  buffer_text(text, fence ? "\n" : "");
  buffer_repeat(text, '`', fence);
  part->length = 0;
}

void markup_code(Markup *markup) { add_part(markup, "tablegen"); }

static size_t folder_length_at(const Sources *sources, const char *text) {
  VEC_EACH (source, &sources->opened)
    if (strncmp(text, (*source)->path, strlen((*source)->path)) == 0)
      return os_folder_length((*source)->path);
  return 0;
}

void markup_report(Markup *markup) {
  Buffer *const part = &markup->part;
  buffer_string(part);
  size_t kept = 0;
  for (size_t at = 0; at < part->length;) {
    if (part->data[at] != ' ' && (!kept || strchr(" (\n", part->data[kept - 1])))
      at += folder_length_at(markup->sources, part->data + at);
    part->data[kept++] = part->data[at++];
  }
  part->length = kept;
  add_part(markup, "text");
}

void markup_sentence(Markup *markup) { add_part(markup, NULL); }

// A comment is no Markdown, so one that would be misread as that keeps its layout.
void markup_comment(Markup *markup) {
  const char *const text = buffer_string(&markup->part);
  const bool is_prose = !strpbrk(text, "<>*_\\[#|$&~=") && !strstr(text, "  ") &&
                        !strstr(text, "```") && !strstr(text, "\n-");
  add_part(markup, is_prose ? NULL : "text");
}

json_t *markup_finish(Markup *markup) {
  json_t *const content =
      markup->text.length
          ? json_pack("{ssso}", "kind", markup->is_markdown ? "markdown" : "plaintext", "value",
                      json_textn(markup->text.data, markup->text.length))
          : NULL;
  buffer_free(&markup->text);
  buffer_free(&markup->part);
  return content;
}
