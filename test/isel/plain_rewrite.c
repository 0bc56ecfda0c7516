// Builds the result of the pattern that the plain selector has matched.
#include "test/isel/plain.h"

typedef VEC(DagfoldOperand) Operands;

typedef struct Built {
  const Tree *tree;
  DagfoldNode node;
} Built;

typedef struct Rewrite {
  Plain *plain;
  Graph *graph;
  const Target *target;
  uint32_t properties; // of all the replaced nodes
  Operands fixed;
  VEC(DagfoldNode) accesses;
  VEC(Built) built;
} Rewrite;

static void add_operand(Rewrite *rewrite, const Tree *tree, Operands *operands);

static bool touches_memory(const Instruction *instruction) {
  return instruction_is(instruction, INSTRUCTION_MAY_LOAD) ||
         instruction_is(instruction, INSTRUCTION_MAY_STORE);
}

static bool some_part_touches_memory(const Tree *tree) {
  bool found = tree->term->kind == TERM_INSTRUCTION && touches_memory(tree->term->instruction);
  for (unsigned i = 0; i < tree->child_count; i++)
    found |= some_part_touches_memory(tree->children[i]);
  return found;
}

static bool is_ordered(const Instruction *instruction) {
  return touches_memory(instruction) || instruction->has_chain ||
         instruction_is(instruction, INSTRUCTION_HAS_SIDE_EFFECTS) ||
         instruction_is(instruction, INSTRUCTION_HAS_CONTROL_DEPENDENCE);
}

static void give_types(Rewrite *rewrite, const Tree *tree, const Instruction *instruction,
                       DagfoldBuild *build) {
  const Tree *const source = rewrite->plain->pattern->source;
  const bool is_outermost = tree == rewrite->plain->pattern->result;
  const unsigned outputs = instruction ? instruction->result_count : 0;
  unsigned *const types =
      ARENA_ARRAY(&rewrite->graph->arena, unsigned, tree->type_count + source->type_count);
  for (unsigned i = 0; i < tree->type_count || (is_outermost && i < source->type_count); i++)
    if (i < (is_outermost ? source->type_count : 1U) || i < outputs)
      types[build->type_count++] =
          type_of(rewrite->plain->trial, (i < tree->type_count ? tree : source)->types[i]);
  build->types = types;
}

static void give_root_parts(Rewrite *rewrite, DagfoldBuild *build) {
  const Plain *const plain = rewrite->plain;
  const Tree *const source = plain->pattern->source;
  const uint32_t properties = replaced_properties(plain, plain->visits.items);
  build->is_variadic = source->term->kind == TERM_NODE && (properties & NODE_VARIADIC);
  build->first_extra = source->child_count;
  build->fixed = rewrite->fixed.items;
  build->fixed_count = rewrite->fixed.count;
  build->glue = plain->glue;
  build->gives_glue = properties & NODE_OUT_GLUE;
}

// The instruction is null for DAGFOLD_COPY.
static DagfoldNode build_node(Rewrite *rewrite, const Tree *tree, const Instruction *instruction,
                              const Operands *operands) {
  Plain *const plain = rewrite->plain;
  const bool is_outermost = tree == plain->pattern->result;
  DagfoldBuild build = {.instruction = instruction ? instruction->index + 2 : DAGFOLD_COPY,
                        .operands = operands->items,
                        .operand_count = operands->count,
                        .root = plain->trial->root,
                        .chains = (DagfoldNode *)plain->chains.items,
                        .accesses = rewrite->accesses.items};
  give_types(rewrite, tree, instruction, &build);
  if (is_outermost)
    give_root_parts(rewrite, &build);
  if ((instruction && touches_memory(instruction)) ||
      (is_outermost && !some_part_touches_memory(tree)))
    build.access_count = rewrite->accesses.count;
  build.has_chain = (rewrite->properties & NODE_HAS_CHAIN) &&
                    (is_outermost || (instruction && is_ordered(instruction)));
  build.chain_count = build.has_chain ? plain->chains.count : 0;
  Node *const node = host_build(rewrite->graph, &build);
  if (build.has_chain) {
    plain->chains.count = 0;
    VEC_PUSH(&plain->chains, node);
  }
  VEC_PUSH(&rewrite->built, (Built){tree, node});
  return node;
}

static DagfoldNode build_instruction(Rewrite *rewrite, const Tree *tree) {
  VEC_EACH (built, &rewrite->built)
    if (built->tree == tree)
      return built->node;
  Trees inputs = {0};
  Operands operands = {0};
  result_operands(tree, &inputs);
  VEC_EACH (input, &inputs)
    add_operand(rewrite, *input, &operands);
  DagfoldNode node = build_node(rewrite, tree, tree->term->instruction, &operands);
  VEC_FREE(&inputs);
  VEC_FREE(&operands);
  return node;
}

static DagfoldNode build_undefined(Rewrite *rewrite, const Tree *tree) {
  VEC_EACH (instruction, &rewrite->target->instructions)
    if (strcmp((*instruction)->name, "IMPLICIT_DEF") == 0)
      return build_node(rewrite, tree, *instruction, &(Operands){0});
  abort();
}

static int64_t place_among(const Rewrite *rewrite, const char *class, const Record *def) {
  const Records *const records = rewrite->target->records;
  const RecordList defs =
      records_derived(records, records_class(records, class), &rewrite->graph->arena);
  int64_t place = 0;
  while (defs.items[place] != def)
    place++;
  return place;
}

