// Tree grammars. Include this after dagfold/Target.td, or after LLVM's Target.td.
#ifndef DAGFOLD_RULES_TD
#define DAGFOLD_RULES_TD

// Marks a description in which the classes below are dagfold's.
class DagfoldRules;

// A value that its Rules take apart into this many operands, as for an addressing mode.
class Nonterminal<ValueType type, int operands> : ComplexPattern<type, operands, "", [], [], 0>;

// One way to match a nonterminal. `operands` is (ops ...), with what a pattern's result may give
// to an instruction.
class Rule<Nonterminal goal, dag source, dag operands> {
  Nonterminal Goal = goal;
  dag PatternToMatch = source;
  dag Operands = operands;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
  int Cost = 0; // for --cover=cheapest, besides that of any instructions among the operands
}

// Rewrites a node that no pattern covers into `nodes`, which are then selected.
class Expand<dag source, dag nodes> {
  dag PatternToMatch = source;
  dag Nodes = nodes;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
  bit IsOptional = false; // whether it applies only where all its nodes can be selected
}

#endif
