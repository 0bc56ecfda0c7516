// --encode: runs the generated encoder, without hooks, on lines of assembly text.
#include "emit/mc/mnemonics.h"
#include "emit/mc/parse.h"
#include "emit/mc/tables.h"
#include "runtime/engine/mc/mc_encode.h"
#include "support/source/diagnostics.h"
#include "support/text/names.h"

// Of the reasons why instructions do not take a line, the last in this order is reported.
typedef enum Progress {
  NO_PROGRESS,
  TEXT_DIFFERS,
  OPERAND_IS_UNFIT,
  OPERAND_IS_ABSENT,
  HOOK_IS_MISSING,
  FEATURE_IS_OFF,
} Progress;

typedef struct Refusal {
  Progress progress;
  const char *at; // in the line
  const Encoding *encoding;
  TextMismatch mismatch;
  uint32_t operand;
  const char *name; // of the hook or the Predicate
} Refusal;

typedef struct Candidate {
  const Encoding *encoding; // null for none
  uint32_t size;
  bool is_printed_so;
  uint64_t words[DF_MC_WORDS];
} Candidate;

typedef struct LineEncoder {
  const McTables *tables;
  DfMcTables view;
  const bool *features;
  Mnemonics mnemonics;
  // The line at hand.
  Buffer line;
  Refusal refusal;
  Candidate best;
  const Encoding *rival; // or null
} LineEncoder;

static void refuse(LineEncoder *encoder, Refusal refusal) {
  const Refusal *const kept = &encoder->refusal;
  if (refusal.progress > kept->progress ||
      (refusal.progress == kept->progress && refusal.at > kept->at))
    encoder->refusal = refusal;
}

// Operands

static void give(ParsedOperands *operands, uint32_t position, int64_t value, bool is_raw) {
  operands->values[position] = value;
  operands->places[position] = NULL;
  operands->given |= UINT64_C(1) << position;
  operands->raw |= (uint64_t)is_raw << position;
}

static bool is_tie(const OperandField *field) {
  return field->kind == FIELD_OF_TIE || field->kind == FIELD_OF_EQUAL;
}

// Either of two tied operands may be the one in the text.
static void copy_ties(const EncodedForm *form, ParsedOperands *operands) {
  VEC_EACH (field, &form->fields) {
    if (!is_tie(field))
      continue;
    const uint32_t other = (uint32_t)field->bias;
    const bool has_own = operands->given >> field->first & 1;
    if (has_own && !(operands->given >> other & 1))
      give(operands, other, operands->values[field->first], operands->raw >> field->first & 1);
    else if (!has_own && operands->given >> other & 1)
      give(operands, field->first, operands->values[other], false);
  }
}

// Supplies an operand that the text leaves out. Returns false if the form has a choice for it.
static bool supply(const OperandField *field, ParsedOperands *operands) {
  const RegisterClass *const class = field->class->register_class;
  if (field->kind == FIELD_OF_CONSTANT)
    give(operands, field->first, field->bias, false);
  else if (!field->slices.count)
    give(operands, field->first, (int64_t)field->fixed, true);
  else if (class && class->members.count == 1)
    give(operands, field->first, register_number(class->members.items[0]), false);
  return operands->given >> field->first & 1;
}

// The decoder shows an operand raw if one of its parts is. If it shows a whole instruction raw, it
// may have 0 for a tied operand.
static void settle_raw_operands(const Encoding *encoding, const EncodedForm *form,
                                ParsedOperands *operands) {
  VEC_EACH (field, &form->fields) {
    const uint64_t bit = UINT64_C(1) << field->first;
    if (field->kind == FIELD_OF_TIE && encoding->decoder.name && operands->raw & bit &&
        !operands->values[field->first])
      operands->given &= ~bit;
    if (!is_tie(field) && operands->shared & bit && !field->decoder.name && !encoding->decoder.name)
      operands->raw &= ~bit;
  }
}

// Returns the field that the text does not settle, or null.
static const OperandField *complete_operands(const Encoding *encoding, const EncodedForm *form,
                                             ParsedOperands *operands) {
  settle_raw_operands(encoding, form, operands);
  copy_ties(form, operands);
  VEC_EACH (field, &form->fields)
    if (!is_tie(field) && !(operands->given >> field->first & 1) && !supply(field, operands))
      return field;
  copy_ties(form, operands);
  return NULL;
}

// One instruction

static const char *feature_that_is_off(const LineEncoder *encoder, const Encoding *encoding) {
  const Encodings *const encodings = encoder->tables->encodings;
  VEC_EACH (index, &encoding->predicates)
    if (!encoder->features[*index + 1])
      return record_name(encodings->target->records, encodings->predicates.items[*index]);
  return NULL;
}

// Whether --decode would show each of these operands raw.
static bool are_raw_when_decoded(const Encoding *encoding, const EncodedForm *form, uint64_t raw) {
  VEC_EACH (field, &form->fields)
    if ((field->decoder.name || field->kind == FIELD_OF_TIE) && field->count)
      raw &= ~(UINT64_MAX >> (64 - field->count) << field->first);
  return encoding->is_decoded && (!raw || encoding->decoder.name);
}

