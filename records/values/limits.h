// The limits of evaluation. docs/language.md states them for users.
#ifndef DAGFOLD_RECORDS_VALUES_LIMITS_H
#define DAGFOLD_RECORDS_VALUES_LIMITS_H

enum {
  MAX_BITS = 1 << 16,          // of a bits type
  MAX_ITEMS = 4000000,         // of a list or a dag
  MAX_STRING = 1 << 24,        // bytes
  MAX_HEIGHT = 10000,          // of a value or a type
  STACK_SIZE = 256 << 20,      // room for the deepest recursion that these limits allow
  MAX_DEPTH = 50000,           // steps of evaluation that wait on one another
  MAX_RECURSION = 5000,        // instances that wait on one another
  MAX_INIT_TYPES = 1 << 20,    // distinct ones
  MAX_MEMBERS = 1 << 20,       // fields of a record, and its ancestors
  MAX_PARAMETERS = 1000,       // of a class or a multiclass
  MAX_RECORDS = 4000000,       // defs, and again their copies in loops and multiclasses
  MAX_WORK = 250000000,        // steps of evaluation, in all
  MAX_VALUE_WORDS = 1 << 28,   // 1 GiB of values, in all
  MAX_TEXT = 1 << 29,          // bytes of strings made by operators, in all
  MAX_PRINTED_ITEMS = 1 << 25, // of one value, counting shared parts each time
};

#endif
