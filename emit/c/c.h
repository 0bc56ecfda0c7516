// The one writer of C. It indents, wraps lines and separates elements, and escapes all that comes
// from a description, so that no such text can change the meaning of the code.
//
//   CWriter c = {.out = buffer};
//   c_open_array(&c, count, "const Size sizes[]");    const Size sizes[] = {
//   c_open_row(&c, NULL);                               {.name = "ADD", .bytes = 4},
//   c_string(&c, "name", "ADD");                      };
//   c_number(&c, "bytes", 4);
//   c_close(&c);
//   c_close(&c);
//   c_finish(&c);
//
// Formats are printf's. Only those of comments may be given text that is not known to be C.
#ifndef DAGFOLD_EMIT_C_C_H
#define DAGFOLD_EMIT_C_C_H

#include "emit/c/word_pool.h"
#include "support/containers/arena.h"
#include "support/containers/symbols.h"
#include "support/os/format.h"
#include "support/text/buffer.h"

#include <stdbool.h>

// A static array of numbers, or of structs that hold only numbers.
typedef struct CTable {
  const char *type;
  const char *layout; // a digit for each member of an entry: its size in bytes
  const char *name;
  size_t count; // of entries, if designators may leave out the last; else 0
} CTable;

#define C_TABLE_16(name) ((CTable){"uint16_t", "2", name})
#define C_TABLE_32(name) ((CTable){"uint32_t", "4", name})

// The bytes of the table that is being written; see images.c.
typedef struct CImage {
  CTable table;
  const char *member; // the next, in the layout; null if there is no such table
  unsigned alignment;
  size_t count; // of entries
  Buffer bytes;
} CImage;

// Start it zeroed but for `out`.
typedef struct CWriter {
  Buffer *out;
  bool is_packed; // whether the open array is too large for names; see c_open_array
  CImage image;
  Buffer line, scratch;
  size_t wrap_at; // where the line may be broken, or 0
  bool hangs;     // whether the rest is then indented further
  VEC(struct CScope) scopes;
  unsigned depth;
} CWriter;

// Releases the writer, which must have nothing open.
void c_finish(CWriter *c);

// Names

// Whether the text is letters, digits and underscores alone, and not empty.
bool c_is_word(const char *text);
bool c_is_identifier(const char *text);
// Whether the text can stand between the quotes of an #include, which knows no escapes.
bool c_is_header_name(const char *text);
// Writes the text with `_` for each run of other characters, but for one at the end.
void c_word(Buffer *out, const char *text);

// A constant that the output's own headers declare. A list of these ends with a null name.
typedef struct CSymbol {
  const char *name;
  uint32_t value;
} CSymbol;

