// The notation for nodes that dumps and error messages share.
#ifndef DAGFOLD_RUNTIME_GRAPH_TEXT_H
#define DAGFOLD_RUNTIME_GRAPH_TEXT_H

#include "../internal.h"

// Text goes to a file, or without one into a buffer, where it is cut short if it must be.
typedef struct Text {
  const DagfoldTarget *target;
  FILE *file;
  char *buffer;
  size_t room;
  bool has_raw_names; // for a writer that escapes the whole text in its own way
} Text;

#define DFG_WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { DOUBLE_FRACTION = 52 };

static inline bool is_control(unsigned char byte) { return byte < ' ' || byte == 0x7f; }

// A copy through a floating-point register could make a signalling NaN quiet.
static inline uint64_t real_bits(const DfgLiteral *literal) {
  uint64_t bits;
  memcpy(&bits, &literal->as.real, sizeof bits);
  return bits;
}

static inline bool is_nan(uint64_t bits) { return bits << 1 > UINT64_C(0x7ff) << 53; }

static inline FILE *output_of(const DfgSession *session) {
  return session->options.output ? session->options.output : stdout;
}

void dfg_put(Text *text, const char *format, ...) DFG_PRINTF(2, 3);
// As a C string.
void dfg_put_quoted(Text *text, const char *name);
// In quotes, if it could be taken for more than a name.
void dfg_put_name(Text *text, const char *name);
// As in "loop.2". The blocks must have been numbered.
void dfg_put_block(Text *text, const DfgBlock *block);
// As in "main.c:7".
void dfg_put_scope(Text *text, const DfgScope *scope);
// With all its bits, and alike under every locale and C library.
void dfg_put_real(Text *text, const DfgLiteral *literal);
void dfg_put_value(Text *text, DfgValue value);
// As in "%3:i32 = add %1, %2". The nodes must have been numbered.
void dfg_put_node(Text *text, const DfgNode *node);
// Flushes the session's output, and reports if any of it was lost.
bool dfg_finish_output(DfgSession *session);

#endif
