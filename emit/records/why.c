// Each line is a place and what happened there.
#include "emit/records/why.h"

#include "emit/records/readable.h"
#include "support/source/diagnostics.h"
#include "support/text/utf8.h"

// What the short form shows: characters of a text or of arguments, and lines of reads.
enum { SHORT_TEXT = 72, SHORT_ARGUMENT = 32, SHORT_ARGUMENTS = 60, SHORT_READS = 16 };
enum { SHORT_DEPTH = 6 };

typedef struct Line {
  const char *place; // null for a heading
  const char *text;
} Line;

typedef struct Writer {
  const Records *records;
  Session *session;
  const Record *def;
  bool is_full;
  Arena arena;
  VEC(Line) lines;
  Buffer text;     // of the line at hand
  IntMap followed; // the reads whose own reads are shown, by place and value
} Writer;

static const char *name_of(const Writer *writer, Symbol name) {
  return symbol_text(&writer->session->symbols, name);
}

static const char *take_text(Writer *writer, Buffer *text) {
  const char *const copy = arena_text(&writer->arena, buffer_string(text), text->length);
  buffer_free(text);
  return copy;
}

static const char *place_of(Writer *writer, Location at) {
  Buffer place = {0};
  if (at)
    location_print(&writer->session->sources, at, writer->is_full ? WHOLE_PATH : FILE_NAME_ONLY,
                   &place);
  return take_text(writer, &place);
}

static void end_line(Writer *writer, Location at) {
  VEC_PUSH(&writer->lines, (Line){place_of(writer, at), take_text(writer, &writer->text)});
}

static void end_heading(Writer *writer) {
  VEC_PUSH(&writer->lines, (Line){NULL, take_text(writer, &writer->text)});
}

static bool is_break(char letter) { return letter == '\n' || letter == '\t'; }

// On one line, and in the short form no longer than the limit. In a value, white space counts.
static const char *fitted(Writer *writer, const char *text, size_t length, size_t limit,
                          bool is_value) {
  Buffer line = {0};
  size_t i = 0;
  for (; i < length && (writer->is_full || line.length < limit || utf8_is_continuation(text[i]));
       i++) {
    if (!is_break(text[i])) {
      buffer_char(&line, text[i]);
      continue;
    }
    buffer_text(&line, !is_value ? " " : text[i] == '\n' ? "\\n" : "\\t");
    while (!is_value && i + 1 < length && (text[i + 1] == ' ' || is_break(text[i + 1])))
      i++;
  }
  buffer_text(&line, i < length ? "..." : "");
  return take_text(writer, &line);
}

static const char *source_text(Writer *writer, Range range) {
  const Source *const source =
      range.begin ? sources_at(&writer->session->sources, range.begin) : NULL;
  if (!source || range.end < range.begin || range.end > source->start + source->length)
    return "";
  return fitted(writer, source->text + (range.begin - source->start), range.end - range.begin,
                SHORT_TEXT, false);
}

// Bits that are all known, as a binary literal; all unset, as one `?`; all of one field, as that.
static bool write_short_bits(const Writer *writer, InitList bits, Buffer *out) {
  uint32_t known = 0, unset = 0, in_order = 0;
  BitReference first = {0}, part;
  init_bit_of(writer->records, bits.items[0], &first);
  for (uint32_t i = 0; i < bits.count; i++) {
    known += init_kind(writer->records, bits.items[i]) == INIT_BIT;
    unset += init_kind(writer->records, bits.items[i]) == INIT_UNSET;
    in_order += init_bit_of(writer->records, bits.items[i], &part) && part.whole == first.whole &&
                part.position == first.position + i;
  }
  if (in_order == bits.count && bits.count > 1) {
    buffer_format(out, "%s{%u-%u}", init_text(writer->records, first.whole),
                  first.position + bits.count - 1, first.position);
  } else if (unset == bits.count) {
    buffer_char(out, '?');
  } else if (known == bits.count) {
    buffer_text(out, bits.count > 1 ? "0b" : "");
    for (uint32_t i = bits.count; i-- > 0;)
      init_print(writer->records, bits.items[i], out);
  }
  return out->length;
}