#define C_SYMBOL(name)                                                                             \
  { #name, name }

typedef struct CEnumerator {
  const char *word;    // its name, after the prefix
  const char *comment; // or null
  uint32_t value;
} CEnumerator;

// An enum whose names come from a description. Start it zeroed but for the first six members.
typedef struct CEnum {
  const char *prefix;
  const char *limit_name; // of the last enumerator,
  uint32_t limit;         // which is greater than all others
  // Whether some text that is_unique is this word, or may be. Null if none ever is.
  bool (*is_reserved)(const void *context, const char *word);
  const void *context;
  const CSymbol *predefined; // for values that have no enumerator; may be null
  VEC(CEnumerator) enumerators;
  VEC(uint32_t) first;    // by value: the index of its first enumerator, from 1
  Symbols made, stems;    // the words that were made up, and those before their suffixes
  VEC(uint32_t) suffixes; // by stem: the last that was tried
  Arena arena;
} CEnum;

// A unique text that is a word stays as it is. Any other becomes a word, with `_2`, `_3` and so on
// if that is taken. The texts must outlive the enum.
void c_enum_add(CEnum *names, const char *text, bool is_unique, uint32_t value,
                const char *comment);
// The first word for the value, or null.
const char *c_enum_word(const CEnum *names, uint32_t value);
void c_enum_write(CWriter *c, const CEnum *names);
void c_enum_free(CEnum *names);

// Lines and blocks

// Adds to the line.
PRINTF_LIKE(2) void c_text(CWriter *c, const char *format, ...);
// Adds to the line and ends it. A directive is not indented.
PRINTF_LIKE(2) void c_line(CWriter *c, const char *format, ...);
// Ends the line, unless it is empty.
void c_end_line(CWriter *c);
void c_blank_line(CWriter *c);
// A space, or a line break if what follows would not fit.
void c_space(CWriter *c);
// Goes on with the statement on a new line.
void c_continue(CWriter *c);
// A comment on a line of its own. A long one is cut short.
PRINTF_LIKE(2) void c_comment(CWriter *c, const char *format, ...);
// Whole lines of C, as they are.
void c_verbatim(CWriter *c, const char *lines);
// Code that stands at this place in a user's file. All later lines are counted from there too.
void c_user_code(CWriter *c, const char *path, uint32_t line, uint32_t column, const char *code);

// Adds to the line, and opens the body of a function or a statement.
PRINTF_LIKE(2) void c_open(CWriter *c, const char *format, ...);
// Opens a switch, whose labels stand level with it.
PRINTF_LIKE(2) void c_open_switch(CWriter *c, const char *format, ...);
// Closes what was opened last, of whatever kind.
void c_close(CWriter *c);

// Lists

// Defines an array. With over a thousand or so entries it is *packed*, for the sake of the C
// compiler's time: it has numbers for names, and no designators. So give all the members of a row,
// in their order.
PRINTF_LIKE(3) void c_open_array(CWriter *c, size_t entries, const char *declaration, ...);
// The same for a table, whose texts must last until it is closed. Packed, it compiles far faster
// still, but it takes no c_string or c_expression.
void c_open_table(CWriter *c, size_t entries, CTable table);
// Defines a struct, with a line for each member.
PRINTF_LIKE(2) void c_open_struct(CWriter *c, const char *declaration, ...);
// These two open an element: a struct, which leaves out its zeros, and an array.
void c_open_row(CWriter *c, const char *name);
void c_open_subarray(CWriter *c, const char *name);
// Opens the arguments of a call, on the current line.
PRINTF_LIKE(2) void c_open_call(CWriter *c, const char *function, ...);
// Starts a line for the element of an array at this index. `names` may be null.
void c_at(CWriter *c, const CEnum *names, uint32_t index);

// Elements. The name, which may be null, designates a member, and elsewhere labels a bare number.
// Outside a list they just add to the line.

void c_number(CWriter *c, const char *name, int64_t number);
// Many elements of an array.
void c_numbers(CWriter *c, const WordVec *numbers);
void c_bool(CWriter *c, const char *name, bool truth);
// The value by its name, if it has one. `names` may be null.
void c_constant(CWriter *c, const char *name, const CEnum *names, uint32_t value);
// The symbol that has this value, or else those that have its bits.
void c_symbol(CWriter *c, const char *name, const CSymbol *symbols, uint32_t value);
void c_string(CWriter *c, const char *name, const char *text);
// Any other expression. To compose one, call c_element, then c_text and the like, then c_close.
PRINTF_LIKE(3) void c_expression(CWriter *c, const char *name, const char *format, ...);
void c_element(CWriter *c, const char *name);
// A comment on the element that has just been written.
PRINTF_LIKE(2) void c_note(CWriter *c, const char *format, ...);

// Pools, for tables that hold offsets and so need no relocations

// Defines a table, with a line for each run. `names` may be null.
void c_word_pool(CWriter *c, CTable table, const WordPool *pool, const CEnum *names);

// Strings in one array. A zeroed pool is empty.
typedef struct CTextPool {
  Buffer bytes;
  HashIndex index;
} CTextPool;

// Returns the offset of the text, which is 0 for "".
uint32_t c_text_pool_add(CTextPool *pool, const char *text);
// An element that is such an offset, with its text in a comment.
void c_text_offset(CWriter *c, const char *name, const CTextPool *pool, uint32_t offset);
// Defines an object of this name, whose member `whole` is the array, and releases the pool.
void c_text_pool_finish(CWriter *c, CTextPool *pool, const char *name);

// The files of runtime/engine

const char *c_runtime_text(const char *file);
// Copies one, without its includes of the others.
void c_copy_runtime(CWriter *c, const char *file);

#endif
