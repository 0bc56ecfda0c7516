// How the two libraries that a description can be written on differ. On LLVM's Target.td, dagfold
// does as llvm-tblgen does, quirks and all, since LLVM's targets have grown around them. The
// prelude has no such past. docs/patterns.md lists the differences for users.
#ifndef DAGFOLD_PATTERNS_TARGET_DESCRIPTION_DIALECT_H
#define DAGFOLD_PATTERNS_TARGET_DESCRIPTION_DIALECT_H

#include "records/records.h"

typedef struct Dialect {
  // Code is C, and goes into the selector. Otherwise it is C++, for which the host gives hooks.
  bool has_c_code;

  // Faults that llvm-tblgen lets pass.
  bool rejects_ignored_text;  // such as a test in a result; otherwise a warning
  bool rejects_untyped_nodes; // otherwise the pattern is dropped
  bool checks_literals;       // that their bits are beyond doubt in their types
  bool checks_operand_lists;  // that variable_ops is last, and tied operands can share a register
  bool checks_destinations;   // that `set` agrees with the outputs, the Defs and the value
  bool checks_results;        // that instructions get their kinds of operands, and give all values
  bool checks_each_effect;    // that one node's store does not pass for another node's load

  // Instructions
  // Spaces must be inside "$a = $b" and "@earlyclobber $a", but not before the second, or alone.
  bool constraints_need_spaces;
  bool operands_need_strings; // an operand's PrintMethod and OperandType may not be `?`
  bool implicit_adds_defs;    // (implicit R) means that R is written, whatever Defs says
  // A plain Operand is an immediate, and a value is in a register unless the source says otherwise.
  bool knows_operand_kinds;

  // Fragments
  bool infers_fragments_first;      // which loses the casts on their operands
  bool keeps_wrapper_transforms;    // those of fragments that only wrap another
  bool keeps_transform_types;       // when the transform of a fragment becomes a node of the result
  bool overlooks_bare_memory_tests; // those without IsLoad or its kin are not listed or ranked
  bool access_needs_detail;         // IsLoad and its kin are errors without a further test
  bool atomics_have_scalar_type;    // ScalarMemoryVT may go with IsAtomic
  bool trusts_access_kinds;         // IsLoad may stand on a node that does not declare a load

  // Patterns
  bool builds_any_leaf_node;     // a result may hold any node without operands, not just timm's kin
  bool transforms_first_operand; // a transform of a complex pattern takes its first operand alone
  bool ranks_root_splats;        // immAllOnesV at the root outranks a splat of anything
  bool implies_features;         // unseen code makes some nodes only where the machine has them
  bool has_other_selectors;      // GlobalISel tells classes apart, and passes pick other encodings

  // Proofs
  bool lowers_in_code;       // unseen code picks the operands of some nodes, and may relax floats
  bool branches_on_booleans; // a select or a branch is only ever given what a comparison gives
} Dialect;

extern const Dialect prelude_dialect, llvm_dialect;

const Dialect *dialect_of(const Records *records);

#endif
