// The one reader of assembly strings. It picks a side of each {a|b}, undoes escapes, and finds the
// references to operands.
#ifndef DAGFOLD_ENGINE_ASSEMBLY_H
#define DAGFOLD_ENGINE_ASSEMBLY_H

#include "target.h"

typedef enum DfPieceKind {
  DF_PIECE_END,
  DF_PIECE_TEXT,
  DF_PIECE_OPERAND,    // `text` is its name
  DF_PIECE_FAULT,      // `text` is a predicate of "the assembly string", and ends with a NUL
  DF_PIECE_NO_VARIANT, // a {a|b} has too few sides
} DfPieceKind;

typedef struct DfPiece {
  DfPieceKind kind;
  const char *text, *modifier; // the second is that of ${name:modifier}
  size_t length, modifier_length;
} DfPiece;

// Start it zeroed but for the first two members.
typedef struct DfAssemblyReader {
  const char *at;
  unsigned variant;
  const char *side_end, *after; // within {a|b}: the end of the chosen side, and of the whole
} DfAssemblyReader;

DAGFOLD_INLINE size_t df_name_length(const char *text) {
  return strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

// Whether the text starts with two characters that stand for the second.
DAGFOLD_INLINE bool df_is_escape(const char *at) {
  return at[0] == '$' ? at[1] == '$' : at[0] == '\\' && at[1] && strchr("${|}\\", at[1]);
}

// Returns the | or } that ends a side of {a|b}, or the end of the string. Braces nest.
DAGFOLD_INLINE const char *df_side_end(const char *at) {
  for (size_t depth = 0; *at && (depth || (*at != '|' && *at != '}')); at++) {
    if (df_is_escape(at))
      at++;
    else if (*at == '{')
      depth++;
    else if (*at == '}')
      depth--;
  }
  return at;
}

DAGFOLD_INLINE DfPiece df_piece(DfPieceKind kind, const char *text, size_t length) {
  const DfPiece piece = {kind, text, "", length, 0};
  return piece;
}

// A lone side, as in mov{l}, is one that the other variants do without.
DAGFOLD_INLINE DfPiece df_enter_side(DfAssemblyReader *reader) {
  const char *at = reader->at, *chosen = NULL;
  unsigned sides = 0;
  do {
    chosen = sides++ == reader->variant ? at + 1 : chosen;
    at = df_side_end(at + 1);
  } while (*at == '|');
  if (!*at)
    return df_piece(DF_PIECE_FAULT, "has a { without a }", 0);
  if (sides > 1 && !chosen)
    return df_piece(DF_PIECE_NO_VARIANT, "", 0);
  reader->at = chosen ? chosen : at;
  reader->side_end = df_side_end(reader->at);
  reader->after = at + 1;
  return df_piece(DF_PIECE_TEXT, "", 0);
}

DAGFOLD_INLINE DfPiece df_read_reference(DfAssemblyReader *reader) {
  const bool is_braced = reader->at[1] == '{';
  const char *const name = reader->at + 1 + is_braced;
  DfPiece piece = df_piece(DF_PIECE_OPERAND, name, df_name_length(name));
  const char *at = name + piece.length;
  if (is_braced && *at == ':') {
    piece.modifier = at + 1;
    piece.modifier_length = df_name_length(piece.modifier);
    at += 1 + piece.modifier_length;
  }
  if (is_braced && *at++ != '}')
    return df_piece(DF_PIECE_FAULT, "has a ${ that is neither ${name} nor ${name:modifier}", 0);
  reader->at = at;
  return piece;
}

// A text is at most one character. Stop at any piece that is neither a text nor an operand.
DAGFOLD_INLINE DfPiece df_next_piece(DfAssemblyReader *reader) {
  if (reader->side_end && reader->at >= reader->side_end) {
    reader->at = reader->after;
    reader->side_end = NULL;
  }
  if (!*reader->at)
    return df_piece(DF_PIECE_END, "", 0);
  if (*reader->at == '{' && !reader->side_end)
    return df_enter_side(reader);
  if (df_is_escape(reader->at))
    reader->at++;
  else if (*reader->at == '$')
    return df_read_reference(reader);
  return df_piece(DF_PIECE_TEXT, reader->at++, 1);
}

#endif
