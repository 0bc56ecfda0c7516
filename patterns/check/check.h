// What can be told about final patterns by comparing them: which are dead, which only a tie-break
// separates, and the findings of --check that follow from that.
#ifndef DAGFOLD_PATTERNS_CHECK_CHECK_H
#define DAGFOLD_PATTERNS_CHECK_CHECK_H

#include "patterns/check/conditions.h"
#include "patterns/encoding/encodings.h"
#include "records/history.h"

// shadows.c: patterns that can never be chosen.

// For each pattern, by rank: a better pattern that applies whenever it does, or null. The caller
// frees the array. That holds whatever the features are and whatever the hooks answer. In the
// cheapest cover, the better one may come later.
const Pattern **find_shadows(const PatternSet *set);
// Adds those that hold where features imply what they say, and understood code runs as written.
void add_deduced_shadows(Conditions *conditions, const Pattern **shadows);

typedef struct Hiding {
  // The name of a test, and of a Predicate, that only the better pattern has; or null.
  const char *deduced_test, *deduced_predicate;
  bool differs_in_class; // the sources name other register classes for one value
  bool builds_the_same;
} Hiding;

Hiding how_hidden(Conditions *conditions, const Pattern *shadow, const Pattern *hidden);

// Why no graph can match the pattern, or null if one may.
const char *why_unmatchable(const Pattern *pattern, Arena *arena);

// Whether two patterns match the same graphs under the same requirements, whatever their names.
bool have_same_source(const PatternSet *set, const Pattern *first, const Pattern *second);
// Whether they also build the same from them.
bool are_duplicates(const PatternSet *set, const Pattern *first, const Pattern *second);

// rivals.c: patterns of one complexity that some graph, under some features, may match both of.
// Code is assumed to let it. Where rules or costs may set the two apart, they are no rivals.

// Whether that is so of two patterns, whatever their complexity.
bool may_compete(Conditions *conditions, const Pattern *first, const Pattern *second);

// For each pattern, by rank: its nearest rival from another definition, or null.
typedef struct Rivals {
  const Pattern **better;
  const Pattern **worse; // never of the better one's definition, which has won already
} Rivals;

// `is_wanted` says by rank which to look for, and null means all. The caller frees the arrays.
const Pattern **find_better_rivals(const PatternSet *set, const bool *is_wanted);
Rivals find_rivals(const PatternSet *set, const bool *is_wanted);
// Likewise, but of any complexity.
Rivals find_neighbours(const PatternSet *set, const bool *is_wanted);

// findings.c

typedef enum FindingKind {
  FINDING_SHADOWED,
  FINDING_DUPLICATE,
  FINDING_UNMATCHABLE,
  FINDING_MISSING_PREDICATE,
  FINDING_OPERAND_KIND,
  FINDING_OPERAND_RANGE,
  FINDING_UNUSED_NONTERMINAL,
  FINDING_DROPPED_PREDICATE,
  FINDING_OVERRIDDEN_LET,
  FINDING_IDLE_LET,
  FINDING_ENCODING_CONFLICT,
  FINDING_BAD_ENCODING,
  FINDING_FIELD_WIDTH,
  FINDING_BAD_ASSEMBLY,
  FINDING_BAD_ALIAS,
  FINDING_MISSING_SUBREGISTER,
  FINDING_IMPLIED_PREDICATE, // this and those below are off by default
  FINDING_ORDER,
  FINDING_REDUNDANT,
  FINDING_IMPLIED_RANGE,
  FINDING_REDUNDANT_LET,
  FINDING_IMPLIED_WIDTH,
  FINDING_KIND_COUNT,
} FindingKind;

// These kinds need the model of encodings, which takes a while to read.
static inline bool is_about_bits(FindingKind kind) {
  return kind == FINDING_ENCODING_CONFLICT || kind == FINDING_BAD_ENCODING ||
         kind == FINDING_FIELD_WIDTH || kind == FINDING_IMPLIED_WIDTH;
}

typedef struct Finding {
  FindingKind kind;
  const Record *record;           // null for no finding, and for a let that reaches nothing
  const Pattern *pattern, *other; // either may be null
  const Record *instruction, *predicate;
  // Or null. For a missing Predicate, features that show it; for a hidden pattern, what is deduced.
  const char *reason;
  Location text; // the def or defm at fault; the findings about one are reported together
  const FutileLet *let;
  const Override *override; // that drops the Predicate
  bool is_of_nonterminal;   // and so of no pattern
  bool is_worded;           // the reason is the whole message
} Finding;

typedef struct Findings {
  Finding *items;
  uint32_t count, capacity;
} Findings;

// A lapse in more places than this, such as the lack of one Predicate, is the description's habit.
enum { MOST_OVERSIGHTS = 3 };

// Those of the kinds that are on, in the order of the text. Reasons live in the arena. Patterns
// that the choice turns off are left out; it may be null.
Findings gather_findings(const PatternSet *set, const SubtargetChoice *choice,
                         const bool is_on[FINDING_KIND_COUNT], Arena *arena);

// Likewise, for a description of something else than a target: only those about lets.
Findings gather_let_findings(const Records *records, const bool is_on[FINDING_KIND_COUNT],
                             Arena *arena);

// Likewise, but only those about bits.
Findings gather_bit_findings(const PatternSet *set, const bool is_on[FINDING_KIND_COUNT],
                             Arena *arena);

// dead.c: gives each shadowed definition its final kind, its reason and its text.
void sort_hidden(Conditions *conditions, Findings *findings);

// nonterminals.c
void add_nonterminal_findings(const PatternSet *set, Findings *findings);

// predicates.c

// It does not look if the finding could only be of a kind that is off.
Finding find_missing_predicate(Conditions *conditions, const SubtargetChoice *choice,
                               const Pattern *pattern, const bool *is_on, Arena *arena);
// The same, for one that the pattern had until a let or a parent replaced its Predicates.
Finding find_dropped_predicate(Conditions *conditions, const SubtargetChoice *choice,
                               const Pattern *pattern, const Override *override, Arena *arena);
// A Predicate that is missing in many places is taken to be implied.
void excuse_habits(const Target *target, Findings *findings);

// lets.c: adds the lets that have no effect, of all kinds.
void add_let_findings(const Records *records, Findings *findings, Arena *arena);

// encodings.c: these add those about instructions' texts, and those about their bits.
void add_text_findings(const Target *target, Findings *findings, Arena *arena);
void add_bit_findings(Conditions *conditions, const bool *is_on, Findings *findings, Arena *arena);

// widths.c: adds the instructions that have an operand with more values than its field.
void add_width_findings(Conditions *conditions, const Encodings *encodings, Findings *findings,
                        Arena *arena);

// aliases.c: adds the defs of LLVM's class InstAlias that do not fit their instructions.
void add_alias_findings(const Target *target, Findings *findings, Arena *arena);

// subregisters.c: adds the patterns that apply an index to a class which lacks it.
void add_subregister_findings(const PatternSet *set, Findings *findings, Arena *arena);

// ranges.c: the first constant of this kind that may not fit its operand.
Finding find_range_fault(Conditions *conditions, const Pattern *pattern, FindingKind kind,
                         Arena *arena);

#endif
