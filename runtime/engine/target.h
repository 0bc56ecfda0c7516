// What a generated selector says about its target: types, nodes, instructions and registers.
// Every generated header holds a copy of this one, so the copies must come from one version.
#ifndef DAGFOLD_TARGET_H
#define DAGFOLD_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Clang warns of an unused inline function in a source file, which is where a copy may be.
#ifdef __GNUC__
#define DAGFOLD_INLINE static inline __attribute__((unused))
#else
#define DAGFOLD_INLINE static inline
#endif

// Whether the large tables may be given as the bytes of a 64-bit little-endian machine.
#ifndef DAGFOLD_HAS_IMAGES
#if defined(__BYTE_ORDER__) && defined(__SIZEOF_POINTER__)
#define DAGFOLD_HAS_IMAGES (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && __SIZEOF_POINTER__ == 8)
#else
#define DAGFOLD_HAS_IMAGES 0
#endif
#endif

// Types, opcodes, instructions, registers and classes are numbered from 1. 0 stands for none.

// The opcode, in every target, of a node that only joins chains. Those are its operands.
enum { DAGFOLD_TOKEN_FACTOR = 1 };

// The instruction, in every target, that gives its one operand as a value. A pattern whose whole
// result is a register or an immediate builds it.
enum { DAGFOLD_COPY = 1 };

enum { DAGFOLD_INTEGER = 1, DAGFOLD_FLOAT = 2, DAGFOLD_VECTOR = 4, DAGFOLD_SCALABLE = 8 };

typedef struct DagfoldType {
  const char *name;
  uint32_t bits;    // of the whole value; the least, if it is scalable
  uint16_t element; // a vector's element type, or the type itself
  uint16_t flags;
} DagfoldType;

typedef struct DagfoldRegister {
  const char *name;              // of the record
  const char *assembly;          // its AsmName
  const uint16_t *sub_registers; // the direct ones; ends with 0
  uint32_t encoding;
  uint32_t alt_names;      // for dagfold_alt_name
  const uint16_t *aliases; // as its record lists them; ends with 0
  // Whether no allocator can move a value out of it and back, as with condition flags.
  bool is_flags;
  uint16_t family; // for dagfold_sub_register
  uint32_t units;  // for dagfold_units
} DagfoldRegister;

typedef struct DagfoldRegisterClass {
  const char *name;
  const uint16_t *registers; // in allocation order; ends with 0
  const uint16_t *types;     // in any hardware mode; ends with 0
  uint32_t register_count;
  bool is_allocatable;
  int32_t copy_cost; // negative if its registers cannot be copied
} DagfoldRegisterClass;

// All are in bits.
typedef struct DagfoldClassSizes {
  uint32_t bits; // of a register
  uint32_t spill_bits, spill_alignment;
} DagfoldClassSizes;

// Where a sub-register lies. Either is -1 if the description leaves it open.
typedef struct DagfoldBitRange {
  int32_t offset, bits;
} DagfoldBitRange;

// A hardware mode that changes some of those sizes. Mode 0 is the default.
typedef struct DagfoldSizeMode {
  const char *name;
  const uint32_t *features; // it holds if they all do; ends with 0. Null if pruning rules it out
} DagfoldSizeMode;

