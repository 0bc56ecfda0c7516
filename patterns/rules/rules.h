// What dagfold/Rules.td adds to the stages of patterns/. A Rule becomes a Pattern whose result is
// its nonterminal, with the operands that it yields as children; see pattern_goal.
#ifndef DAGFOLD_PATTERNS_RULES_RULES_H
#define DAGFOLD_PATTERNS_RULES_RULES_H

#include "patterns/infer/elaborator.h"

// rules.c

void elaborate_rules(Elaborator *elaborator);

// nonterminals.c

// Works out what each nonterminal has from its rules, and refuses a grammar that cannot work.
void close_nonterminals(PatternSet *set, const TypedPatterns *patterns, Reporter *reporter);

// yields.c

// Checks that rules yield, and patterns name, as many operands as each nonterminal has, and that
// the instructions which get them can take them.
void check_yields(const PatternSet *set, const TypedPatterns *patterns, const TreePool *pool,
                  Reporter *reporter);

// costs.c

void check_costs(const PatternSet *set, Reporter *reporter);

#endif
