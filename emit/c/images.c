// A compiler reads a string ten times as fast as the numbers that fill as many bytes. But a table's
// bytes depend on the machine. So a large table has its numbers, for any machine, and then its
// *image* on a 64-bit little-endian one, which the preprocessor picks where it can.
#include "emit/c/internal.h"

void c_open_table(CWriter *c, size_t entries, CTable table) {
  if (is_large_array(entries)) {
    c_comment(
        c, "This table is packed so that it compiles faster: as bare numbers, or as their bytes.");
    c_line(c, "#if !DAGFOLD_HAS_IMAGES");
    c->image = (CImage){table, table.layout};
    for (const char *member = table.layout; *member; member++)
      if ((unsigned)(*member - '0') > c->image.alignment)
        c->image.alignment = (unsigned)(*member - '0');
  }
  c_text(c, "static const %s %s[%.0zu]", table.type, table.name, table.count);
  open_array(c, entries);
}

static void align(Buffer *bytes, size_t alignment) {
  while (bytes->length & (alignment - 1))
    buffer_char(bytes, '\0');
}

void add_to_image(CImage *image, uint64_t number) {
  const unsigned width = (unsigned)(*image->member++ - '0');
  align(&image->bytes, width);
  char *const bytes = buffer_extend(&image->bytes, width);
  for (unsigned i = 0; i < width; i++)
    bytes[i] = (char)(number >> 8 * i);
  if (!*image->member) {
    align(&image->bytes, image->alignment);
    image->member = image->table.layout;
    image->count++;
  }
}

// A literal ends with a NUL, so a part ends after the last zero that leaves it short enough.
static size_t part_length(const Buffer *bytes, size_t at) {
  if (bytes->length - at <= C_STRING_LIMIT)
    return bytes->length - at + 1;
  size_t length = C_STRING_LIMIT + 1;
  while (length && bytes->data[at + length - 1])
    length--;
  return length ? length : C_STRING_LIMIT;
}

static void write_part(CWriter *c, const char *part, size_t length) {
  enum { LINE_BYTES = 32 };
  if (part[length - 1]) {
    write_characters(c, NULL, "", part, length);
    c_end_line(c);
    return;
  }
  length--;
  size_t at = 0;
  do {
    buffer_text(c->out, at ? "\n  " : "  ");
    escape_string(c->out, part + at, length - at < LINE_BYTES ? length - at : LINE_BYTES);
  } while ((at += LINE_BYTES) < length);
  buffer_text(c->out, ",\n");
}

// The bound of `entries` is an error if the layout is not the type's.
static void declare_image(CWriter *c, const CImage *image) {
  const Buffer *const bytes = &image->bytes;
  c_line(c, "static const union {");
  c_text(c, "  struct { char");
  for (size_t at = 0, length; at < bytes->length; at += length) {
    length = part_length(bytes, at);
    c_space(c);
    c_text(c, "at_%zu[%zu]%s", at, length, at + length < bytes->length ? "," : "; } parts;");
  }
  c_end_line(c);
  c_line(c, "  %s entries[sizeof(%s) == %zu ? %zu : -1];", image->table.type, image->table.type,
         bytes->length / image->count, image->count);
}

void write_image(CWriter *c) {
  CImage image = c->image;
  assert(image.member == image.table.layout && image.count);
  c->image = (CImage){0};
  const char *const bytes = buffer_string(&image.bytes);
  c_line(c, "#else");
  declare_image(c, &image);
  c_open_struct(c, "} %s_image", image.table.name);
  c_open_subarray(c, "parts");
  for (size_t at = 0, length; at < image.bytes.length; at += length) {
    length = part_length(&image.bytes, at);
    write_part(c, bytes + at, length);
  }
  c_close(c);
  c_close(c);
  c_line(c, "#define %s (%s_image.entries)", image.table.name, image.table.name);
  c_line(c, "#endif");
  c_blank_line(c);
  buffer_free(&image.bytes);
}