enum {
  DAGFOLD_MAY_LOAD = 1 << 0,
  DAGFOLD_MAY_STORE = 1 << 1,
  DAGFOLD_HAS_SIDE_EFFECTS = 1 << 2,
  DAGFOLD_IS_TERMINATOR = 1 << 3,
  DAGFOLD_IS_BRANCH = 1 << 4,
  DAGFOLD_IS_INDIRECT_BRANCH = 1 << 5,
  DAGFOLD_IS_BARRIER = 1 << 6,
  DAGFOLD_IS_CALL = 1 << 7,
  DAGFOLD_IS_RETURN = 1 << 8,
  DAGFOLD_IS_COMPARE = 1 << 9,
  DAGFOLD_IS_COMMUTABLE = 1 << 10,
  DAGFOLD_IS_MOVE_IMMEDIATE = 1 << 11,
  DAGFOLD_IS_MOVE_REGISTER = 1 << 12,
  DAGFOLD_IS_REMATERIALIZABLE = 1 << 13,
  DAGFOLD_IS_PSEUDO = 1 << 14,
  DAGFOLD_HAS_DELAY_SLOT = 1 << 15,
  DAGFOLD_USES_CUSTOM_INSERTER = 1 << 16,
  DAGFOLD_IS_VARIADIC = 1 << 17,
  DAGFOLD_MAY_TRAP = 1 << 18, // with neither of these two, it may trap if what it covers may
  DAGFOLD_NEVER_TRAPS = 1 << 19
};

typedef struct DagfoldInstruction {
  const char *name;
  const char *assembly;          // its AsmString, as written
  const uint16_t *implicit_uses; // registers; these two end with 0
  const uint16_t *implicit_defs;
  const uint32_t *operands; // for dagfold_operand_info
  unsigned operand_count;   // outputs, then inputs; each sub-operand counts
  unsigned output_count;
  uint32_t flags;
  uint32_t size; // in bytes: its Size, or on the prelude that of its Inst; 0 if not known
} DagfoldInstruction;

typedef struct DagfoldOperandInfo {
  const char *name;          // in `outs` or `ins`, without the $; sub-operands share it
  const char *part_name;     // a sub-operand's own name, or ""
  const char *kind;          // the record that the operand is declared with, such as "GPR" or "mem"
  const char *print_method;  // that record's PrintMethod, or ""
  unsigned part, part_count; // its place among the sub-operands; 0 of 1 for a plain operand
  unsigned register_class;
  int tied_to; // for an input, the output that must have the same register; otherwise -1
  bool is_early_clobber;
  const char *part_print_method; // the PrintMethod of a sub-operand's own record, or ""
  unsigned type;                 // the Type of an Operand, or 0
} DagfoldOperandInfo;

enum {
  DAGFOLD_NODE_HAS_CHAIN = 1 << 0,
  DAGFOLD_NODE_NEEDS_GLUE = 1 << 1,
  DAGFOLD_NODE_GIVES_GLUE = 1 << 2,
  DAGFOLD_NODE_MAY_LOAD = 1 << 3,
  DAGFOLD_NODE_MAY_STORE = 1 << 4,
  DAGFOLD_NODE_HAS_SIDE_EFFECTS = 1 << 5,
  DAGFOLD_NODE_HAS_ACCESS = 1 << 6,
  DAGFOLD_NODE_IS_ATOMIC = 1 << 7,
  DAGFOLD_NODE_MAY_TRAP = 1 << 8,
  DAGFOLD_NODE_DIVIDES = 1 << 9, // it traps only if its second operand is 0 or -1
  DAGFOLD_NODE_BRANCHES = 1 << 10,
  DAGFOLD_NODE_TERMINATES = 1 << 11,
  DAGFOLD_NODE_MORE_OPERANDS = 1 << 12, // it may have more than its count says
  DAGFOLD_NODE_MORE_RESULTS = 1 << 13,
  DAGFOLD_NODE_MAY_BECOME_TRAP = 1 << 14 // a pattern for it has an instruction with `mayTrap`
};

// What an SDTypeProfile says about one value. Positions count the results, then the operands.
typedef struct DagfoldTypeRule {
  uint16_t type;   // or 0 if that is not fixed
  uint8_t same_as; // the first position that has the same type, which may be its own
  uint8_t flags;   // that its type must have
} DagfoldTypeRule;

// An opcode. It has the effects of any of its SDNodes, and the constraints that they all have.
typedef struct DagfoldNodeInfo {
  uint32_t flags;
  unsigned result_count, operand_count; // without chain and glue
  const DagfoldTypeRule *rules;         // by position
  unsigned rule_count;                  // later positions are free
} DagfoldNodeInfo;

