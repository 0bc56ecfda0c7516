// Follows a constant from the source through the result's transforms, and asks for a value that the
// source accepts and the operand's own test rejects.
#include "patterns/check/check.h"

#include "patterns/check/node_tests.h"
#include "patterns/infer/operand_kinds.h"
#include "patterns/target/description/schema.h"

// One value of a result.
typedef struct Flow {
  Conditions *conditions;
  const Pattern *pattern;
  Symbol name;          // of the constant in the source, if it comes from there
  const Formula *start; // its number there
  const Formula *given; // all that holds when the pattern is chosen
  bool is_exact;        // no other code has a say in it
  bool is_vouched_for;  // C++ makes it, and may well keep it in range
} Flow;

// Whether code on the node may look at what is below it.
static bool may_test_operands(Flow *flow, const Tree *tree) {
  const Formula *const tests = tests_pass(flow->conditions, tree, &flow->is_exact);
  return tree->term->kind == TERM_COMPLEX || formula_reads(tests, FORMULA_OPERAND);
}

// Returns whether the name is in the tree.
static bool gather_tests(Flow *flow, const Tree *tree) {
  if (tree->name == flow->name) {
    const Formula *const tests = tests_pass(flow->conditions, tree, &flow->is_exact);
    flow->given = both(flow->conditions, flow->given, tests);
    return true;
  }
  bool has_name = false;
  for (uint32_t i = 0; i < tree->child_count; i++)
    has_name |= gather_tests(flow, tree->children[i]);
  if (has_name && may_test_operands(flow, tree))
    flow->is_exact = false;
  return has_name;
}

// LLVM's C++ makes the operands of a target's own nodes. Where the pattern has no test at all, it
// also leaves target constants and lane numbers to C++, and an intrinsic's to the front end.
static bool is_vouched_for(const Target *target, SourceBinding binding) {
  const Tree *const parent = binding.parent;
  if (is_made_by_target(target, parent) && !tree_intrinsic(parent))
    return true;
  const bool is_lane = parent && parent->children[parent->child_count - 1] == binding.tree &&
                       (has_opcode(target, parent, "ISD::EXTRACT_VECTOR_ELT") ||
                        has_opcode(target, parent, "ISD::INSERT_VECTOR_ELT"));
  return !binding.tree->annotations->calls.count &&
         (is_lane || binding.tree->term->role != ROLE_IMMEDIATE ||
          is_made_by_target(target, parent));
}

static Subject follow_name(Flow *flow, Symbol name) {
  const Target *const target = flow->conditions->set->target;
  const SourceBinding binding = find_binding(flow->pattern->source, NULL, name);
  const Subject subject = binding.tree ? subject_of(flow->conditions, binding.tree) : (Subject){0};
  if (!subject.number)
    return subject;
  flow->name = name;
  flow->start = subject.number;
  gather_tests(flow, flow->pattern->source);
  flow->is_vouched_for = target->dialect->implies_features && is_vouched_for(target, binding);
  return subject;
}

static Subject transformed(Flow *flow, const Tree *tree, Subject subject) {
  Conditions *const conditions = flow->conditions;
  if (!subject.number || !tree->term->transform->code)
    return subject;
  const Meaning *const meaning =
      meaning_of_transform(conditions->set->meanings, tree->term->transform);
  if (meaning->obstacle)
    return (Subject){0};
  flow->given = both(conditions, flow->given, apply_code(conditions, meaning->is_defined, subject));
  if (!meaning->value)
    return subject;
  const Formula *const type = meaning->type ? apply_code(conditions, meaning->type, subject) : NULL;
  const TypeId made = type && formula_is_known(type) ? (TypeId)type->value : tree->types[0];
  const Formula *const number = apply_code(conditions, meaning->value, subject);
  return (Subject){made ? number_at_type(conditions, number, made) : NULL, subject.opcode, made};
}

// The number is null where it is not known.
static Subject follow(Flow *flow, const Tree *tree) {
  Conditions *const conditions = flow->conditions;
  if (tree->term->kind == TERM_TRANSFORM && tree->child_count == 1)
    return transformed(flow, tree, follow(flow, tree->children[0]));
  if (tree->name)
    return follow_name(flow, tree->name);
  if (tree->term->kind != TERM_LITERAL)
    return (Subject){0};
  const Formula *const number = formula_word(&conditions->pool, tree->term->literal);
  return (Subject){number_at_type(conditions, number, tree->types[0]), .type = tree->types[0]};
}

