// Types a stated meaning for one use. Types spread between values that a profile makes the same,
// first from casts and registers, then from the result, and last from immediates.
#include "patterns/infer/elaborator.h"
#include "patterns/prove/goal.h"
#include "patterns/read/reader.h"

typedef struct Typer {
  Goal *goal;
  Spec *spec;
  Values operands;
  VEC(Tree *) trees; // operands first
  bool has_changed;
} Typer;

static TypeId *types_of(const Tree *tree) { return (TypeId *)tree->types; }

static const char *name_of_type(const Typer *typer, TypeId type) {
  return typer->goal->target->types.items[type].name;
}

static void refuse(Typer *typer, const char *why) {
  const Records *const records = typer->goal->target->records;
  Session *const session = records_session(records);
  if (typer->spec->is_broken)
    return;
  typer->spec->is_broken = true;
  report_error(session, record_location(typer->spec->record), "in the meaning of '%s', %s",
               record_name(records, typer->spec->subject), why);
  record_note_origins(records, typer->spec->record);
  report_note(session, record_location(typer->goal->pattern->record), "this pattern uses it");
}

static TypeId settled_type(const Typer *typer, TypeSet types) {
  const Goal *const goal = typer->goal;
  const SetFacts *const facts = type_set_facts(&goal->prover->set->reader->type_sets, types);
  return types != UNKNOWN_TYPES && facts->is_concrete
             ? facts->first[goal->mode == ANY_MODE ? DEFAULT_MODE : goal->mode]
             : NO_TYPE;
}

// Null unless the tree names one operand.
static const Value *operand_of(const Typer *typer, const Tree *tree) {
  VEC_EACH (parameter, &typer->spec->parameters)
    if (tree->name && parameter->name == tree->name && tree->term->kind != TERM_COMPLEX)
      return &typer->operands.items[parameter->first];
  return NULL;
}

static Tree *copy_tree(Typer *typer, const Node *node) {
  Arena *const arena = &typer->goal->pool.arena;
  Tree *const tree = arena_zeroed(arena, sizeof(Tree) + node->child_count * sizeof(Tree *));
  *tree = (Tree){.name = node->name,
                 .child_count = node->child_count,
                 .type_count = node->type_count,
                 .is_leaf = node->is_leaf,
                 .term = node->term,
                 .annotations = node->annotations,
                 .types = ARENA_ARRAY(arena, TypeId, node->type_count + 1U)};
  for (uint32_t i = 0; i < node->child_count; i++)
    tree->children[i] = copy_tree(typer, node->children[i]);
  for (uint32_t i = 0; i < node->type_count; i++)
    types_of(tree)[i] = settled_type(typer, node_slots(node)[i].types);
  const Value *const operand = operand_of(typer, tree);
  const TermKind kind = node->term->kind;
  if (!tree->types[0] && (kind == TERM_COMPLEX || (operand && kind == TERM_VALUE_TYPE)))
    types_of(tree)[0] = settled_type(typer, node->term->types);
  if (!tree->types[0] && operand && !operand->is_number)
    types_of(tree)[0] = operand->layout.type;
  VEC_PUSH(&typer->trees, tree);
  return tree;
}

// Null for a position that the node does not have.
static TypeId *type_at(const Tree *tree, int32_t position) {
  const uint32_t at = (uint32_t)position;
  if (at < tree->type_count)
    return &types_of(tree)[at];
  return at - tree->type_count < tree->child_count ? types_of(tree->children[at - tree->type_count])
                                                   : NULL;
}

static void apply_constraint(Typer *typer, const Tree *tree, const TypeConstraint *constraint) {
  TypeId fixed = settled_type(typer, constraint->types);
  TypeId *const first = type_at(tree, constraint->positions[0]);
  TypeId *const second =
      constraint->positions[1] == FIXED_TYPES ? &fixed : type_at(tree, constraint->positions[1]);
  if ((constraint->rule != RULE_SAME && constraint->rule != RULE_NARROW) || !first || !second ||
      *first == *second || (second == &fixed && !fixed))
    return;
  if (*first && *second) {
    refuse(typer, goal_text(typer->goal, "'%s' needs one type, but has %s and %s", tree->term->name,
                            name_of_type(typer, *first), name_of_type(typer, *second)));
    return;
  }
  *first = *second = *first | *second;
  typer->has_changed = true;
}

static void spread_types(Typer *typer) {
  do {
    typer->has_changed = false;
    VEC_EACH (tree, &typer->trees)
      if ((*tree)->term->kind == TERM_NODE)
        VEC_EACH (constraint, &(*tree)->term->node->constraints)
          apply_constraint(typer, *tree, constraint);
  } while (typer->has_changed && !is_exhausted(typer->goal));
}

static void suggest(Typer *typer, TypeId *slot, TypeId type) {
  if (*slot || !type)
    return;
  *slot = type;
  spread_types(typer);
}

static TypeId type_named(const Typer *typer, const char *name) {
  const Target *const target = typer->goal->target;
  return target_type(target, records_def(target->records, name));
}

static void settle_the_rest(Typer *typer) {
  VEC_EACH (each, &typer->trees) {
    const Value *const operand = operand_of(typer, *each);
    if (operand)
      suggest(typer, types_of(*each),
              operand->layout.type ? operand->layout.type : type_named(typer, "i64"));
    else if (!strcmp(opcode_spelling(typer->goal->target, *each), "ISD::SETCC"))
      suggest(typer, types_of(*each), type_named(typer, "i1"));
  }
  VEC_EACH (each, &typer->trees)
    for (uint32_t i = 0; i < (*each)->type_count; i++)
      if (!(*each)->types[i] && (*each)->term->kind == TERM_NODE)
        refuse(typer, goal_text(typer->goal, "nothing gives a type to '%s'; cast it",
                                (*each)->term->name));
}

static void check_literals(Typer *typer) {
  const Target *const target = typer->goal->target;
  VEC_EACH (each, &typer->trees) {
    const Term *const term = (*each)->term;
    const TypeId type =
        (*each)->types[0] ? target->types.items[(*each)->types[0]].element : NO_TYPE;
    if (term->kind == TERM_LITERAL && type && !literal_fits(target, term->literal, type))
      refuse(typer, goal_text(typer->goal, "%lld does not fit in %s", (long long)term->literal,
                              name_of_type(typer, type)));
  }
}

const Tree *type_spec(Goal *goal, Spec *spec, Values operands, TypeList types) {
  assert(operands.count >= spec->operand_count);
  Typer typer = {goal, spec, operands};
  const Tree *const root = copy_tree(&typer, spec->value);
  spread_types(&typer);
  for (uint32_t i = 0; i < types.count && i < root->type_count; i++)
    suggest(&typer, &types_of(root)[i], types.items[i]);
  settle_the_rest(&typer);
  check_literals(&typer);
  VEC_FREE(&typer.trees);
  return spec->is_broken ? NULL : root;
}
