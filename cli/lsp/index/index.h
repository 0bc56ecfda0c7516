// The symbol index: what each name in the text stands for.
//
// It comes from a second parse of the root, and follows the evaluator's rules of scope with types
// in place of values. So it also knows the names in a statement that failed or was never expanded.
// Names that only evaluation makes, such as ADD32rm, come from the records.
#ifndef DAGFOLD_CLI_LSP_INDEX_INDEX_H
#define DAGFOLD_CLI_LSP_INDEX_INDEX_H

#include "records/records.h"

typedef uint32_t EntityId;
enum { NO_ENTITY = 0 };
typedef VEC(EntityId) EntityIds;

typedef enum EntityKind {
  ENTITY_NONE,
  ENTITY_CLASS,
  ENTITY_MULTICLASS,
  ENTITY_DEF,       // the statement, which may make many records
  ENTITY_DEFM,      // likewise
  ENTITY_GENERATED, // a record whose name is not written whole in any def
  ENTITY_FIELD,
  ENTITY_PARAMETER,
  ENTITY_DEFVAR,
  ENTITY_DEFSET,
  ENTITY_DEFTYPE,
  ENTITY_ITERATOR, // from here on, all are local
  ENTITY_BOUND,    // the variable of an operator such as !foreach
  ENTITY_LABEL,    // a $name within one statement
  ENTITY_NAME,     // NAME
  ENTITY_COMPUTED, // a name that is pasted together for a !cast
  ENTITY_COMMON,   // the type of records that have several classes in common
} EntityKind;

// What is known of a type without evaluation. Zero is an unknown type.
typedef struct StaticType {
  uint16_t kind;  // an InitTypeKind other than TYPE_LIST
  uint16_t depth; // of the lists around it
  union {
    uint32_t width;
    EntityId record; // a class, a def or a common type; or none
  };
} StaticType;

typedef struct Entity {
  EntityKind kind;
  Symbol name; // as it is written; NO_SYMBOL if there is none
  Range name_range, extent;
  Range value;    // the text of its value or default
  EntityId owner; // the class, multiclass, def, defm or defset that it is written in
  // A class's or multiclass's parameters are a list, and so are the fields that a record declares.
  EntityId first_parameter, first_field, next;
  StaticType type;
  Symbol glob;          // of the names that a def or a computed name can have
  bool is_pasted;       // the name of a def or defm is an expression
  const Record *record; // of a class, a generated name, or a def with a name of its own
  // Whatever it has fields from. A multiclass or a defm has those of all its defs.
  EntityIds ancestors;
  uint32_t first_product; // see EACH_PRODUCT
} Entity;

typedef enum MentionRole {
  MENTION_DECLARATION,
  MENTION_READ,
  MENTION_WRITE,    // in a let, a named argument, or a field's second declaration
  MENTION_PARENT,   // after the colon
  MENTION_IN_DAG,   // a def as a dag's operator or argument
  MENTION_STRING,   // the name is spelt inside a string
  MENTION_TEXT,     // plain text in a pasted name
  MENTION_KEYWORD,  // `def` or `defm`
  MENTION_OPERATOR, // with its `!`, and without an entity
} MentionRole;

typedef struct Mention {
  Range range;
  EntityId entity; // none if the name is not defined
  // The record statement that it stands in. For a field, the record whose field it is.
  uint32_t context : 28;
  uint32_t role : 4;
} Mention;

// A value that is given for a parameter by its position.
typedef struct PositionalArgument {
  Range range;
  EntityId parameter;
} PositionalArgument;

typedef struct ProductLink {
  const Record *record;
  uint32_t next;
} ProductLink;

typedef struct FieldPair {
  EntityId first, second;
} FieldPair;

typedef struct StatementStart {
  Location at;
  EntityId first_entity;
} StatementStart;

typedef struct SymbolIndex {
  Records *records;
  Session *session;
  VEC(Entity) entities; // in the order of reading; the first is a blank
  VEC(Mention) mentions;
  VEC(StatementStart) statements; // in the order of reading
  VEC(PositionalArgument) arguments;
  VEC(ProductLink) products;   // the first is a blank
  VEC(FieldPair) set_together; // unrelated fields that one let sets
  IntMap names;                // see index_find
  IntMap sites;                // the statements that make records, by an Origin's location
  VEC(uint32_t) stamps;        // by entity, for the union of sets of ancestors
  uint32_t stamp;
} SymbolIndex;

// After the records are loaded from the root. It reports nothing.
SymbolIndex *index_build(Records *records, Source *root);
void index_destroy(SymbolIndex *index);

// The pointer lasts until an entity is added.
static inline Entity *entity_of(const SymbolIndex *index, EntityId id) {
  assert(id < index->entities.count);
  return &index->entities.items[id];
}

static inline const char *entity_name(const SymbolIndex *index, EntityId id) {
  const Symbol name = entity_of(index, id)->name;
  return name ? symbol_text(&index->session->symbols, name) : "";
}

// Visits the records that a def or a defm makes, or that a loop's iterator takes part in.
#define EACH_PRODUCT(link, index, id)                                                              \
  for (const ProductLink *(link) = (index)->products.items + entity_of(index, id)->first_product;  \
       (link)->record; (link) = (index)->products.items + (link)->next)

// Finding by name

typedef enum NameSpace {
  SPACE_TYPE, // classes and deftypes
  SPACE_MULTICLASS,
  SPACE_VALUE,     // defs and global variables
  SPACE_ANY_FIELD, // the first field of each name
  // These have an owner.
  SPACE_FIELD,
  SPACE_PARAMETER,
  SPACE_COUNT,
} NameSpace;

EntityId index_find(const SymbolIndex *index, NameSpace space, EntityId owner, Symbol name);
// A def or a global variable. A generated name gets its entity on first use.
EntityId index_find_value(SymbolIndex *index, Symbol name);
// A field of its own or of an ancestor.
EntityId index_find_field(const SymbolIndex *index, EntityId record, Symbol name);
// Whether its scope is one statement or block.
bool index_is_local(const SymbolIndex *index, EntityId id);
// Whether a record or a type is of the class, or of each class of a common type.
bool index_is_a(const SymbolIndex *index, EntityId record, EntityId class);

// Finding by place

// The name that holds the location or else ends there, or null.
const Mention *index_mention_at(const SymbolIndex *index, Location at);
// The first entity of the statements that are read after the location; `end` if there is none.
EntityId index_first_after(const SymbolIndex *index, Location at, EntityId end);
// The def, defm or loop with the location of a record or of one of its origins.
EntityId index_site(const SymbolIndex *index, Location at);
// The text of a range; it is cut short at the end of its first source. No NUL follows it.
const char *index_text(const SymbolIndex *index, Range range, int *length);

// Relations

typedef VEC(const Record *) FoundRecords;

// Takes a flag for each entity, and adds those that go by the same name for the same reason: fields
// that meet in a record or a let, and defs in the two branches of an `if`.
void index_add_namesakes(const SymbolIndex *index, EntityId id, bool *is_included);
// Appends the record of a generated name, those that a statement makes, or a class's defs.
void index_find_records(const SymbolIndex *index, EntityId id, FoundRecords *found);
// Appends the records that a computed name may be that of.
void index_match_computed(const SymbolIndex *index, EntityId id, FoundRecords *found);

// As TableGen spells it; `?` stands for what is unknown.
void static_type_print(const SymbolIndex *index, StaticType type, Buffer *out);

#endif
