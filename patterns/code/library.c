// Reads the built-ins, and indexes them by name.
#include "patterns/code/executor.h"
#include "support/source/embedded.h"

extern const EmbeddedFile embedded_builtins[];

static const CodeType primitive_types[] = {
#define INTEGER(name, bits, is_signed)                                                             \
  { name, CODE_TYPE_SCALAR, SORT_WORD, bits, is_signed, 1 }
    {"auto", CODE_TYPE_AUTO},
    {"T", CODE_TYPE_AUTO},
    {"void", CODE_TYPE_STRUCT},
    {"bool", CODE_TYPE_SCALAR, SORT_TRUTH, 1, false, 1},
    INTEGER("int8_t", 8, true),
    INTEGER("int16_t", 16, true),
    INTEGER("int32_t", 32, true),
    INTEGER("int64_t", 64, true),
    INTEGER("uint8_t", 8, false),
    INTEGER("uint16_t", 16, false),
    INTEGER("uint32_t", 32, false),
    INTEGER("uint64_t", 64, false),
    {"GraphNode", CODE_TYPE_SCALAR, SORT_NODE, .part_count = 1},
    {"EVT", CODE_TYPE_SCALAR, SORT_TYPE, .part_count = 1},
    {"NodeOpcode", CODE_TYPE_SCALAR, SORT_OPCODE, .part_count = 1},
    {"NodeCondition", CODE_TYPE_SCALAR, SORT_CONDITION, .part_count = 1},
};

const LibraryEntry *library_entry(const CodeReader *reader, Symbol name) {
  return &reader->entries.items[int_map_get(&reader->entry_numbers, name)];
}

const LibraryEntry *library_entry_named(const CodeReader *reader, const char *name) {
  return library_entry(reader, symbol_find(reader->symbols, name, strlen(name)));
}

// The pointer lasts until the next call.
static LibraryEntry *add_entry(CodeReader *reader, Symbol name) {
  if (!int_map_get(&reader->entry_numbers, name)) {
    int_map_put(&reader->entry_numbers, name, reader->entries.count);
    VEC_PUSH(&reader->entries, (LibraryEntry){0});
  }
  return (LibraryEntry *)library_entry(reader, name);
}

const CodeType *resolve_type(CodeReader *reader, const Syntax *written) {
  const CodeType *const type = library_entry(reader, written->name)->type;
  if (written->is_pointer && is_integer_type(type))
    refuse_code(reader, "it has a pointer to %s", type->name);
  const bool is_parameter = type->kind == CODE_TYPE_AUTO && !strcmp(type->name, "T");
  if (is_parameter && !reader->call.type_argument)
    refuse_code(reader, "it uses T");
  return is_parameter ? reader->call.type_argument : type;
}

static void add_primitives(CodeReader *reader) {
  for (const CodeType *type = primitive_types; type < primitive_types + COUNT_OF(primitive_types);
       type++) {
    const Symbol name = symbol_of(reader->symbols, type->name);
    add_entry(reader, name)->type = type;
    int_map_put(&reader->parser.classes, name, NAME_IS_TYPE);
    if (type->kind == CODE_TYPE_SCALAR)
      reader->sort_types[type->sort] = type; // for words, the last: uint64_t
  }
  reader->void_type = library_entry_named(reader, "void")->type;
  reader->int_type = library_entry_named(reader, "int32_t")->type;
  reader->size_type = library_entry_named(reader, "uint64_t")->type;
  for (FormulaOp op = 0; op < FORMULA_OP_COUNT; op++)
    if (formula_ops[op].name)
      add_entry(reader, symbol_of(reader->symbols, formula_ops[op].name))->primitive = op;
}

static const CodeType *struct_type(CodeReader *reader, const Syntax *definition) {
  CodeType *const type = ARENA_NEW(&reader->arena, CodeType);
  *type = (CodeType){symbol_text(reader->symbols, definition->name), CODE_TYPE_STRUCT};
  for (const Syntax *member = definition->parts[0]; member; member = member->next) {
    const CodeType *const scalar = resolve_type(reader, member->parts[0]);
    assert(type->part_count < MOST_CODE_PARTS && scalar->kind == CODE_TYPE_SCALAR);
    type->member_names[type->part_count] = member->parts[1]->name;
    type->member_types[type->part_count++] = scalar;
  }
  return type;
}

static void add_definition(CodeReader *reader, const Syntax *definition) {
  if (definition->kind == SYNTAX_DECLARATION) {
    for (const Syntax *variable = definition->parts[1]; variable; variable = variable->next)
      *add_entry(reader, variable->name) = (LibraryEntry){NULL, definition, variable};
    return;
  }
  LibraryEntry *const entry = add_entry(reader, definition->name);
  if (definition->kind == SYNTAX_FUNCTION)
    VEC_PUSH(&entry->functions, definition);
  else
    entry->type = definition->kind == SYNTAX_STRUCT ? struct_type(reader, definition)
                                                    : resolve_type(reader, definition->parts[0]);
}

// The first file is for both languages, the second for C, and the rest for C++.
void load_library(CodeReader *reader, bool is_c) {
  VEC_PUSH(&reader->entries, (LibraryEntry){0});
  add_primitives(reader);
  reader->parser.arena = &reader->arena;
  for (unsigned i = 0; embedded_builtins[i].name; i++) {
    if (i && (i == 1) != is_c)
      continue;
    const char *obstacle;
    const Syntax *const file = parse_code(&reader->parser, AS_LIBRARY, embedded_builtins[i].text,
                                          embedded_builtins[i].length, &obstacle);
    assert(file);
    for (const Syntax *definition = file->parts[0]; definition; definition = definition->next)
      add_definition(reader, definition);
  }
  reader->parser.arena = &reader->trees;
}
