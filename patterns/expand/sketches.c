// Sketches the nodes that an expansion matches and those that it makes.
#include "patterns/expand/constants.h"
#include "patterns/expand/coverage.h"
#include "patterns/target/description/schema.h"

typedef struct Sketcher {
  CoverageIndex *coverage;
  const Pattern *expansion;
  const Formula *root_number, *given;
  IntMap named; // by name: the index of a sketch, from 1
  IntMap made;  // likewise, by the index of a tree of the new nodes
} Sketcher;

Sketch *new_sketch(CoverageIndex *coverage, SketchKind kind, TypeList types,
                   uint32_t operand_count) {
  Sketch *const sketch = ARENA_NEW(&coverage->arena, Sketch);
  *sketch = (Sketch){.kind = kind,
                     .index = coverage->sketches.count,
                     .types = types,
                     .operands = ARENA_ARRAY(&coverage->arena, Sketch *, operand_count),
                     .operand_count = operand_count};
  VEC_PUSH(&coverage->sketches, sketch);
  return sketch;
}

Sketch *constant_sketch(CoverageIndex *coverage, TypeList types, const Formula *number) {
  FormulaPool *const pool = &coverage->conditions.pool;
  if (!number) {
    const Formula *const which = formula_word(pool, coverage->variable_count++);
    const Formula *const node = formula_make(pool, FORMULA_ARGUMENT, which, NULL, NULL);
    number = formula_make(pool, FORMULA_NUMBER, node, NULL, NULL);
  }
  Sketch *const sketch = new_sketch(coverage, SKETCH_NODE, types, 0);
  sketch->opcode = coverage->constant_opcode;
  const TypeId type = types.count ? types.items[0] : NO_TYPE;
  sketch->number = coverage->set->target->types.items[type].bits
                       ? number_at_type(&coverage->conditions, number, type)
                       : number;
  return sketch;
}

Symbol root_opcode(const CoverageIndex *coverage, const Tree *root) {
  return root->term->kind == TERM_NODE ? root->term->node->opcode : coverage->constant_opcode;
}

static TypeList types_of(const Tree *tree) { return (TypeList){tree->types, tree->type_count}; }

static Sketch *literal_sketch(Sketcher *sketcher, const Tree *tree) {
  CoverageIndex *const coverage = sketcher->coverage;
  return constant_sketch(coverage, types_of(tree),
                         formula_word(&coverage->conditions.pool, tree->term->literal));
}

static bool holds_content(const Tree *tree) {
  const TermKind kind = tree->term->kind;
  return kind == TERM_CONDITION || kind == TERM_INTRINSIC ||
         (kind == TERM_VALUE_TYPE && !tree->name);
}

static Sketch *content_sketch(Sketcher *sketcher, const Tree *tree) {
  const Target *const target = sketcher->coverage->set->target;
  const TermKind kind = tree->term->kind;
  Sketch *const sketch = new_sketch(sketcher->coverage, SKETCH_NODE, (TypeList){0}, 0);
  sketch->opcode =
      symbol_of(target->schema->symbols, kind == TERM_CONDITION   ? "ISD::CONDCODE"
                                         : kind == TERM_INTRINSIC ? "ISD::TargetConstant"
                                                                  : "ISD::VALUETYPE");
  sketch->content = kind == TERM_VALUE_TYPE ? target->types.items[tree->term->value_type].record
                                            : tree->term->record;
  return sketch;
}

typedef Sketch *SketchMaker(Sketcher *sketcher, const Tree *tree);

// A selector reads a commutative node with its constant last.
static Sketch *node_sketch(Sketcher *sketcher, const Tree *tree, SketchMaker *make) {
  const Target *const target = sketcher->coverage->set->target;
  Sketch *const sketch =
      new_sketch(sketcher->coverage, SKETCH_NODE, types_of(tree), tree->child_count);
  sketch->opcode = tree->term->node->opcode;
  sketch->may_trap =
      tree_properties(tree) & NODE_MAY_TRAP ||
      (sketch->opcode &&
       flags_of_opcode(symbol_text(target->symbols, sketch->opcode)) & DAGFOLD_NODE_MAY_TRAP);
  for (uint32_t i = 0; i < tree->child_count; i++)
    sketch->operands[i] = make(sketcher, tree->children[i]);
  Sketch **const pair = sketch->operands + (tree_intrinsic(tree) != NULL);
  if (tree_properties(tree) & NODE_COMMUTATIVE &&
      pair + 2 <= sketch->operands + tree->child_count && pair[0]->number && !pair[1]->number) {
    Sketch *const constant = pair[0];
    pair[0] = pair[1];
    pair[1] = constant;
  }
  return sketch;
}

static Subject subject_of_constant(const Sketch *constant) {
  return (Subject){constant->number, constant->opcode, constant->types.items[0]};
}