static const char *value_text(Writer *writer, Init value, size_t limit) {
  Buffer text = {0};
  const InitList bits = init_items(writer->records, value);
  InitPrinter printer = init_printer_start(writer->records, &text);
  if (writer->is_full)
    init_printer_write(&printer, value);
  else if (init_kind(writer->records, value) != INIT_BITS || !bits.count ||
           !write_short_bits(writer, bits, &text))
    write_readable_value(writer->records, value, limit, &text);
  const char *const result = fitted(writer, buffer_string(&text), text.length, limit, true);
  buffer_free(&text);
  return result;
}

// The statements that made the def

static void write_reference(Writer *writer, const HistoryLink *link) {
  Buffer *const text = &writer->text;
  buffer_text(text, name_of(writer, link->name));
  const size_t start = text->length;
  VEC_EACH (argument, &link->arguments) {
    if (!argument->is_given && !writer->is_full)
      continue;
    buffer_text(text, text->length == start ? "<" : ", ");
    if (!writer->is_full && text->length > start + SHORT_ARGUMENTS) {
      buffer_text(text, "...");
      break;
    }
    buffer_format(text, "%s = %s", name_of(writer, argument->name),
                  value_text(writer, argument->value, SHORT_ARGUMENT));
  }
  buffer_text(text, text->length == start ? "" : ">");
}

static void write_link(Writer *writer, const HistoryLink *link) {
  Buffer *const text = &writer->text;
  const Symbol made = init_string(link->value);
  int64_t condition = 0;
  switch (link->kind) {
  case LINK_FOREACH:
    buffer_format(text, "foreach %s = %s", name_of(writer, link->name),
                  value_text(writer, link->value, SHORT_TEXT));
    return;
  case LINK_IF:
    init_integer(writer->records, link->value, &condition);
    buffer_format(text, "if %s: %s", source_text(writer, link->text), condition ? "then" : "else");
    return;
  case LINK_DEF:
    buffer_format(text, "def %s", record_name(writer->records, writer->def));
    return;
  case LINK_DEFM:
    buffer_format(text, "defm %s : ",
                  made && *name_of(writer, made) ? name_of(writer, made)
                                                 : value_text(writer, link->value, SHORT_TEXT));
    break;
  default:
    buffer_text(text, link->kind == LINK_INSTANCE ? "the value " : "  : ");
  }
  write_reference(writer, link);
}

static void write_links(Writer *writer, bool with_parents) {
  const HistoryLinks links = record_history(writer->records, writer->def, &writer->arena);
  buffer_format(&writer->text, "%s is made by", record_name(writer->records, writer->def));
  end_heading(writer);
  VEC_EACH (link, &links) {
    if (link->kind == LINK_CLASS && !with_parents)
      continue;
    write_link(writer, link);
    end_line(writer, link->at);
  }
}

// What was read

// In the short form, a value that is only handed down shows where it was written.
static const HistoryRead *origin_of(const Writer *writer, const HistoryRead *read) {
  while (!writer->is_full && read->is_passed_on && read->reads.items->kind <= READ_DEFAULT)
    read = read->reads.items;
  return read;
}

static uint32_t count_reads(const Writer *writer, HistoryReads reads, uint32_t depth) {
  uint32_t count = 0;
  for (uint32_t i = 0; depth && i < reads.count; i++)
    count += 1 + count_reads(writer, origin_of(writer, &reads.items[i])->reads, depth - 1);
  return count;
}

// An instance goes by its class, which says more than its number.
static void write_owner(Writer *writer, const Record *owner) {
  const uint32_t ancestors = record_ancestor_count(owner);
  if (!writer->is_full && record_is_anonymous(owner) && ancestors)
    buffer_format(
        &writer->text, "%s<...>.",
        record_name(writer->records, record_ancestor(writer->records, owner, ancestors - 1)));
  else
    buffer_format(&writer->text, "%s.", record_name(writer->records, owner));
}

// `name` is what the line calls the value.
static void write_role(Writer *writer, const HistoryRead *read, Symbol name) {
  Buffer *const text = &writer->text;
  if (read->kind == READ_ARGUMENT || read->kind == READ_DEFAULT)
    buffer_format(text, "  (%s%s%s of %s)", read->kind == READ_DEFAULT ? "default" : "argument",
                  read->name == name ? "" : " ",
                  read->name == name ? "" : name_of(writer, read->name),
                  name_of(writer, read->owner));
  else if (read->kind == READ_ITERATOR)
    buffer_format(text, "  (foreach over %s)", source_text(writer, read->text));
  else if (read->more_places)
    buffer_format(text, "  (and %u more place%s)", read->more_places,
                  read->more_places == 1 ? "" : "s");
}

