// Builds the result of the pattern that the plain selector has matched.
#include "test/isel/plain.h"

typedef VEC(DagfoldOperand) Operands;

typedef struct Rewrite {
  Plain *plain;
  Graph *graph;
  const Target *target;
  uint32_t properties; // of all the replaced nodes
  Mention *next;       // the first that the walk over the result has not passed
  unsigned kept_count; // of the last kept_operands
} Rewrite;

static void add_operand(Rewrite *rewrite, const Tree *tree, Operands *operands);

static void give_types(Rewrite *rewrite, const Tree *tree, const Instruction *instruction,
                       DagfoldBuild *build) {
  const Tree *const source = rewrite->plain->pattern->source;
  const bool is_outermost = tree == rewrite->plain->pattern->result;
  const unsigned outputs =
      instruction ? inferred_of(rewrite->plain->trial->set, instruction)->result_count : 0;
  unsigned *const types =
      ARENA_ARRAY(&rewrite->graph->arena, unsigned, tree->type_count + source->type_count);
  for (unsigned i = 0; i < tree->type_count || (is_outermost && i < source->type_count); i++)
    if (i < (is_outermost ? source->type_count : 1U) || i < outputs)
      types[build->type_count++] =
          type_of(rewrite->plain->trial, (i < tree->type_count ? tree : source)->types[i]);
  build->types = types;
}

static bool overlaps(const Register *one, const Register *other) {
  bool found = one == other;
  VEC_EACH (part, &one->parts)
    found = found || overlaps(*part, other);
  return found;
}

static bool reads(const Mention *mention, const Register *physical) {
  bool found = false;
  if (mentioned(mention))
    VEC_EACH (used, &mentioned(mention)->uses)
      found |= overlaps(*used, physical) || overlaps(physical, *used);
  return found;
}

static bool takes_register(const Plain *plain, const Mention *mention, const Register *physical) {
  bool is_read = false;
  VEC_EACH (other, &plain->mentions)
    is_read |= reads(other, physical);
  return is_read ? reads(mention, physical) : mention == &VEC_LAST(&plain->mentions);
}

static void give_matched_parts(Rewrite *rewrite, const Mention *mention, DagfoldBuild *build) {
  const Plain *const plain = rewrite->plain;
  Arena *const arena = &rewrite->graph->arena;
  DagfoldOperand *const fixed = ARENA_ARRAY(arena, DagfoldOperand, plain->visits.count);
  DagfoldNode *const accesses = ARENA_ARRAY(arena, DagfoldNode, plain->visits.count);
  VEC_EACH (visit, &plain->visits) {
    const Term *const term = visit->tree->term;
    if ((replaced_properties(plain, visit) & NODE_MEMORY_OPERAND) &&
        performs(plain, mention, visit))
      accesses[build->access_count++] = visit->operand.value.node;
    if (term->kind == TERM_REGISTER && takes_register(plain, mention, term->physical))
      fixed[build->fixed_count++] =
          (DagfoldOperand){DAGFOLD_VALUE, 0, term->physical->index + 1, visit->operand.value};
  }
  build->fixed = fixed;
  build->accesses = accesses;
}

static DagfoldNode build_node(Rewrite *rewrite, Mention *mention, const Operands *operands) {
  Plain *const plain = rewrite->plain;
  const Instruction *const instruction = mentioned(mention);
  const Tree *const source = plain->pattern->source;
  const uint32_t at_root = replaced_properties(plain, plain->visits.items);
  const bool is_outermost = mention == &VEC_LAST(&plain->mentions);
  const bool takes_glue = mention == plain->glue_taker || mention >= plain->glue_giver;
  DagfoldBuild build = {
      .instruction = instruction ? instruction->index + 2 : DAGFOLD_COPY,
      .operands = operands->items,
      .operand_count = operands->count,
      .root = plain->trial->root,
      .has_chain = (rewrite->properties & NODE_HAS_CHAIN) && (is_outermost || is_ordered(mention)),
      .chains = (DagfoldNode *)plain->chains.items,
      .glue = takes_glue ? plain->glue : NULL,
      .gives_glue = (at_root & NODE_OUT_GLUE) && mention >= plain->glue_giver,
      .is_variadic = is_outermost && source->term->kind == TERM_NODE && (at_root & NODE_VARIADIC),
      .first_extra = source->child_count};
  build.chain_count = build.has_chain ? plain->chains.count : 0;
  give_types(rewrite, mention->tree, instruction, &build);
  give_matched_parts(rewrite, mention, &build);
  Node *const node = mention->built = host_build(rewrite->graph, &build);
  if (build.has_chain) {
    plain->chains.count = 0;
    VEC_PUSH(&plain->chains, node);
  }
  if (takes_glue)
    plain->glue = build.gives_glue ? node : NULL;
  return node;
}

