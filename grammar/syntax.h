// The syntax tree. It says what was written and where; records/ gives it a meaning.
//
// A node's `range` is all of its text, from its first token to its last. If an include cuts the
// text in two, the ends lie in different sources. Its `location` is the one token that names it.
#ifndef DAGFOLD_GRAMMAR_SYNTAX_H
#define DAGFOLD_GRAMMAR_SYNTAX_H

#include "support/containers/symbols.h"
#include "support/source/sources.h"

typedef enum ExprKind {
  EXPR_UNSET,
  EXPR_INT,        // number
  EXPR_BINARY,     // 0b0101: name holds the digits
  EXPR_STRING,     // name holds the text
  EXPR_CODE,       // name holds the text
  EXPR_IDENTIFIER, // name
  EXPR_BRACES,     // { parts }
  EXPR_LIST,       // [ parts ] <type>
  EXPR_DAG,        // ( parts ), the operator first
  EXPR_NAMED,      // part:$name, in a dag
  EXPR_CLASS,      // name<parts>, as a value or as a parent
  EXPR_CALL,       // !name<type>( parts )
  // The rest begin with their first part.
  EXPR_PAIR,    // part = part among arguments, part : part in a call
  EXPR_RANGE,   // part ... part
  EXPR_PASTE,   // part # part, where the second may be missing
  EXPR_FIELD,   // part.name
  EXPR_BITS_OF, // part{ the other parts }
  EXPR_INDEX,   // part[ the other part ], with no comma
  EXPR_SLICE,   // part[ the other parts ]
} ExprKind;

typedef enum TypeExprKind {
  TYPE_EXPR_BIT,
  TYPE_EXPR_INT,
  TYPE_EXPR_STRING,
  TYPE_EXPR_CODE,
  TYPE_EXPR_DAG,
  TYPE_EXPR_BITS,
  TYPE_EXPR_LIST,
  TYPE_EXPR_NAMED,
} TypeExprKind;

typedef struct TypeExpr {
  TypeExprKind kind;
  Range range;
  Symbol name;
  union {
    int64_t width;
    const struct TypeExpr *element;
  };
} TypeExpr;

typedef struct Expr {
  ExprKind kind;
  Location location; // of the first token; for a suffix or a paste, of its own sign
  Range range;
  Symbol name;
  union {
    int64_t number;
    const TypeExpr *type;
  };
  struct Expr *parts; // the first; the others follow by `next`
  struct Expr *next;
} Expr;

typedef enum StmtKind {
  STMT_ASSERT,     // value, and the message after it
  STMT_DUMP,       // value
  STMT_CLASS,      // name, parameters, parents, body
  STMT_MULTICLASS, // name, parameters, parents, body
  STMT_DEF,        // value is the name, if any; parents, body
  STMT_DEFM,       // value is the name, if any; parents
  STMT_DEFSET,     // type, name, body
  STMT_DEFTYPE,    // name, type
  STMT_DEFVAR,     // name, value
  STMT_FOREACH,    // name, value, body
  STMT_IF,         // value, body, otherwise
  STMT_LET_IN,     // assignments, body
  STMT_DECLARE,    // a field or a parameter: is_field, type, name, value if any
  STMT_ASSIGN,     // mode, name, bits if any, value
} StmtKind;

typedef enum LetMode { LET_REPLACE, LET_APPEND, LET_PREPEND } LetMode;

typedef struct Stmt {
  StmtKind kind;
  Location location; // of the name, or else of what follows the keyword
  Range range;
  Symbol name;
  union {
    bool is_field;
    LetMode mode;
  };
  const Expr *value;
  union {
    const TypeExpr *type;
    const Expr *parents;
    const Expr *bits;
  };
  union {
    const struct Stmt *parameters;
    const struct Stmt *assignments;
    const struct Stmt *otherwise;
  };
  const struct Stmt *body;
  struct Stmt *next;
} Stmt;

uint32_t expr_count(const Expr *first);

#endif
