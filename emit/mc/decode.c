// --decode: runs the generated decoder and printer, without hooks, on lines of bytes.
#include "emit/mc/tables.h"
#include "runtime/engine/mc/mc_decode.h"
#include "runtime/engine/mc/mc_print.h"
#include "support/source/diagnostics.h"

#include <ctype.h>

enum { LONGEST_TEXT = 4096 };

typedef struct LineDecoder {
  const McTables *tables;
  DfMcTables view;
  DagfoldMc mc;
  const Source *input;
  VEC(uint8_t) bytes;
  Buffer *out;
} LineDecoder;

// As llvm-mc reads and writes them, with commas and brackets too. A comment starts with `#`.
static bool read_bytes(LineDecoder *decoder, const char *at) {
  static const char separators[] = " \t\r,[]";
  decoder->bytes.count = 0;
  for (char *end; *(at += strspn(at, separators)) && *at != '\n' && *at != '#'; at = end) {
    const unsigned long byte = strtoul(at, &end, 16);
    if (!isxdigit((unsigned char)*at) || byte > UINT8_MAX ||
        !(strchr(separators, *end) || *end == '\n' || *end == '#')) {
      report_error(records_session(decoder->tables->target->records),
                   decoder->input->start + (uint32_t)(at - decoder->input->text),
                   "expected a byte in hexadecimal, such as 0x1f");
      return false;
    }
    VEC_PUSH(&decoder->bytes, (uint8_t)byte);
  }
  return true;
}

// The text stays on one line.
static void write_instruction(LineDecoder *decoder, const DagfoldInst *inst) {
  char letters[LONGEST_TEXT];
  DagfoldText text = dagfold_text(letters, sizeof letters);
  df_print(&decoder->view, &decoder->mc, inst, &text);
  buffer_text(
      decoder->out,
      decoder->tables->target->instructions.items[inst->instruction - DAGFOLD_COPY - 1]->name);
  const char *at = letters + strspn(letters, " \t");
  buffer_text(decoder->out, *at ? "\t" : "");
  for (; *at; at++)
    buffer_write(decoder->out, *at == '\n' ? ";" : at, 1);
  if (inst->missing_hook)
    buffer_format(decoder->out, "\t// needs %s", inst->missing_hook);
  if (inst->is_soft_fail)
    buffer_text(decoder->out, "\t// soft fail");
}

// A line may hold several instructions.
static void decode_line(LineDecoder *decoder) {
  DagfoldInst inst;
  for (uint32_t at = 0; at < decoder->bytes.count; at += inst.size) {
    if (df_decode(&decoder->view, &decoder->mc, decoder->bytes.items + at,
                  decoder->bytes.count - at, &inst) == DAGFOLD_MC_INVALID) {
      buffer_text(decoder->out, "invalid\n");
      return;
    }
    write_instruction(decoder, &inst);
    buffer_char(decoder->out, '\n');
  }
}

void decode_lines(McTables *tables, const SubtargetChoice *choice, const Source *input,
                  Buffer *out) {
  bool *const features = mc_features(tables, choice);
  LineDecoder decoder = {tables, mc_view(tables), {features, .shows_raw = true}, input, .out = out};
  for (uint32_t at = 0; at < input->length && read_bytes(&decoder, input->text + at);
       at += (uint32_t)strcspn(input->text + at, "\n") + 1)
    decode_line(&decoder);
  VEC_FREE(&decoder.bytes);
  free(features);
}