// The shortest wins, and then one that --decode would print so. A raw field means something else
// to each instruction, so there size is no guide, and two that fit equally are rivals.
static void offer(LineEncoder *encoder, Candidate candidate, bool has_raw) {
  const Candidate *const best = &encoder->best;
  const bool is_as_likely = best->encoding && best->is_printed_so == candidate.is_printed_so;
  if (has_raw && is_as_likely && best->encoding != candidate.encoding &&
      (best->size != candidate.size ||
       memcmp(best->words, candidate.words, sizeof best->words) != 0))
    encoder->rival = encoder->rival ? encoder->rival : candidate.encoding;
  if (!best->encoding || (!has_raw && candidate.size != best->size
                              ? candidate.size < best->size
                              : candidate.is_printed_so && !best->is_printed_so)) {
    encoder->best = candidate;
    encoder->rival = NULL;
  }
}

// Features are tested last, since one that is off only matters if all else fits.
static void try_form(LineEncoder *encoder, const Encoding *encoding, uint32_t form,
                     ParsedOperands operands, const char *text) {
  const uint64_t written_raw = operands.raw;
  const OperandField *const absent =
      complete_operands(encoding, &encoding->forms.items[form], &operands);
  if (absent) {
    refuse(encoder, (Refusal){OPERAND_IS_ABSENT, text, encoding, .operand = absent->first});
    return;
  }
  const DagfoldMc mc = {0};
  DfEncoder engine = {.tables = &encoder->view,
                      .mc = &mc,
                      .operands = operands.values,
                      .operand_count = encoding->instruction->signature->machine_operands.count,
                      .raw = operands.raw};
  const uint32_t first_form =
      df_coded(&encoder->view, instruction_number(encoding->instruction))->first_form;
  const char *const feature = feature_that_is_off(encoder, encoding);
  if (!df_encode_form(&engine, first_form + form)) {
    const uint32_t operand = engine.error.operand;
    const char *const place = operands.given >> operand & 1 ? operands.places[operand] : NULL;
    refuse(encoder,
           (Refusal){engine.error.hook ? HOOK_IS_MISSING : OPERAND_IS_UNFIT, place ? place : text,
                     encoding, .operand = operand, engine.error.hook});
  } else if (feature) {
    refuse(encoder, (Refusal){FEATURE_IS_OFF, text, encoding, .name = feature});
  } else {
    Candidate candidate = {
        encoding, encoding->forms.items[form].size,
        are_raw_when_decoded(encoding, &encoding->forms.items[form], written_raw & operands.raw)};
    memcpy(candidate.words, engine.words, sizeof candidate.words);
    offer(encoder, candidate, written_raw);
  }
}

static void try_instruction(LineEncoder *encoder, const Encoding *encoding, const char *text,
                            bool is_named) {
  ParsedOperands operands;
  TextMismatch mismatch;
  if (!parse_operands(encoder->tables->target, encoding, text, &operands, &mismatch)) {
    if (mismatch.at || is_named)
      refuse(encoder,
             (Refusal){TEXT_DIFFERS, mismatch.at ? mismatch.at : text, encoding, mismatch});
    return;
  }
  for (uint32_t i = 0; i < DAGFOLD_MC_OPERANDS; i++)
    operands.values[i] = operands.given >> i & 1 ? operands.values[i] : 0;
  for (uint32_t form = 0; form < encoding->forms.count; form++)
    try_form(encoder, encoding, form, operands, text);
}

// Errors

static const char *operand_name(const Target *target, const Encoding *encoding, uint32_t position) {
  VEC_EACH (operand, &encoding->instruction->signature->operands)
    if (position - operand->first < operand->count)
      return symbol_text(target->symbols, operand->name);
  return "";
}

static const char *operand_class(const Encoding *encoding, uint32_t position) {
  const Signature *const signature = encoding->instruction->signature;
  return position < signature->machine_operands.count
             ? signature->machine_operands.items[position].class->name
             : "nothing";
}

// Other assemblers have prefixes that the description does not.
static void write_wanted_operand(const Target *target, const Refusal *refusal, Buffer *out) {
  const TextPiece *const piece = refusal->mismatch.piece;
  buffer_format(out, "has a %s here, for $%s", piece->is_register ? "register" : "number",
                operand_name(target, refusal->encoding, piece->first));
  if (*refusal->at && strchr("%$#", *refusal->at))
    buffer_format(out, "; write it without the '%c'", *refusal->at);
}

static void write_mismatch(const Target *target, const Refusal *refusal, Buffer *out) {
  const TextMismatch *const mismatch = &refusal->mismatch;
  const TextPiece *const piece = mismatch->piece;
  if (!mismatch->at)
    buffer_text(out, "is written otherwise");
  else if (mismatch->letters)
    buffer_format(out, "has '%.*s' here", (int)strcspn(mismatch->letters + 1, " \t\n") + 1,
                  mismatch->letters);
  else if (!piece)
    buffer_text(out, "ends here");
  else if (piece->is_plain)
    write_wanted_operand(target, refusal, out);
  else
    buffer_format(out, "has a text here that needs the hook %s; write <%s%s> or <raw FIELD>",
                  piece->printer.name, piece->printer.name,
                  piece->count > 1 ? " NUMBER..."
                  : piece->count   ? " NUMBER"
                                   : "");
}