static void add_inputs(Rewrite *rewrite, const Mention *mention, Operands *operands) {
  Trees inputs = {0};
  result_operands(rewrite->plain->trial->set, mention->tree, &inputs);
  rewrite->next = rewrite->plain->mentions.items + mention->first_below;
  VEC_EACH (input, &inputs)
    add_operand(rewrite, *input, operands);
  VEC_FREE(&inputs);
}

// Whether two mentions of one tree have no effect but the very same loads.
static bool are_one(const Plain *plain, const Mention *earlier, const Mention *later) {
  const Mention *const first = plain->mentions.items + later->first_below;
  for (;; earlier--, later--) {
    const Visit *const load = is_ordered(later) ? only_load_of(plain, later) : NULL;
    if (is_ordered(later) && (!load || load != only_load_of(plain, earlier)))
      return false;
    if (later == first)
      return true;
  }
}

static DagfoldNode build_instruction(Rewrite *rewrite, const Tree *tree) {
  Mention *mention = rewrite->next;
  while (mention->tree != tree)
    mention++;
  VEC_EACH (earlier, &rewrite->plain->mentions)
    if (!mention->built && earlier->tree == tree && are_one(rewrite->plain, earlier, mention))
      mention->built = earlier->built;
  if (!mention->built) {
    Operands operands = {0};
    add_inputs(rewrite, mention, &operands);
    build_node(rewrite, mention, &operands);
    VEC_FREE(&operands);
  }
  rewrite->next = mention + 1;
  return mention->built;
}

static bool is_ready(const Plain *plain, const Mention *load) {
  VEC_EACH (other, &plain->mentions)
    if (other->is_free && !other->built &&
        is_chained_after(only_load_of(plain, load)->operand.value.node,
                         only_load_of(plain, other)->operand.value.node))
      return false;
  return true;
}

// Their addresses come first, from left to right.
static void build_free_loads(Rewrite *rewrite) {
  Plain *const plain = rewrite->plain;
  Mention *const mentions = plain->mentions.items;
  Operands *const inputs = ARENA_ARRAY(&rewrite->graph->arena, Operands, plain->mentions.count);
  for (uint32_t i = 0; i < plain->mentions.count; i++)
    if (mentions[i].is_free)
      add_inputs(rewrite, &mentions[i], &inputs[i]);
  for (uint32_t i = 0; i < plain->mentions.count; i++)
    if (mentions[i].is_free && !mentions[i].built && is_ready(plain, &mentions[i])) {
      build_node(rewrite, &mentions[i], &inputs[i]);
      VEC_FREE(&inputs[i]);
      i = UINT32_MAX;
    }
  rewrite->next = mentions;
}

static DagfoldNode build_undefined(Rewrite *rewrite, const Tree *tree) {
  DagfoldBuild build = {.root = rewrite->plain->trial->root};
  VEC_EACH (instruction, &rewrite->target->instructions)
    if (strcmp((*instruction)->name, "IMPLICIT_DEF") == 0) {
      build.instruction = (*instruction)->index + 2;
      give_types(rewrite, tree, *instruction, &build);
      return host_build(rewrite->graph, &build);
    }
  abort();
}

static int64_t as_constant(const Rewrite *rewrite, int64_t number, unsigned type) {
  const ValueType *const facts = &rewrite->target->types.items[type];
  const bool is_number = (facts->is_integer || facts->is_float) && !facts->is_vector;
  return is_number ? at_width(rewrite->plain->trial, number, type) : number;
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
    return dagfold_immediate(as_constant(rewrite, term->literal, type), type);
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

static DagfoldOperand *kept_operands(Rewrite *rewrite, const Tree *tree) {
  Operands operands = {0};
  Trees inputs = {0};
  if (tree->term->kind == TERM_INSTRUCTION)
    result_operands(rewrite->plain->trial->set, tree, &inputs);
  for (unsigned i = 0; i < (inputs.count ? inputs.count : tree->child_count); i++)
    add_operand(rewrite, inputs.count ? inputs.items[i] : tree->children[i], &operands);
  DagfoldOperand *const kept =
      ARENA_ARRAY(&rewrite->graph->arena, DagfoldOperand, operands.count + 1);
  for (unsigned i = 0; i < operands.count; i++)
    kept[i] = operands.items[i];
  rewrite->kept_count = operands.count;
  VEC_FREE(&inputs);
  VEC_FREE(&operands);
  return kept;
}

static DagfoldOperand plan_instruction(Rewrite *rewrite, const Tree *tree, unsigned type) {
  Planned *const planned = ARENA_NEW(&rewrite->graph->arena, Planned);
  const DagfoldOperand *const operands = kept_operands(rewrite, tree);
  planned->type = type;
  planned->build = (DagfoldBuild){.instruction = tree->term->instruction->index + 2,
                                  .operands = operands,
                                  .operand_count = rewrite->kept_count,
                                  .types = &planned->type,
                                  .type_count = 1,
                                  .root = rewrite->plain->trial->root};
  return dagfold_use(dagfold_value(planned, PLANNED));
}

DagfoldOperand *plain_yield(Plain *plain) {
  Rewrite rewrite = {plain, &plain->trial->graph, plain->trial->set->target,
                     .next = plain->mentions.items};
  return kept_operands(&rewrite, plain->pattern->result);
}

static void build_planned(Graph *graph, DagfoldOperand *operands, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    Planned *const planned = planned_of(operands[i]);
    if (planned && !planned->built) {
      build_planned(graph, (DagfoldOperand *)planned->build.operands, planned->build.operand_count);
      planned->built = host_build(graph, &planned->build);
    }
    if (planned)
      operands[i].value = dagfold_value(planned->built, 0);
  }
}