// "text -> value", or only the value if the text says no more.
static void write_result(Writer *writer, Range range, Init value) {
  const char *const written = source_text(writer, range);
  const char *const result = value_text(writer, value, SHORT_TEXT);
  if (*written && strcmp(written, result) != 0)
    buffer_format(&writer->text, "%s -> ", written);
  buffer_text(&writer->text, result);
}

// Returns whether any was left out.
static bool write_reads(Writer *writer, HistoryReads reads, uint32_t level, uint32_t depth) {
  if (level == depth)
    return reads.count > 0;
  bool is_cut = false;
  VEC_EACH (read, &reads) {
    const HistoryRead *const origin = origin_of(writer, read);
    buffer_repeat(&writer->text, ' ', 2 * ((size_t)level + 1));
    if (read->record && read->record != writer->def)
      write_owner(writer, read->record);
    buffer_format(&writer->text, "%s = ", name_of(writer, read->name));
    write_result(writer, origin->kind == READ_ITERATOR ? (Range){0} : origin->text, read->value);
    write_role(writer, origin, read->name);
    const uint64_t key = key_pair(origin->at, origin->value);
    const bool is_above = origin->is_repeat && int_map_get(&writer->followed, key);
    buffer_text(&writer->text, is_above ? "  (as above)" : "");
    end_line(writer, origin->at);
    if (origin->reads.count && level + 1 < depth)
      int_map_put(&writer->followed, key, true);
    if (origin != read)
      int_map_put(&writer->followed, key_pair(read->at, read->value), true);
    is_cut |= origin->is_repeat && !is_above;
    is_cut |= write_reads(writer, origin->reads, level + 1, depth) || origin->is_cut;
  }
  return is_cut;
}

// As deep as fits.
static uint32_t depth_to_show(const Writer *writer, HistorySteps steps) {
  if (writer->is_full)
    return UINT32_MAX;
  uint32_t depth = 2 * SHORT_DEPTH;
  for (; depth > 1; depth--) {
    uint32_t count = 0;
    VEC_EACH (step, &steps)
      count += count_reads(writer, step->reads, depth);
    if (count <= SHORT_READS)
      break;
  }
  return depth;
}

// The places that set a field

// As in {7-4, 0}.
static void write_positions(Writer *writer, InitList positions) {
  int64_t first = 0, last = 0, next = 0;
  for (uint32_t i = positions.count; i-- > 0;) {
    init_integer(writer->records, positions.items[i], &first);
    buffer_text(&writer->text, i + 1 == positions.count ? "{" : ", ");
    for (last = first; i && init_integer(writer->records, positions.items[i - 1], &next) &&
                       next == last + (last > first || (last == first && next > last) ? 1 : -1);
         i--)
      last = next;
    buffer_int(&writer->text, first);
    if (last != first)
      buffer_format(&writer->text, "-%d", (int)last);
  }
  buffer_text(&writer->text, positions.count ? "}" : "");
}

static void write_holder(Writer *writer, const HistoryStep *step) {
  buffer_text(&writer->text, step->kind == STEP_DECLARATION ? "declared in "
                             : step->kind == STEP_BODY_LET  ? "let in "
                                                            : "let around ");
  if (!step->classes.count) {
    buffer_text(&writer->text, step->kind == STEP_OUTER_LET ? "it" : "the def");
    return;
  }
  buffer_text(&writer->text, name_of(writer, VEC_LAST(&step->classes).name));
  for (uint32_t i = step->classes.count - 1; i-- > 0;)
    if (writer->is_full || i == 0)
      buffer_format(&writer->text, ", through %s", name_of(writer, step->classes.items[i].name));
}

static void write_step(Writer *writer, const HistoryStep *step, Symbol field, uint32_t standing) {
  static const char *const modes[] = {"", "append ", "prepend "};
  const char *const fate = step->fate == STEP_OVERRIDDEN          ? "overridden"
                           : step->fate == STEP_PARTLY_OVERRIDDEN ? "in part"
                           : standing == 1                        ? "wins"
                                                                  : "counts";
  buffer_format(&writer->text, "%s%s", modes[step->mode], name_of(writer, field));
  write_positions(writer, step->bits);
  buffer_text(&writer->text, " = ");
  write_result(writer, step->value_text, step->value);
  buffer_text(&writer->text, "  (");
  write_holder(writer, step);
  buffer_format(&writer->text, ")  [%s]", fate);
  end_line(writer, step->at);
}

