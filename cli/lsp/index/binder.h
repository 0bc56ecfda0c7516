// The walk over syntax trees that fills the index: its state, and the functions of its files.
#ifndef DAGFOLD_CLI_LSP_INDEX_BINDER_H
#define DAGFOLD_CLI_LSP_INDEX_BINDER_H

#include "cli/lsp/index/probe.h"
#include "grammar/syntax.h"
#include "support/source/scope.h"

// Names in deeper syntax are left out, so that the walk needs little stack.
enum { MAX_BINDING_DEPTH = 1000 };

typedef struct PendingLet {
  Symbol name;
  uint32_t mention;
} PendingLet;

typedef struct Binder {
  SymbolIndex *index;
  Probe *probe; // null while the index is built
  Scopes scopes;
  EntityId owner;         // of the entities that are declared now
  EntityId multiclass;    // the enclosing one
  EntityId record;        // the class or def whose fields are in scope
  EntityId statement;     // the same, or a defm
  uint32_t record_locals; // locals from this position on hide the record's fields
  EntityId naming;        // the def or computed name that plain text is a part of
  VEC(PendingLet) lets;   // the enclosing ones
  IntMap labels;          // by name; those before `first_label` are other statements'
  EntityId first_label;
  VEC(Range) strings; // of this statement, which may spell its labels
  IntMap opcodes;     // by name, plus one
  uint32_t depth;
} Binder;

// index.c
void binder_start(Binder *binder, SymbolIndex *index, Probe *probe);
void binder_finish(Binder *binder);
EntityId index_add(SymbolIndex *index, Entity entity);
void index_enter(SymbolIndex *index, NameSpace space, EntityId owner, EntityId entity);
// Gives the heir the parent, and all its ancestors.
void index_inherit(SymbolIndex *index, EntityId heir, EntityId parent);
// Forgets the entities from this one on.
void index_truncate(SymbolIndex *index, EntityId first);

// statements.c
void bind_statements(Binder *binder, const Stmt *first);

// values.c. A hint is the type that the context wants.
Range name_range(const Binder *binder, Location at, Symbol name);
void add_mention(Binder *binder, Range range, EntityId entity, MentionRole role);
// Adds the entity, with its owner, and the mention that declares it.
EntityId declare_entity(Binder *binder, Entity entity);
// What an identifier stands for among the locals and fields in scope.
EntityId find_in_scope(const Binder *binder, Symbol name);
StaticType bind_type(Binder *binder, const TypeExpr *type);
StaticType bind_value(Binder *binder, const Expr *expr, StaticType hint);
// As bind_value, but a leading identifier that is not in scope stands for its own text.
StaticType bind_name(Binder *binder, const Expr *expr);
void bind_values(Binder *binder, const Expr *first);
void bind_arguments_of(Binder *binder, EntityId template, const Expr *reference);
// The labels that the statement's strings spell, as in "add $dst, ${src}".
void bind_spelt_labels(Binder *binder);

// calls.c
void find_opcodes(Binder *binder);
StaticType bind_call(Binder *binder, const Expr *expr, StaticType hint);
// What a pasted name can be, with `*` for each part that is not plain text. The prefix is a glob.
Symbol glob_of_name(const Binder *binder, const char *prefix, const Expr *name, bool as_name);

// types.c
static inline StaticType record_static_type(EntityId record) {
  return (StaticType){.kind = TYPE_RECORD, .record = record};
}

StaticType list_static_type(StaticType element);
StaticType element_static_type(StaticType list);
StaticType common_static_type(SymbolIndex *index, StaticType left, StaticType right);

// probe.c. If the name is the probe's placeholder, notes what may stand there and returns true.
bool meets_cursor(Binder *binder, Symbol name, Wanted wanted, EntityId owner, StaticType hint);

#endif