// They come before the pattern's own, in the order in which the result names them.
static void build_instructions_of_rules(Rewrite *rewrite, const Tree *tree) {
  Visit *const named = (Visit *)first_visit_named(rewrite->plain, tree->name);
  if (named && named->results)
    build_planned(rewrite->graph, named->results, named->tree->term->complex->operand_count);
  else if (named)
    build_planned(rewrite->graph, &named->operand, 1);
  for (unsigned i = 0; !named && i < tree->child_count; i++)
    build_instructions_of_rules(rewrite, tree->children[i]);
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
    for (unsigned i = 0; named->is_result && i < further_count(named->tree); i++)
      VEC_PUSH(operands, named->further[i]);
  } else if (tree->term->kind == TERM_INSTRUCTION && pattern_goal(plain->pattern)) {
    VEC_PUSH(operands, plan_instruction(rewrite, tree, type));
  } else if (tree->term->kind == TERM_INSTRUCTION) {
    VEC_PUSH(operands, dagfold_use(dagfold_value(build_instruction(rewrite, tree), 0)));
  } else if (!tree->child_count) {
    VEC_PUSH(operands, leaf_operand(rewrite, tree, type));
  } else {
    const uint32_t first = operands->count;
    for (unsigned i = 0; i < tree->child_count; i++)
      add_operand(rewrite, tree->children[i], operands);
    if (!operands->count || tree->term->kind != TERM_TRANSFORM ||
        !transform_has_code(plain, tree->term->transform))
      return;
    operands->count = first + 1; // the first of a complex pattern's
    DagfoldCall call = plain_call(plain, VEC_LAST(operands));
    call.results = &VEC_LAST(operands);
    *call.results = dagfold_immediate(0, type);
    transform_answer(plain->trial, tree->term->transform->code, &call);
    if (call.results->kind == DAGFOLD_IMMEDIATE && !tree->annotations->open_types)
      call.results->number = as_constant(rewrite, call.results->number, call.results->type);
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
        pattern->result_order && i < pattern->result->term->inferred->result_count;
    host_replace(rewrite->graph, dagfold_value(root, i),
                 dagfold_value(node, is_moved ? pattern->result_order[i] : i));
  }
}

static void finish_without_instruction(Rewrite *rewrite, const Operands *operands) {
  const Pattern *const pattern = rewrite->plain->pattern;
  const uint32_t weighty = NODE_HAS_CHAIN | NODE_IN_GLUE | NODE_OPTIONAL_IN_GLUE | NODE_OUT_GLUE |
                           NODE_MEMORY_OPERAND | NODE_VARIADIC;
  bool has_fixed = false;
  VEC_EACH (visit, &rewrite->plain->visits)
    has_fixed |= visit->tree->term->kind == TERM_REGISTER;
  if (operands->count == 1 && operands->items[0].kind == DAGFOLD_VALUE &&
      pattern->source->type_count == 1 && !(rewrite->properties & weighty) && !has_fixed)
    host_replace(rewrite->graph, dagfold_value(rewrite->plain->trial->root, 0),
                 operands->items[0].value);
  else
    take_over(rewrite, build_node(rewrite, &VEC_LAST(&rewrite->plain->mentions), operands));
}

void plain_rewrite(Plain *plain) {
  Rewrite rewrite = {
      .plain = plain, .graph = &plain->trial->graph, .target = plain->trial->set->target};
  VEC_EACH (visit, &plain->visits)
    rewrite.properties |= replaced_properties(plain, visit);
  build_instructions_of_rules(&rewrite, plain->pattern->result);
  build_free_loads(&rewrite);
  Operands operands = {0};
  add_operand(&rewrite, plain->pattern->result, &operands);
  if (VEC_LAST(&plain->mentions).built)
    take_over(&rewrite, VEC_LAST(&plain->mentions).built);
  else
    finish_without_instruction(&rewrite, &operands);
  VEC_FREE(&operands);
}
