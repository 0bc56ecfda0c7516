// The evaluation of syntax trees: its state, and the functions of the files that do it.
#ifndef DAGFOLD_RECORDS_EVALUATE_EVALUATOR_H
#define DAGFOLD_RECORDS_EVALUATE_EVALUATOR_H

#include "grammar/syntax.h"
#include "records/evaluate/entries.h"
#include "records/evaluate/scope.h"
#include "records/values/errors/failure.h"
#include "records/values/errors/missing.h"

// An evaluated `let`.
typedef struct Assignment {
  Symbol name;
  LetMode mode;
  Init bits;  // a list of positions, the lowest bit of the value's first; or NO_INIT
  Init value; // BROKEN after an error
  Location location;
} Assignment;

// What encloses the statement at hand.
typedef struct Context {
  Multiclass *multiclass;
  Loop *loop;
  Record *record;
  bool reads_parent_multiclass;
  uint32_t record_locals; // locals from this position on hide the record's fields
  uint32_t waiting_lets;  // so many of the last lets are the body's, and not applied yet
} Context;

typedef struct Loader {
  Records *records;
  Context in;
  Scopes scopes;
  VEC(Assignment) lets; // the enclosing ones, outermost first
  IntMap opcodes;       // by name, plus one
  IntMap parameters;    // positions plus one, by signature and name
  Symbol name_word;     // NAME
} Loader;

// values.c. A hint is the type that the context wants, or NO_TYPE; only an empty list needs it.
Init evaluate(Loader *loader, const Expr *expr, Type hint);
// As evaluate, but a leading identifier that is not in scope stands for its own text.
Init evaluate_as_name(Loader *loader, const Expr *expr);
Type evaluate_type(Loader *loader, const TypeExpr *type);

// names.c
Init look_up_value(Loader *loader, const Expr *identifier, bool as_name);
const Class *look_up_class(Loader *loader, Symbol name, Location at);
Multiclass *multiclass_named(const Records *records, Symbol name);
const Multiclass *look_up_multiclass(Loader *loader, Symbol name, Location at);
// Gives a defvar or a defset its value, in the innermost scope or, if asked, in the global one.
void define_variable(Loader *loader, const Stmt *stmt, Init value, bool is_global);

// selections.c
// A list of ints from pieces such as 1, 4...2, where each bound must be known.
Init evaluate_ranges(Loader *loader, const Expr *first, bool reversed);
uint32_t checked_bit_position(Records *records, Init position, uint32_t width, Location at);
Init select_bits(Loader *loader, const Expr *expr, Init whole);
Init select_items(Loader *loader, const Expr *expr, Init list);
Init select_field(Loader *loader, const Expr *expr, Init owner);

// calls.c
void index_operators(Loader *loader);
Init evaluate_call(Loader *loader, const Expr *expr, Type hint);

// choices.c
Init evaluate_arm(Loader *loader, const Expr *expr, Type hint, bool is_dead);
Init evaluate_cond(Loader *loader, const Expr *call, Type hint, bool is_switch);
// The type that values have in common once this one joins them.
Type join_type(Loader *loader, Type common, Init value, const Expr *expr);

// signatures.c
// Brings NAME and the parameters into scope.
void declare_parameters(Loader *loader, Signature *signature, const Stmt *stmt, uint32_t id);
void warn_of_unused_parameters(Loader *loader, const Signature *signature);
// Pushes a key and a value for each argument.
void push_arguments(Loader *loader, const Signature *signature, const Expr *reference);
Binding *evaluate_bindings(Loader *loader, const Signature *signature, const Expr *reference);

// assignments.c
uint32_t slot_to_assign(Records *records, const Record *draft, Symbol name, Location at);
// For the value in a field's declaration.
void assign(Records *records, Record *draft, const Assignment *assignment);
void assign_all(Records *records, Record *draft, const Assignment *lets, uint32_t count);

// bodies.c
Assignment evaluate_assignment(Loader *loader, const Stmt *let, Type hint);
// A list of one assertion or one dump.
Init evaluate_check(Loader *loader, const Stmt *stmt);
void apply_lets(Loader *loader, Record *draft);
void apply_waiting_lets(Loader *loader);
// As inherit, with the draft's name for NAME.
void add_parent(Records *records, Record *draft, const Class *class, Binding *bindings);
// The parents, the enclosing lets and the body of a class or a def.
void fill_record(Loader *loader, Record *draft, const Stmt *stmt);

// definitions.c
void define_class(Loader *loader, const Stmt *stmt);
void define_def(Loader *loader, const Stmt *stmt);
void define_multiclass(Loader *loader, const Stmt *stmt);
void define_defm(Loader *loader, const Stmt *stmt);

// losses.c
// Notes what a failed statement would have defined, so that its absence is no further error.
void note_loss(Loader *loader, const Stmt *stmt);

// statements.c
// Carries out each statement; an error ends only its own.
void run_statements(Loader *loader, const Stmt *first);
// Hands an entry to whatever encloses it, or carries it out.
void emit_entry(Loader *loader, Entry entry);
// Runs `work`; if it fails, gives false, with the scopes and the context as they were.
bool survives_in(Loader *loader, void (*work)(Loader *, const Stmt *), const Stmt *stmt);

#endif
