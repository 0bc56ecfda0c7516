// The state of the reader, and its parts as they see each other.
//
// Code is executed symbolically, down both arms of each branch. The *guard* is the condition under
// which control is at the current place, so an assignment is a choice between the new value and the
// old. A call is inlined, and a loop unrolled.
#ifndef DAGFOLD_PATTERNS_CODE_EXECUTOR_H
#define DAGFOLD_PATTERNS_CODE_EXECUTOR_H

#include "grammar/code/syntax.h"
#include "patterns/code/code.h"

#include <setjmp.h>

typedef enum CodeTypeKind { CODE_TYPE_AUTO, CODE_TYPE_SCALAR, CODE_TYPE_STRUCT } CodeTypeKind;

// A pointer or a reference to a struct is the struct. `void` is a struct without members.
typedef struct CodeType {
  const char *name;
  CodeTypeKind kind;
  Sort sort; // of a scalar, as are the next two
  unsigned bits;
  bool is_signed;
  unsigned part_count; // 1 for a scalar
  Symbol member_names[MOST_CODE_PARTS];
  const struct CodeType *member_types[MOST_CODE_PARTS];
} CodeType;

// An integer is extended to 64 bits as its type says.
typedef struct CodeValue {
  const CodeType *type;
  const Formula *parts[MOST_CODE_PARTS];
} CodeValue;

typedef struct CodeVariable {
  Symbol name;
  bool is_reference;
  CodeValue value;
  const Formula *is_set;
  const Formula *guard; // where it was declared
} CodeVariable;

// One call of a function.
typedef struct Activation {
  uint32_t first_variable, first_return;
  const CodeType *result_type;
  const CodeType *type_argument; // what `T` stands for
  // Paths that have returned are left in the guard, which keeps formulas short: what they go on to
  // compute is never chosen.
  const Formula *guard, *has_returned, *is_defined;
  bool is_library, may_break;
} Activation;

typedef struct Returned {
  const Formula *guard;
  CodeValue value;
} Returned;

// What a name is in the library. Its functions are overloads, in the order of the text.
typedef struct LibraryEntry {
  const CodeType *type;
  const Syntax *declaration, *variable; // of a constant
  VEC(const Syntax *) functions;
  FormulaOp primitive; // or FORMULA_CONSTANT for none
} LibraryEntry;

struct CodeReader {
  Symbols *symbols;
  FormulaPool *pool;
  CodeParser parser;
  Arena arena, trees; // for the library and obstacles; for the code at hand
  VEC(LibraryEntry) entries;
  IntMap entry_numbers; // by Symbol, from 1
  const CodeType *void_type, *sort_types[SORT_CONDITION + 1], *int_type, *size_type;

  // For the code at hand.
  const CodeScope *scope;
  Activation call;
  VEC(CodeVariable) variables;
  VEC(Returned) returns;
  uint32_t depth, steps;
  const char *obstacle;
  jmp_buf *escape;
};

// read.c

// Gives up on the code. The format is that of a clause.
PRINTF_LIKE(2) _Noreturn void refuse_code(CodeReader *reader, const char *format, ...);
// Every recursion goes through these two.
void enter_code(CodeReader *reader);
void leave_code(CodeReader *reader);
// Whoever walks a formula may recurse.
void check_depth(CodeReader *reader, const CodeValue *value);

// library.c

void load_library(CodeReader *reader, bool is_c);
// Never null. It is zero for a name that the library lacks.
const LibraryEntry *library_entry(const CodeReader *reader, Symbol name);
const LibraryEntry *library_entry_named(const CodeReader *reader, const char *name);
const CodeType *resolve_type(CodeReader *reader, const Syntax *written);

// integers.c: C's conversions and operators.

static inline bool is_integer_type(const CodeType *type) {
  return type->kind == CODE_TYPE_SCALAR && type->sort <= SORT_WORD;
}

// The behaviour is undefined unless this holds wherever control reaches the current place.
void require(CodeReader *reader, const Formula *condition);
CodeValue convert_integer(CodeReader *reader, CodeValue value, const CodeType *type);
// What the usual arithmetic conversions make of the two.
const CodeType *common_integer_type(const CodeReader *reader, const CodeType *a, const CodeType *b);
CodeValue integer_unary(CodeReader *reader, CodeOperator operator_, CodeValue value);
CodeValue integer_binary(CodeReader *reader, CodeOperator operator_, CodeValue left,
                         CodeValue right);

// calls.c

enum { MOST_CODE_ARGUMENTS = 6 };

typedef struct CodeArguments {
  unsigned count;
  CodeValue values[MOST_CODE_ARGUMENTS];
  uint32_t variables[MOST_CODE_ARGUMENTS]; // for an argument that is one, its index from 1
} CodeArguments;

CodeValue convert_value(CodeReader *reader, CodeValue value, const CodeType *type);
// Runs the overload that takes the arguments. Returns a value without a type if there is none.
CodeValue call_library(CodeReader *reader, const char *name, const Syntax *template_arguments,
                       const CodeArguments *arguments);
CodeValue execute_call(CodeReader *reader, const Syntax *call);
CodeValue execute_cast(CodeReader *reader, const CodeType *type, const Syntax *arguments);

// expressions.c

CodeValue execute_expression(CodeReader *reader, const Syntax *expression);
// One that is a whole statement.
void execute_for_effect(CodeReader *reader, const Syntax *expression);
const Formula *execute_test(CodeReader *reader, const Syntax *expression);
CodeValue choose_value(CodeReader *reader, const Formula *test, CodeValue first, CodeValue second);
CodeValue value_from_scope(CodeReader *reader, ScopeValue given);
// Its index from 1, or 0 if the expression is not just a variable.
uint32_t variable_number(const CodeReader *reader, const Syntax *expression);
void assign_variable(CodeReader *reader, uint32_t number, CodeValue value);

// statements.c

// With a value that is set.
void declare_variable(CodeReader *reader, Symbol name, CodeValue value);
// Starts a call of a function. Returns the caller's activation.
Activation begin_call(CodeReader *reader, const CodeType *result_type, bool is_library);
// Returns whether control can pass the last of them.
bool execute_statements(CodeReader *reader, const Syntax *first);
// Runs the statements as the rest of the call, and returns its result.
CodeValue execute_body(CodeReader *reader, const Syntax *first);
// Hands what the call requires to the caller.
void end_call(CodeReader *reader, const Activation *caller);

#endif