static DagfoldOperand leaf_operand(Rewrite *rewrite, const Tree *tree, unsigned type) {
  const Term *const term = tree->term;
  switch (term->kind) {
  case TERM_LITERAL:
    return dagfold_immediate(term->literal, type);
  case TERM_REGISTER_CLASS:
    return dagfold_immediate(term->register_class->index + 1, 0);
  case TERM_SUBREGISTER_INDEX:
    return dagfold_immediate(place_among(rewrite, "SubRegIndex", term->record) + 1, 0);
  case TERM_CONDITION:
    return dagfold_immediate(number_of(rewrite->plain->trial, DAGFOLD_CONDITIONS, term->record), 0);
  case TERM_REGISTER:
    return dagfold_register(term->physical->index + 1, type);
  case TERM_UNDEFINED_TIED:
    return dagfold_use(dagfold_value(build_undefined(rewrite, tree), 0));
  default:
    return dagfold_register(0, type);
  }
}

static void add_operand(Rewrite *rewrite, const Tree *tree, Operands *operands) {
  const Plain *const plain = rewrite->plain;
  const Visit *const named = first_visit_named(plain, tree->name);
  const unsigned type = tree->type_count ? type_of(plain->trial, tree->types[0]) : 0;
  if (named && named->results) {
    for (unsigned i = 0; i < named->tree->term->complex->operand_count; i++)
      VEC_PUSH(operands, named->results[i]);
  } else if (named) {
    VEC_PUSH(operands, named->operand);
  } else if (tree->term->kind == TERM_INSTRUCTION) {
    VEC_PUSH(operands, dagfold_use(dagfold_value(build_instruction(rewrite, tree), 0)));
  } else if (!tree->child_count) {
    VEC_PUSH(operands, leaf_operand(rewrite, tree, type));
  } else {
    for (unsigned i = 0; i < tree->child_count; i++)
      add_operand(rewrite, tree->children[i], operands);
    if (!operands->count || tree->term->kind != TERM_TRANSFORM ||
        !transform_has_code(plain, tree->term->transform))
      return;
    DagfoldCall call = plain_call(plain, VEC_LAST(operands));
    call.results = &VEC_LAST(operands);
    *call.results = dagfold_immediate(0, type);
    transform_answer(plain->trial, tree->term->transform->code, &call);
  }
}

static void take_over(Rewrite *rewrite, DagfoldNode node) {
  const Plain *const plain = rewrite->plain;
  Node *const root = plain->trial->root;
  VEC_EACH (visit, &plain->visits)
    if (replaced_properties(plain, visit) & NODE_HAS_CHAIN)
      host_replace(rewrite->graph, dagfold_value(visit->operand.value.node, DAGFOLD_CHAIN),
                   dagfold_value(node, DAGFOLD_CHAIN));
  if (replaced_properties(plain, plain->visits.items) & NODE_OUT_GLUE)
    host_replace(rewrite->graph, dagfold_value(root, DAGFOLD_GLUE),
                 dagfold_value(node, DAGFOLD_GLUE));
  const Pattern *const pattern = plain->pattern;
  for (unsigned i = 0; i < pattern->source->type_count; i++) {
    const bool is_moved =
        pattern->result_order && i < pattern->result->term->instruction->result_count;
    host_replace(rewrite->graph, dagfold_value(root, i),
                 dagfold_value(node, is_moved ? pattern->result_order[i] : i));
  }
}

static void finish_without_instruction(Rewrite *rewrite, const Operands *operands) {
  const Pattern *const pattern = rewrite->plain->pattern;
  const uint32_t weighty = NODE_HAS_CHAIN | NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE | NODE_OUT_GLUE |
                           NODE_MEMORY_OPERAND | NODE_VARIADIC;
  if (operands->count == 1 && operands->items[0].kind == DAGFOLD_VALUE &&
      pattern->source->type_count == 1 && !(rewrite->properties & weighty) && !rewrite->fixed.count)
    host_replace(rewrite->graph, dagfold_value(rewrite->plain->trial->root, 0),
                 operands->items[0].value);
  else
    take_over(rewrite, build_node(rewrite, pattern->result, NULL, operands));
}

void plain_rewrite(Plain *plain) {
  Rewrite rewrite = {
      .plain = plain, .graph = &plain->trial->graph, .target = &plain->trial->set->target};
  VEC_EACH (visit, &plain->visits) {
    const Term *const term = visit->tree->term;
    rewrite.properties |= replaced_properties(plain, visit);
    if (replaced_properties(plain, visit) & NODE_MEMORY_OPERAND)
      VEC_PUSH(&rewrite.accesses, visit->operand.value.node);
    if (term->kind == TERM_REGISTER)
      VEC_PUSH(&rewrite.fixed,
               (DagfoldOperand){DAGFOLD_VALUE, 0, term->physical->index + 1, visit->operand.value});
  }
  Operands operands = {0};
  add_operand(&rewrite, plain->pattern->result, &operands);
  if (rewrite.built.count && VEC_LAST(&rewrite.built).tree == plain->pattern->result)
    take_over(&rewrite, VEC_LAST(&rewrite.built).node);
  else
    finish_without_instruction(&rewrite, &operands);
  VEC_FREE(&operands);
  VEC_FREE(&rewrite.fixed);
  VEC_FREE(&rewrite.accesses);
  VEC_FREE(&rewrite.built);
}