// An operand with a transform tests what goes into that. Returns null if the result does not show.
static const Tree *tested_part(const Schema *schema, const Record *operand, const Tree *value) {
  const Record *const transform = field_record(schema, operand, FIELD_OperandTransform);
  if (!transform || !field_string(schema, transform, FIELD_XFormFunction))
    return value;
  return value->term->record == transform && value->child_count == 1 ? value->children[0] : NULL;
}

typedef struct RangeSearch {
  Conditions *conditions;
  const Pattern *pattern;
  bool wants_vouched;
  Arena *arena;
  const char *reason;
} RangeSearch;

static const char *describe(const RangeSearch *search, const Flow *flow, Placement placement,
                            const Formula *number) {
  const Symbols *const symbols = search->conditions->set->target->symbols;
  const long long end = value_in_example(search->conditions, number);
  const long long start = flow->name ? value_in_example(search->conditions, flow->start) : end;
  const char *const operand = arena_format(
      search->arena, "operand $%s of '%s' takes %s", symbol_text(symbols, placement.operand->name),
      placement.instruction->name, placement.operand->class->name);
  if (!flow->name)
    return arena_format(search->arena, "%s, but gets %lld", operand, end);
  const char *const name = symbol_text(symbols, flow->name);
  return start == end ? arena_format(search->arena, "%s, but $%s may be %lld", operand, name, end)
                      : arena_format(search->arena, "%s, but gets %lld when $%s is %lld", operand,
                                     end, name, start);
}

// Whether the operand's transform makes the same of some number that passes its test, as one that
// takes the low half does. The number is the example's.
static bool may_fit_once_transformed(const RangeSearch *search, const NodePredicate *test,
                                     const Tree *transform, Subject subject) {
  Conditions *const conditions = search->conditions;
  Flow flow = {conditions, .given = requirements_hold(conditions, search->pattern->requirements)};
  subject.number = formula_word(&conditions->pool, value_in_example(conditions, subject.number));
  const Formula *const made = transformed(&flow, transform, subject).number;
  subject.number = any_number(conditions, (TypeId)subject.type);
  const Formula *const other = transformed(&flow, transform, subject).number;
  const Formula *const passes = test_passes(conditions, test, subject);
  return !made || !other ||
         !never_holds(conditions,
                      both(conditions, both(conditions, flow.given, passes),
                           formula_pair(&conditions->pool, FORMULA_EQUAL, made, other)));
}

static bool may_not_fit(void *context, Placement placement) {
  RangeSearch *const search = context;
  Conditions *const conditions = search->conditions;
  const Schema *const schema = conditions->set->target->schema;
  const Record *const operand = placement.operand->class->record;
  if (placement.operand->class->register_class || !is_a(schema, operand, CLASS_PatFrags))
    return false;
  NodePredicate test = {0};
  read_predicate_code(schema, operand, &test);
  const Tree *const value = test.code ? tested_part(schema, operand, placement.value) : NULL;
  Flow flow = {conditions, search->pattern, .is_exact = true,
               .given = requirements_hold(conditions, search->pattern->requirements)};
  const Subject subject = value ? follow(&flow, value) : (Subject){0};
  if (!subject.number || !flow.is_exact || flow.is_vouched_for != search->wants_vouched)
    return false;
  const Formula *const fits = test_passes(conditions, &test, subject);
  const Formula *const fails = fits ? but_not(conditions, flow.given, fits) : NULL;
  if (!fails || fails->inputs & ~PLAIN_INPUTS || !choose_example(conditions, fails))
    return false;
  search->reason = describe(search, &flow, placement, subject.number);
  return value == placement.value ||
         !may_fit_once_transformed(search, &test, placement.value, subject);
}

Finding find_range_fault(Conditions *conditions, const Pattern *pattern, FindingKind kind,
                         Arena *arena) {
  assert(kind == FINDING_OPERAND_RANGE || kind == FINDING_IMPLIED_RANGE);
  RangeSearch search = {conditions, pattern, kind == FINDING_IMPLIED_RANGE, arena};
  const Placement found = find_placement(conditions->set, pattern, may_not_fit, &search);
  if (!found.instruction)
    return (Finding){0};
  return (Finding){kind, pattern->record, pattern, .instruction = found.instruction->record,
                   .reason = search.reason};
}