static void write_refusal(const Target *target, const Refusal *refusal, Buffer *out) {
  const Encoding *const encoding = refusal->encoding;
  if (refusal->progress == NO_PROGRESS) {
    buffer_text(out, "no instruction with an encoding is written like this");
    return;
  }
  const char *const operand = operand_name(target, encoding, refusal->operand);
  buffer_format(out, "%s ", encoding->instruction->name);
  if (refusal->progress == TEXT_DIFFERS)
    write_mismatch(target, refusal, out);
  else if (refusal->progress == OPERAND_IS_UNFIT)
    buffer_format(out, "cannot encode this as $%s, which takes %s", operand,
                  operand_class(encoding, refusal->operand));
  else if (refusal->progress == OPERAND_IS_ABSENT)
    buffer_format(out, "has bits for $%s, which its text does not show", operand);
  else if (refusal->progress == HOOK_IS_MISSING)
    buffer_format(out, "needs the hook %s", refusal->name);
  else
    buffer_format(out, "needs %s, which is off", refusal->name);
}

static void report_refusal(const LineEncoder *encoder, Location start) {
  const Target *const target = encoder->tables->target;
  Buffer message = {0};
  write_refusal(target, &encoder->refusal, &message);
  report_error(records_session(target->records),
               start + (uint32_t)(encoder->refusal.at - encoder->line.data), "%s",
               buffer_string(&message));
  buffer_free(&message);
}

// Lines

// The instruction whose name the line starts with, before a tab or the end; or null.
static const Encoding *named_encoding(const LineEncoder *encoder, char *text) {
  const Target *const target = encoder->tables->target;
  const size_t length = strcspn(text, "\t");
  const char after = text[length];
  text[length] = '\0';
  const Instruction *const named = target_instruction(target, records_def(target->records, text));
  text[length] = after;
  const Encoding *const encoding = named ? &encoder->tables->encodings->all[named->index] : NULL;
  return encoding && encoding->forms.count ? encoding : NULL;
}

// A name may also be a mnemonic.
static void encode_text(LineEncoder *encoder, char *text) {
  const Encodings *const encodings = encoder->tables->encodings;
  const Encoding *const named = named_encoding(encoder, text);
  encoder->best.encoding = encoder->rival = NULL;
  encoder->refusal = (Refusal){NO_PROGRESS, text};
  if (named)
    try_instruction(encoder, named, skip_blanks(text + strcspn(text, "\t")), true);
  if (encoder->best.encoding)
    return;
  const WordVec *const candidates = instructions_for_text(&encoder->mnemonics, text);
  VEC_EACH (index, candidates)
    try_instruction(encoder, &encodings->all[*index], text, false);
}

// Copies it, without its comment and the blanks at its end.
static char *take_line(LineEncoder *encoder, const char *start, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (!strncmp(start + i, "//", 2) && (!i || start[i - 1] == ' ' || start[i - 1] == '\t'))
      length = i;
  while (length && strchr(" \t\r", start[length - 1]))
    length--;
  encoder->line.length = 0;
  buffer_write(&encoder->line, start, length);
  return (char *)skip_blanks(buffer_string(&encoder->line));
}

static void write_bytes(const LineEncoder *encoder, Buffer *out) {
  uint8_t bytes[DAGFOLD_MC_BYTES];
  df_store_words(bytes, encoder->best.words, encoder->best.size);
  for (uint32_t i = 0; i < encoder->best.size; i++)
    buffer_format(out, "0x%02x%c", bytes[i], i + 1 < encoder->best.size ? ' ' : '\n');
}

void encode_lines(McTables *tables, const SubtargetChoice *choice, const Source *input,
                  Buffer *out) {
  bool *const features = mc_features(tables, choice);
  LineEncoder encoder = {tables, mc_view(tables), features, index_mnemonics(tables->encodings)};
  for (uint32_t at = 0, length; at < input->length; at += length + 1) {
    length = (uint32_t)strcspn(input->text + at, "\n");
    char *const text = take_line(&encoder, input->text + at, length);
    if (!*text || *text == '#')
      continue;
    encode_text(&encoder, text);
    if (encoder.rival)
      report_error(records_session(tables->target->records), input->start + at,
                   "with raw fields, this may be %s or %s; put the name and a tab before it",
                   encoder.best.encoding->instruction->name, encoder.rival->instruction->name);
    else if (encoder.best.encoding)
      write_bytes(&encoder, out);
    else if (!strcmp(text, "invalid"))
      buffer_text(out, "invalid\n");
    else
      report_refusal(&encoder, input->start + at);
  }
  buffer_free(&encoder.line);
  mnemonics_free(&encoder.mnemonics);
  free(features);
}
