// How large a pattern may grow. Each limit is far above what real targets need.
#ifndef DAGFOLD_PATTERNS_TARGET_DESCRIPTION_LIMITS_H
#define DAGFOLD_PATTERNS_TARGET_DESCRIPTION_LIMITS_H

enum {
  MAX_PATTERN_DEPTH = 256,          // with fragments inlined
  MAX_OPERANDS = 4096,              // of one node or instruction
  MAX_RESULTS = 255,                // of one node
  MAX_VARIANTS = 10000,             // of one definition, alternatives included
  MAX_PATTERN_NODES = 1000000,      // made or visited for one definition
  MAX_OPERATIONS = 200000000,       // of inference or on variants, for one definition
  MAX_TUPLE_NAME = 4096,            // it joins the names of its parts, which may be tuples
  MAX_VARYING_TYPES = 4096,         // distinct ways in which a type depends on the mode
  MAX_INDEX_DEPTH = 16,             // of sub-register indices that are made of others
  MAX_SUB_REGISTER_STEPS = 1 << 25, // to find those of all registers
  MAX_NONTERMINALS = 1024,
  MAX_COST = 65535,         // of one instruction or rule
  MAX_COVER_COST = 1 << 28, // a pattern that would cost more counts as this
};

#endif
