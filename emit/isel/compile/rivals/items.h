// A target's sources as a tree grammar in normal form: each distinct subtree is an item, whose
// operands are items.
#ifndef DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_ITEMS_H
#define DAGFOLD_EMIT_ISEL_COMPILE_RIVALS_ITEMS_H

#include "emit/isel/compile/constraints.h"

typedef struct Item {
  uint32_t index;
  uint32_t opcode;                // 0 for one that any node can be
  TypeId type;                    // NO_TYPE if that is not checked
  const Nonterminal *nonterminal; // or null
  const Term *content;            // the literal, condition, type or intrinsic that it must hold
  const Annotations *tests;
  uint32_t swap;   // its swappable_operand
  bool is_shared;  // whether its pattern has that value twice
  bool has_effect; // in it or under it
  bool is_operand; // of some item
  uint32_t operand_count;
  // By operand: the item, and where the position's views have it. Two more places are those of the
  // swappable operands in each other's views.
  struct Item **operands;
  uint32_t *places;
} Item;

typedef VEC(Item *) Items;

// An operand of a Terminal.
typedef struct OperandPosition {
  Items items;                // those that can be asked for there
  VEC(const int32_t *) views; // for automaton.c
  uint32_t done;
} OperandPosition;

// A kind of node.
typedef struct Terminal {
  uint32_t opcode; // 0 for all that no item has
  TypeId type;
  bool is_variadic, is_started;
  Items items; // those that such a node may be, as an operand
  struct {
    OperandPosition *items;
    uint32_t count;
  } positions;
} Terminal;

// A pattern or a rule.
typedef struct Production {
  const Item *root;
  int64_t cost;
  bool is_open; // whether it can fail for a reason that its items do not show
} Production;

typedef struct Grammar {
  Matcher *matcher;
  Items items;
  VEC(Terminal) terminals;
  Production *productions; // by rank
  Symbols keys;
  Arena arena;
} Grammar;

// Returns false if the target has what items cannot stand for. Free the grammar in either case.
bool grammar_build(Grammar *grammar, Matcher *matcher);
void grammar_free(Grammar *grammar);

#endif