// The kinds of name that dagfold_find knows.
typedef enum DagfoldNameKind {
  DAGFOLD_OPCODES,    // an SDNode's record name, "add", or its Opcode, "ISD::ADD"
  DAGFOLD_TYPES,      // "i32"
  DAGFOLD_CONDITIONS, // "SETEQ"
  DAGFOLD_INTRINSICS, // "int_ctpop"
  DAGFOLD_FEATURES,   // a Predicate's record name
  DAGFOLD_HOOKS,
  DAGFOLD_NAME_KINDS
} DagfoldNameKind;

typedef struct DagfoldName {
  uint32_t text, number;
} DagfoldName;

typedef struct DagfoldNames {
  const DagfoldName *items; // several may have one number; the usual one comes first
  uint32_t count;
  uint32_t limit; // one more than the greatest number
} DagfoldNames;

// The large tables hold offsets, not pointers, so that a program needs no relocations for them.
typedef struct DagfoldInstructionRow {
  uint32_t name, assembly, shape;
} DagfoldInstructionRow;

// A target that is pruned to one machine has rows only for the instructions that remain.
enum { DAGFOLD_GROUP_SIZE = 32 };

typedef struct DagfoldInstructionGroup {
  uint32_t members; // a bit for each of so many numbers: whether it has a row
  uint32_t first_row;
} DagfoldInstructionGroup;

typedef struct DagfoldShapeRow {
  uint32_t operands, implicit_uses, implicit_defs, flags;
  uint16_t operand_count, output_count;
  uint16_t first_flags_result; // the first of its results that lies in flags, or 0xffff
  uint32_t size;
} DagfoldShapeRow;

typedef struct DagfoldNodeRow {
  uint32_t flags, rules, operand_count;
  uint16_t result_count, rule_count;
} DagfoldNodeRow;

typedef struct DagfoldOperandRow {
  uint32_t name, part_name, kind, print_method, part_print_method;
  uint16_t part, part_count, register_class, type;
  int16_t tied_to;
  bool is_early_clobber;
} DagfoldOperandRow;

// Registers that are built alike form a family, and share its rows, which are sorted by index.
typedef struct DagfoldSubRegisterRow {
  uint16_t index, base, step;
} DagfoldSubRegisterRow;

DAGFOLD_INLINE unsigned dagfold_row_register(const DagfoldSubRegisterRow *row, uint32_t reg) {
  return (row->base + row->step * reg) & 0xffff;
}

struct DagfoldSelector;
struct DagfoldOutcome;

typedef struct DagfoldTarget {
  const char *name;
  // The same as PREFIX_select.
  struct DagfoldOutcome (*select)(const struct DagfoldSelector *selector, void *node);
  // Each limit is one more than the greatest number.
  unsigned type_limit, register_limit, class_limit, instruction_limit, pattern_limit;
  const DagfoldType *types;
  const DagfoldRegister *registers;
  const DagfoldRegisterClass *classes;
  DagfoldNames names[DAGFOLD_NAME_KINDS];
  const char *register_prefix; // the first RegisterPrefix among its AssemblyParserVariants, or ""
  // The functions below read the rest.
  const char *text;
  const uint16_t *lists;
  const DagfoldInstructionRow *instruction_rows;
  const DagfoldInstructionGroup *instruction_groups; // null unless it is pruned
  const DagfoldShapeRow *shape_rows;
  const uint32_t *operand_lists;
  const DagfoldOperandRow *operand_rows;
  const uint32_t *name_lists; // each is a count, and then offsets into the text
  const DagfoldNodeRow *node_rows;
  const DagfoldTypeRule *type_rules;
  const DagfoldClassSizes *class_sizes; // these two go by number, and then by mode
  const DagfoldBitRange *index_ranges;
  const DagfoldSubRegisterRow *sub_register_rows;
  const uint32_t *families; // the first row of each
  const uint16_t *unit_lists;
  // These are for hosts again.
  const DagfoldSizeMode *size_modes;
  unsigned size_mode_limit, sub_register_index_limit, unit_limit;
} DagfoldTarget;