static uint32_t count_standing(HistorySteps steps) {
  uint32_t count = 0;
  VEC_EACH (step, &steps)
    count += step->fate != STEP_OVERRIDDEN;
  return count;
}

static void write_field(Writer *writer, Symbol field) {
  const HistoryDetail detail = {writer->is_full ? UINT32_MAX : SHORT_DEPTH, writer->is_full};
  const HistorySteps steps =
      field_history(writer->records, writer->def, field, detail, &writer->arena);
  const uint32_t depth = depth_to_show(writer, steps), standing = count_standing(steps);
  buffer_format(&writer->text, "%s is set by", name_of(writer, field));
  end_heading(writer);
  bool is_cut = false;
  VEC_EACH (step, &steps) {
    write_step(writer, step, field, standing);
    is_cut |= write_reads(writer, step->reads, 0, depth);
  }
  if (is_cut && !writer->is_full) {
    buffer_text(&writer->text, "  (--full follows these further)");
    end_line(writer, NO_LOCATION);
  }
  buffer_format(&writer->text, "%s.%s = ", record_name(writer->records, writer->def),
                name_of(writer, field));
  record_print_value(writer->records, writer->def, record_field(writer->def, field), &writer->text);
  end_heading(writer);
}

// A whole def

// Returns false, and writes nothing, for a field that has only the constant of its declaration.
static bool write_summary(Writer *writer, Symbol field) {
  const HistorySteps steps =
      field_history(writer->records, writer->def, field, (HistoryDetail){1}, &writer->arena);
  if (!steps.count)
    return false;
  const HistoryStep *const last = &VEC_LAST(&steps);
  if (steps.count == 1 && last->classes.count && !last->reads.count)
    return false;
  const uint32_t standing = count_standing(steps);
  uint32_t overridden = 0;
  VEC_EACH (step, &steps)
    overridden += step->fate == STEP_OVERRIDDEN && step->kind != STEP_DECLARATION;
  buffer_format(&writer->text, "%s = %s  (", name_of(writer, field),
                value_text(writer, record_field(writer->def, field), SHORT_TEXT));
  write_holder(writer, last);
  if (standing > 1)
    buffer_format(&writer->text, "; from %u places", standing);
  if (overridden)
    buffer_format(&writer->text, "; %u let%s overridden", overridden, overridden == 1 ? "" : "s");
  buffer_char(&writer->text, ')');
  end_line(writer, last->at);
  return true;
}

static void write_fields(Writer *writer) {
  const uint32_t count = record_field_count(writer->def);
  uint32_t plain = 0;
  if (count && !writer->is_full) {
    buffer_text(&writer->text, "Its fields are last set by");
    end_heading(writer);
  }
  for (uint32_t slot = 0; slot < count; slot++)
    if (writer->is_full)
      write_field(writer, record_field_at(writer->def, slot).name);
    else
      plain += !write_summary(writer, record_field_at(writer->def, slot).name);
  if (plain) {
    buffer_format(&writer->text, "(%u field%s as declared)", plain, plain == 1 ? " is" : "s are");
    end_line(writer, NO_LOCATION);
  }
}

void write_why(const Records *records, const Record *def, Symbol field, bool is_full, Buffer *out) {
  assert(!field || record_field(def, field));
  Writer writer = {records, records_session(records), def, is_full};
  write_links(&writer, !field || is_full);
  if (field)
    write_field(&writer, field);
  else
    write_fields(&writer);
  size_t width = 0;
  VEC_EACH (line, &writer.lines)
    width = line->place && strlen(line->place) > width ? strlen(line->place) : width;
  VEC_EACH (line, &writer.lines) {
    if (line->place)
      buffer_format(out, "  %-*s  ", (int)width, line->place);
    buffer_text(out, line->text);
    buffer_char(out, '\n');
  }
  VEC_FREE(&writer.lines);
  int_map_free(&writer.followed);
  arena_free(&writer.arena);
}