static Sketch *tested_constant(Sketcher *sketcher, const Tree *tree) {
  Conditions *const conditions = &sketcher->coverage->conditions;
  const bool is_root = tree == sketcher->expansion->source;
  Sketch *const sketch =
      constant_sketch(sketcher->coverage, types_of(tree), is_root ? sketcher->root_number : NULL);
  VEC_EACH (call, &tree->annotations->calls) {
    const Formula *const passes = call->predicate->code ? test_passes(conditions, call->predicate,
                                                                      subject_of_constant(sketch))
                                                        : NULL;
    sketcher->given = passes ? both(conditions, sketcher->given, passes) : sketcher->given;
  }
  return sketch;
}

static Sketch *known_sketch(const Sketcher *sketcher, const IntMap *map, uint32_t key) {
  const uint32_t known = int_map_get(map, key);
  return known ? sketcher->coverage->sketches.items[known - 1] : NULL;
}

static Sketch *source_sketch(Sketcher *sketcher, const Tree *tree) {
  CoverageIndex *const coverage = sketcher->coverage;
  Sketch *sketch = tree->name ? known_sketch(sketcher, &sketcher->named, tree->name) : NULL;
  if (sketch)
    return sketch;
  if (tree->term->kind == TERM_LITERAL)
    sketch = literal_sketch(sketcher, tree);
  else if (is_operation(coverage->set->target, tree, CONSTANT_OPCODE))
    sketch = tested_constant(sketcher, tree);
  else if (tree->term->kind == TERM_NODE)
    sketch = node_sketch(sketcher, tree, source_sketch);
  else
    sketch = holds_content(tree) ? content_sketch(sketcher, tree)
                                 : new_sketch(coverage, SKETCH_UNKNOWN, types_of(tree), 0);
  if (tree->name)
    int_map_put(&sketcher->named, tree->name, sketch->index + 1);
  return sketch;
}

static Sketch *made_sketch(Sketcher *sketcher, const Tree *tree);

// Null if the transform is not understood.
static const Formula *transformed(Sketcher *sketcher, const Transform *transform,
                                  const Sketch *operand) {
  Conditions *const conditions = &sketcher->coverage->conditions;
  if (!transform->code)
    return operand->number;
  const Meaning *const meaning = meaning_of_transform(conditions->set->meanings, transform);
  const Formula *const number =
      meaning->value ? apply_code(conditions, meaning->value, subject_of_constant(operand)) : NULL;
  return number && !formula_reads(number, FORMULA_SUBJECT) ? number : NULL;
}

static Sketch *computed_constant(Sketcher *sketcher, const Tree *tree) {
  static const FormulaOp operations[DF_NO_ARITHMETIC] = {
      [DF_SUM] = FORMULA_ADD,           [DF_DIFFERENCE] = FORMULA_SUBTRACT,
      [DF_PRODUCT] = FORMULA_MULTIPLY,  [DF_BITS_OF_BOTH] = FORMULA_AND,
      [DF_BITS_OF_EITHER] = FORMULA_OR, [DF_BITS_OF_ONE] = FORMULA_XOR};
  CoverageIndex *const coverage = sketcher->coverage;
  if (tree->term->kind == TERM_LITERAL)
    return literal_sketch(sketcher, tree);
  const Sketch *const first = made_sketch(sketcher, tree->children[0]);
  const Formula *const number =
      tree->term->kind == TERM_TRANSFORM
          ? transformed(sketcher, tree->term->transform, first)
          : formula_pair(&coverage->conditions.pool,
                         operations[arithmetic_of(coverage->set->target, tree)], first->number,
                         made_sketch(sketcher, tree->children[1])->number);
  return constant_sketch(coverage, types_of(tree), number);
}

static Sketch *made_sketch(Sketcher *sketcher, const Tree *tree) {
  Sketch *sketch = tree->name ? known_sketch(sketcher, &sketcher->named, tree->name)
                              : known_sketch(sketcher, &sketcher->made, tree->index);
  if (sketch)
    return sketch;
  assert(!tree->name);
  if (is_constant_part(sketcher->coverage->set->target, sketcher->expansion, tree))
    sketch = computed_constant(sketcher, tree);
  else
    sketch = holds_content(tree) ? content_sketch(sketcher, tree)
                                 : node_sketch(sketcher, tree, made_sketch);
  sketch->is_new = !holds_content(tree);
  int_map_put(&sketcher->made, tree->index, sketch->index + 1);
  return sketch;
}

SketchedExpansion sketch_expansion(CoverageIndex *coverage, const Pattern *expansion,
                                   const Formula *number) {
  Sketcher sketcher = {coverage, expansion, number,
                       formula_truth(&coverage->conditions.pool, true)};
  Sketch *const source = source_sketch(&sketcher, expansion->source);
  Sketch *const nodes = made_sketch(&sketcher, expansion->result);
  int_map_free(&sketcher.named);
  int_map_free(&sketcher.made);
  return (SketchedExpansion){source, nodes, sketcher.given};
}
