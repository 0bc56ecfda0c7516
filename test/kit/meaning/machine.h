// A target, as the test sees it: the nodes that stand for operations, and what instructions do.
#ifndef DAGFOLD_TEST_KIT_MEANING_MACHINE_H
#define DAGFOLD_TEST_KIT_MEANING_MACHINE_H

#include "operations.h"
#include "random.h"

// An SDNode. Its operands and results are those of the operation, with the flags last or as glue.
typedef struct NodeName {
  const char *name;
  Op op;
  bool is_glued;
} NodeName;

// What each machine's file defines. Nodes that LLVM and the prelude name alike are not listed.
typedef struct Description {
  const DagfoldTarget *target;
  const NodeName *nodes; // ends with a null name
  const char *flags_register, *flags_type;
  bool has_all_types; // or only i32 and i64
  bool calls_have_results;
  unsigned rare_instructions; // how many that have a meaning may go unseen
  // Writes what it does in the language of microcode.h. Returns false if it is never selected.
  bool (*meaning_of)(const DagfoldInstruction *instruction, char *text, size_t size);
  // Called once; may be null.
  void (*set_hooks)(DagfoldHook **hooks);
  // Called for each graph.
  void (*choose_features)(bool *features, Random *random);
} Description;

extern const Description description;

typedef struct Machine {
  const DagfoldTarget *target;
  unsigned types[TYPE_COUNT];    // the target's numbers
  unsigned opcodes[OP_COUNT][2]; // likewise, or 0; the second is the glued form
  unsigned flags_register;
  const NodeName **nodes;      // by opcode
  struct Microcode *microcode; // by instruction
  DagfoldHook **hooks;
  bool *features;
} Machine;

Machine open_machine(void);
void close_machine(Machine *machine);
// Like dagfold_find, but ends the process if the target lacks the name.
unsigned find_name(DagfoldNameKind kind, const char *name);
// The test's name for one of the target's types.
Type type_from_number(const Machine *machine, unsigned number);

// Zeroed memory, or the end of the process.
void *allocate(size_t count, size_t size);

#endif
