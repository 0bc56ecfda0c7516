// Quotes a label.
#include "emit/patterns/dot_label.h"

#include "support/text/utf8.h"

void write_dot_label(Buffer *label, DotLines lines, Buffer *out) {
  const char *text = buffer_string(label);
  buffer_text(out, "label=\"");
  for (size_t left = label->length, length; left; left -= length, text += length) {
    bool is_valid;
    length = utf8_sequence(text, left, &is_valid);
    if (*text == '\n')
      buffer_format(out, "\\%c", lines);
    else if (*text == '&')
      buffer_text(out, "&amp;");
    else if (*text == '"' || *text == '\\')
      buffer_format(out, "\\%c", *text);
    else if (!is_valid || (unsigned char)*text < ' ')
      buffer_char(out, '?');
    else
      buffer_write(out, text, length);
  }
  buffer_char(out, '"');
  label->length = 0;
}
