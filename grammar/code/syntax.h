// The syntax of the C and C++ inside descriptions, as far as dagfold reads it, and of the library
// of built-ins, which is written in the same language. patterns/code/ gives it a meaning.
#ifndef DAGFOLD_GRAMMAR_CODE_SYNTAX_H
#define DAGFOLD_GRAMMAR_CODE_SYNTAX_H

#include "support/containers/int_map.h"
#include "support/containers/symbols.h"

#include <stdbool.h>

// After each kind stand its parts. Any of those in brackets may be null.
typedef enum SyntaxKind {
  SYNTAX_TYPE,       // of this name
  SYNTAX_INTEGER,    // `number`; the name is that of its type
  SYNTAX_REAL,       // `number` has the bits of a double
  SYNTAX_STRING,     // whose text is never needed
  SYNTAX_NAME,       // [template arguments]
  SYNTAX_MEMBER,     // the object, [template arguments]
  SYNTAX_CALL,       // a name or a member, [arguments]
  SYNTAX_INDEX,      // the array, the index
  SYNTAX_CAST,       // the type, [arguments]
  SYNTAX_SIZEOF,     // the operand
  SYNTAX_UNARY,      // the operand
  SYNTAX_BINARY,     // two operands
  SYNTAX_ASSIGNMENT, // the variable, the value; the operator is CODE_ASSIGN, or that of `+=` or
                     // `++`
  SYNTAX_CHOICE,     // the condition, two values

  SYNTAX_BLOCK,       // [statements]
  SYNTAX_DECLARATION, // the type, the variables
  SYNTAX_VARIABLE,    // of this name: [its value], or a cast that stands for `Type name(arguments)`
  SYNTAX_IF,          // an expression or a declaration, a statement, [another]
  SYNTAX_SWITCH,      // the value, [statements and labels]
  SYNTAX_LABEL,       // [the value], or else it is `default`
  SYNTAX_LOOP,        // [a first statement], the condition, [the step], the body
  SYNTAX_BREAK,
  SYNTAX_RETURN, // [the value]

  // Only in the library.
  SYNTAX_TYPEDEF,  // of this name: the type
  SYNTAX_STRUCT,   // of this name: declarations
  SYNTAX_FUNCTION, // of this name: its type, [parameters], its body, [template parameters]
} SyntaxKind;

// clang-format off
#define CODE_OPERATORS(X)                                                                          \
  X(ASSIGN, "=") X(PLUS, "+") X(MINUS, "-") X(TIMES, "*") X(DIVIDE, "/") X(REMAINDER, "%")         \
  X(AND, "&") X(OR, "|") X(XOR, "^") X(SHIFT_LEFT, "<<") X(SHIFT_RIGHT, ">>")                      \
  X(EQUAL, "==") X(UNEQUAL, "!=") X(LESS, "<") X(GREATER, ">") X(AT_MOST, "<=") X(AT_LEAST, ">=")  \
  X(BOTH, "&&") X(EITHER, "||") X(NOT, "!") X(COMPLEMENT, "~")
// clang-format on

typedef enum CodeOperator {
#define X(name, spelling) CODE_##name,
  CODE_OPERATORS(X)
#undef X
} CodeOperator;

typedef struct Syntax {
  SyntaxKind kind;
  uint32_t begin, end; // offsets into the text
  Symbol name;         // a qualified one is whole, but without `llvm::`
  CodeOperator operator_;
  bool is_pointer, is_reference; // of a type; the first is also for a member after `->`
  uint64_t number;
  const struct Syntax *parts[4];
  struct Syntax *next; // in a list
} Syntax;

// C++ cannot be parsed without knowing which names are types and templates. The library's text
// declares them as it is read.
typedef enum NameClass {
  NAME_IS_PLAIN,
  NAME_IS_TYPE,
  NAME_IS_TEMPLATE,
  NAME_IS_FOREIGN, // it ends the parse
} NameClass;

typedef struct CodeParser {
  Symbols *symbols;
  Arena *arena;   // for the trees
  IntMap classes; // a NameClass, by Symbol
} CodeParser;

typedef enum CodeForm { AS_STATEMENTS, AS_EXPRESSION, AS_LIBRARY } CodeForm;

// Returns a block, of statements or of definitions, or an expression. Text outside the language is
// no error: then it returns null, and sets `*obstacle` to the name or the token that it stopped at.
const Syntax *parse_code(CodeParser *parser, CodeForm form, const char *text, size_t length,
                         const char **obstacle);

#endif