DAGFOLD_INLINE DagfoldNodeInfo dagfold_node_info(const DagfoldTarget *target, unsigned opcode) {
  const DagfoldNodeRow *const row = &target->node_rows[opcode];
  const DagfoldNodeInfo info = {row->flags, row->result_count, row->operand_count,
                                target->type_rules + row->rules, row->rule_count};
  return info;
}

// Whether the number is an instruction's, and pruning has not left that out.
DAGFOLD_INLINE bool dagfold_has_instruction(const DagfoldTarget *target, unsigned number) {
  const DagfoldInstructionGroup *const groups = target->instruction_groups;
  return number && number < target->instruction_limit &&
         (!groups ||
          groups[number / DAGFOLD_GROUP_SIZE].members >> number % DAGFOLD_GROUP_SIZE & 1);
}

DAGFOLD_INLINE uint32_t dagfold_count_bits(uint32_t bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

// An instruction that is left out has the empty row of number 0.
DAGFOLD_INLINE const DagfoldInstructionRow *dagfold_instruction_row(const DagfoldTarget *target,
                                                                    unsigned number) {
  if (target->instruction_groups) {
    const DagfoldInstructionGroup group = target->instruction_groups[number / DAGFOLD_GROUP_SIZE];
    const uint32_t bit = UINT32_C(1) << number % DAGFOLD_GROUP_SIZE;
    number =
        group.members & bit ? group.first_row + dagfold_count_bits(group.members & (bit - 1)) : 0;
  }
  return &target->instruction_rows[number];
}

DAGFOLD_INLINE DagfoldInstruction dagfold_instruction(const DagfoldTarget *target,
                                                      unsigned number) {
  const DagfoldInstructionRow *const row = dagfold_instruction_row(target, number);
  const DagfoldShapeRow *const shape = &target->shape_rows[row->shape];
  const DagfoldInstruction instruction = {target->text + row->name,
                                          target->text + row->assembly,
                                          target->lists + shape->implicit_uses,
                                          target->lists + shape->implicit_defs,
                                          target->operand_lists + shape->operands,
                                          shape->operand_count,
                                          shape->output_count,
                                          shape->flags,
                                          shape->size};
  return instruction;
}

DAGFOLD_INLINE DagfoldOperandInfo dagfold_operand_info(const DagfoldTarget *target,
                                                       const DagfoldInstruction *instruction,
                                                       unsigned index) {
  const DagfoldOperandRow *const row = &target->operand_rows[instruction->operands[index]];
  const DagfoldOperandInfo info = {target->text + row->name,
                                   target->text + row->part_name,
                                   target->text + row->kind,
                                   target->text + row->print_method,
                                   row->part,
                                   row->part_count,
                                   row->register_class,
                                   row->tied_to,
                                   row->is_early_clobber,
                                   target->text + row->part_print_method,
                                   row->type};
  return info;
}

// One of a register's AltNames, or null past the last.
DAGFOLD_INLINE const char *dagfold_alt_name(const DagfoldTarget *target, unsigned reg,
                                            unsigned index) {
  const uint32_t *const list = target->name_lists + target->registers[reg].alt_names;
  return index < list[0] ? target->text + list[1 + index] : NULL;
}

// The first of the size modes that holds under a selector's features, or else 0.
DAGFOLD_INLINE unsigned dagfold_size_mode(const DagfoldTarget *target, const bool *features) {
  for (unsigned mode = 1; mode < target->size_mode_limit; mode++) {
    const uint32_t *feature = target->size_modes[mode].features;
    while (feature && *feature && features && features[*feature])
      feature++;
    if (feature && !*feature)
      return mode;
  }
  return 0;
}

DAGFOLD_INLINE DagfoldClassSizes dagfold_class_sizes(const DagfoldTarget *target,
                                                     unsigned register_class, unsigned mode) {
  return target->class_sizes[register_class * target->size_mode_limit + mode];
}

DAGFOLD_INLINE DagfoldBitRange dagfold_sub_register_range(const DagfoldTarget *target,
                                                          unsigned index, unsigned mode) {
  return target->index_ranges[index * target->size_mode_limit + mode];
}

// The part of the register, at any depth, that the index names; or 0.
DAGFOLD_INLINE unsigned dagfold_sub_register(const DagfoldTarget *target, unsigned reg,
                                             unsigned index) {
  const uint32_t *const family = target->families + target->registers[reg].family;
  for (uint32_t low = family[0], high = family[1]; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    const DagfoldSubRegisterRow *const row = &target->sub_register_rows[middle];
    if (row->index == index)
      return dagfold_row_register(row, reg);
    if (row->index < index)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

// The first member of the class that has this part at the index, or 0. It searches the class.
DAGFOLD_INLINE unsigned dagfold_super_register(const DagfoldTarget *target, unsigned part,
                                               unsigned index, unsigned register_class) {
  const uint16_t *member = target->classes[register_class].registers;
  while (*member && dagfold_sub_register(target, *member, index) != part)
    member++;
  return part ? *member : 0;
}

// The register's units, as ascending ranges: a first unit, one more than the last, and so on until
// a 0. Two registers overlap exactly if they share a unit.
DAGFOLD_INLINE const uint16_t *dagfold_units(const DagfoldTarget *target, unsigned reg) {
  return target->unit_lists + target->registers[reg].units;
}

// Whether writing one may change the other, through parts at any depth or Aliases.
DAGFOLD_INLINE bool dagfold_registers_overlap(const DagfoldTarget *target, unsigned one,
                                              unsigned other) {
  const uint16_t *a = dagfold_units(target, one), *b = dagfold_units(target, other);
  while (a[0] && b[0]) {
    if (a[1] <= b[0])
      a += 2;
    else if (b[1] <= a[0])
      b += 2;
    else
      return true;
  }
  return false;
}

// The number that has this name, or 0. These functions search, so call them when setting up.
DAGFOLD_INLINE unsigned dagfold_find(const DagfoldTarget *target, DagfoldNameKind kind,
                                     const char *name) {
  const DagfoldNames *const names = &target->names[kind];
  for (uint32_t i = 0; i < names->count; i++)
    if (strcmp(target->text + names->items[i].text, name) == 0)
      return names->items[i].number;
  return 0;
}

DAGFOLD_INLINE unsigned dagfold_find_instruction(const DagfoldTarget *target, const char *name) {
  unsigned number = target->instruction_limit - 1;
  while (number &&
         (!dagfold_has_instruction(target, number) ||
          strcmp(target->text + dagfold_instruction_row(target, number)->name, name) != 0))
    number--;
  return number;
}

DAGFOLD_INLINE unsigned dagfold_find_register(const DagfoldTarget *target, const char *name) {
  unsigned number = target->register_limit - 1;
  while (number && strcmp(target->registers[number].name, name) != 0)
    number--;
  return number;
}

DAGFOLD_INLINE unsigned dagfold_find_class(const DagfoldTarget *target, const char *name) {
  unsigned number = target->class_limit - 1;
  while (number && strcmp(target->classes[number].name, name) != 0)
    number--;
  return number;
}

// The usual name of this number, or "".
DAGFOLD_INLINE const char *dagfold_name(const DagfoldTarget *target, DagfoldNameKind kind,
                                        unsigned number) {
  const DagfoldNames *const names = &target->names[kind];
  for (uint32_t i = 0; i < names->count; i++)
    if (names->items[i].number == number)
      return target->text + names->items[i].text;
  return "";
}

#endif
