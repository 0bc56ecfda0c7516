// The evaluation of syntax trees: its state, and the functions of the files that do it.
#ifndef DAGFOLD_RECORDS_EVALUATE_EVALUATOR_H
#define DAGFOLD_RECORDS_EVALUATE_EVALUATOR_H

#include "grammar/syntax.h"
#include "records/evaluate/entries.h"
#include "records/values/values.h"
#include "support/source/scope.h"

// An evaluated `let`.
typedef struct Assignment {
  Symbol name;
  LetMode mode;
  Init bits;  // a list of positions, the lowest bit of the value's first; or NO_INIT
  Init value; // BROKEN_INIT after an error
  Location location;
  uint32_t setter; // in the journal, if there is one
} Assignment;

// What encloses the statement at hand.
typedef struct Enclosing {
  Multiclass *multiclass;
  Loop *loop;
  Record *record;
  bool reads_parent_multiclass;
  uint32_t record_locals; // locals from this position on hide the record's fields
  uint32_t waiting_lets;  // so many of the last lets are the body's, and not applied yet
} Enclosing;

typedef struct Evaluator {
  Records *records;
  Enclosing in;
  Scopes scopes;
  VEC(Assignment) lets; // the enclosing ones, outermost first
  IntMap opcodes;       // by name, plus one
  IntMap parameters;    // positions plus one, by signature and name
  Symbol name_word;     // NAME
} Evaluator;

// expressions.c. A hint is the type that the context wants, or NO_INIT_TYPE; only an empty list
// needs it.
Init evaluate(Evaluator *evaluator, const Expr *expr, InitType hint);
// As evaluate, but a leading identifier that is not in scope stands for its own text.
Init evaluate_as_name(Evaluator *evaluator, const Expr *expr);
InitType evaluate_type(Evaluator *evaluator, const TypeExpr *type);

// names.c
Init look_up_value(Evaluator *evaluator, const Expr *identifier, bool as_name);
const RecordClass *look_up_class(Evaluator *evaluator, Symbol name, Location at);
Multiclass *multiclass_named(const Records *records, Symbol name);
const Multiclass *look_up_multiclass(Evaluator *evaluator, Symbol name, Location at);
// Gives a defvar or a defset its value, in the innermost scope or, if asked, in the global one.
void define_variable(Evaluator *evaluator, const Stmt *stmt, Init value, bool is_global);

// selections.c
// A list of ints from pieces such as 1, 4...2, where each bound must be known.
Init evaluate_ranges(Evaluator *evaluator, const Expr *first, bool reversed);
uint32_t checked_bit_position(Records *records, Init position, uint32_t width, Location at);
Init select_bits(Evaluator *evaluator, const Expr *expr, Init whole);
Init select_items(Evaluator *evaluator, const Expr *expr, Init list);
Init select_field(Evaluator *evaluator, const Expr *expr, Init owner);

// calls.c
void index_operators(Evaluator *evaluator);
Init evaluate_call(Evaluator *evaluator, const Expr *expr, InitType hint);

// choices.c
Init evaluate_arm(Evaluator *evaluator, const Expr *expr, InitType hint, bool is_dead);
Init evaluate_cond(Evaluator *evaluator, const Expr *call, InitType hint, bool is_switch);
// The type that values have in common once this one joins them.
InitType join_type(Evaluator *evaluator, InitType common, Init value, const Expr *expr);

// signatures.c
// Brings NAME and the parameters into scope.
void declare_parameters(Evaluator *evaluator, TemplateSignature *signature, const Stmt *stmt,
                        uint32_t id);
void warn_of_unused_parameters(Evaluator *evaluator, const TemplateSignature *signature);
// Pushes a key and a value for each argument.
void push_arguments(Evaluator *evaluator, const TemplateSignature *signature,
                    const Expr *reference);
VarBinding *evaluate_bindings(Evaluator *evaluator, const TemplateSignature *signature,
                              const Expr *reference);

// assignments.c
uint32_t slot_to_assign(Records *records, const Record *record, Symbol name, Location at);
// For the value in a field's declaration.
void assign(Records *records, Record *record, const Assignment *assignment);
void assign_all(Records *records, Record *record, const Assignment *lets, uint32_t count);

// bodies.c
Assignment evaluate_assignment(Evaluator *evaluator, const Stmt *let, InitType hint);
// A list of one assertion or one dump.
Init evaluate_check(Evaluator *evaluator, const Stmt *stmt);
void apply_lets(Evaluator *evaluator, Record *record);
void apply_waiting_lets(Evaluator *evaluator);
// As inherit, with the record's name for NAME.
void add_parent(Records *records, Record *record, const RecordClass *class, VarBinding *bindings,
                Location at);
// The parents, the enclosing lets and the body of a class or a def.
void fill_record(Evaluator *evaluator, Record *record, const Stmt *stmt);

// definitions.c
void define_class(Evaluator *evaluator, const Stmt *stmt);
void define_def(Evaluator *evaluator, const Stmt *stmt);
void define_multiclass(Evaluator *evaluator, const Stmt *stmt);
void define_defm(Evaluator *evaluator, const Stmt *stmt);

// notes.c, only for a store that has a journal.
uint32_t note_setter(Evaluator *evaluator, const Stmt *stmt, const Assignment *assignment);
// The value of a variable, a parameter's default, a loop's list or a condition.
void note_value(Evaluator *evaluator, const Stmt *stmt, Init value);
// Their keys and values lie on the stack from `base` on.
void note_arguments(Evaluator *evaluator, const Expr *reference, uint32_t base);
// The text counts only if the condition holds, or only if it does not.
void note_guard(Evaluator *evaluator, Range text, Init condition, bool holds);
// Without a local, the name is that of a field.
void note_name(Evaluator *evaluator, const Expr *identifier, const Local *local, Init value);
void note_global(Evaluator *evaluator, const Expr *identifier, Init value);
void note_field(Evaluator *evaluator, const Expr *selection, Init owner);

// recovery.c
// Notes what a failed statement would have defined, so that its absence is no further error.
void poison_statement(Evaluator *evaluator, const Stmt *stmt);

// statements.c
// Carries out each statement; an error ends only its own.
void run_statements(Evaluator *evaluator, const Stmt *first);
// Hands an entry to whatever encloses it, or carries it out.
void emit_entry(Evaluator *evaluator, BodyEntry entry);
// Runs `work`; if it fails, returns false, with the scopes and the context as they were.
bool try_statement(Evaluator *evaluator, void (*work)(Evaluator *, const Stmt *), const Stmt *stmt);

// read.c
// Parses and evaluates the input, and adds it to those of the store.
void read_input(Records *records, Input input);

#endif
