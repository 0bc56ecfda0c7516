// Makes a random program's blocks, phis and exits.
#include "generator.h"

enum { MOST_EXITS = 3, MOST_PHIS = 3, USUAL_SIZE = 120 };

// A block with no targets returns; one that `returns` anyway has only branches to its targets.
typedef struct BlockPlan {
  unsigned target_count, targets[MOST_EXITS];
  bool returns;
  unsigned dominators;
  unsigned phi_count, first_phi;
  Type phi_types[MOST_PHIS];
  Value outgoing[MOST_BLOCKS][MOST_PHIS]; // for the phis of each target
} BlockPlan;

static void add_edge(Program *program, BlockPlan *plans, unsigned from, unsigned to) {
  plans[from].targets[plans[from].target_count++] = to;
  program->predecessors[to] |= 1U << from;
}

// Each block is reached from an earlier one, so its dominators are generated before it.
static void plan_edges(Program *program, BlockPlan *plans, Random *random) {
  for (unsigned to = 1; to < program->block_count; to++) {
    const unsigned from = below(random, to);
    add_edge(program, plans, plans[from].target_count < MOST_EXITS ? from : to - 1, to);
  }
  for (unsigned from = 0; from < program->block_count; from++) {
    while (program->block_count > 1 && plans[from].target_count < MOST_EXITS && chance(random, 35))
      add_edge(program, plans, from, 1 + below(random, program->block_count - 1));
    plans[from].returns = !plans[from].target_count || chance(random, 20);
  }
}

static void find_dominators(const Program *program, BlockPlan *plans) {
  for (unsigned block = 0; block < program->block_count; block++)
    plans[block].dominators = block ? ~0U : 1;
  for (unsigned round = 0; round < program->block_count; round++)
    for (unsigned block = 1; block < program->block_count; block++)
      for (unsigned from = 0; from < program->block_count; from++)
        if (program->predecessors[block] >> from & 1)
          plans[block].dominators &= plans[from].dominators | 1U << block;
}

static void make_branch(Generator *generator, unsigned target, bool is_first) {
  Statement branch = {BRANCH, any_word(generator), .operand_count = 1, .number = target};
  if (chance(generator->random, is_first ? 50 : 5)) {
    branch.op = BRANCH_FLAGS;
    branch.operands[0] = make_condition(generator);
    emit_with_flags(generator, branch, is_first);
  } else {
    branch.operands[0] = make_operand(generator, branch.type);
    emit(generator, branch);
  }
}

static void make_exits(Generator *generator, const BlockPlan *plan) {
  const unsigned branches = plan->target_count - !plan->returns;
  Statement last = {plan->returns ? RETURN : JUMP, I64};
  if (plan->returns)
    last.operands[last.operand_count++] = make_value(generator, any_type(generator));
  else
    last.number = plan->targets[branches];
  unsigned first_exit = MOST_STATEMENTS;
  for (unsigned i = 0; i < branches; i++) {
    make_branch(generator, plan->targets[i], i == 0);
    first_exit = i ? first_exit : generator->program->count;
    generator->has_exit = true;
    // The builders refuse most else after an exit, so that is rare.
    generator->is_pure = chance(generator->random, 98);
    if (!generator->is_pure && chance(generator->random, 50))
      make_effect(generator);
  }
  emit(generator, last);
  generator->has_exit = generator->is_pure = false;
  // What follows a side exit does not reach that exit's target.
  for (unsigned i = first_exit; i < generator->program->count; i++)
    generator->is_hidden[i] = true;
}

static void make_block(Generator *generator, BlockPlan *plans, unsigned block) {
  static const Type argument_types[ARGUMENT_COUNT] = {I64, I32, I64, I32, I64};
  BlockPlan *const plan = &plans[block];
  generator->block = block;
  generator->dominators = plan->dominators;
  for (unsigned i = 0; !block && i < ARGUMENT_COUNT; i++)
    emit(generator, (Statement){ARGUMENT, argument_types[i], argument_types[i], .number = i});
  plan->first_phi = generator->program->count;
  for (unsigned i = 0; i < plan->phi_count; i++)
    emit(generator, (Statement){PHI, plan->phi_types[i], plan->phi_types[i]});
  for (unsigned count = below(generator->random, generator->enough > USUAL_SIZE ? 100 : 5); count;
       count--) {
    if (chance(generator->random, 70))
      make_effect(generator);
    else
      make_value(generator, any_type(generator));
    if (generator->program->count > generator->enough)
      break;
  }
  for (unsigned to = 0; to < generator->program->block_count; to++)
    for (unsigned i = 0;
         generator->program->predecessors[to] >> block & 1 && i < plans[to].phi_count; i++)
      plan->outgoing[to][i] = make_value(generator, plans[to].phi_types[i]);
  make_exits(generator, plan);
}

static void connect_phis(Program *program, const BlockPlan *plans, unsigned block) {
  for (unsigned i = 0; i < plans[block].phi_count; i++) {
    Statement *const phi = &program->statements[plans[block].first_phi + i];
    for (unsigned from = 0; from < program->block_count; from++)
      if (program->predecessors[block] >> from & 1)
        phi->operands[phi->operand_count++] = plans[from].outgoing[block][i];
  }
}

void generate_program(Program *program, const Machine *machine, Random *random) {
  static const unsigned rates[] = {0, 10, 25, 50};
  Generator generator = {program, machine, random};
  generator.rules = random_word(random);
  generator.sharing = PICK(random, rates);
  generator.interleaving = PICK(random, rates) / 2;
  generator.odd_accesses = PICK(random, rates);
  generator.depth = 1 + (int)below(random, 4);
  generator.reuses_flags = chance(random, 20);
  generator.is_terse = chance(random, 10);
  // A few are longer than a fold can reach.
  generator.enough = chance(random, 1) ? MOST_STATEMENTS / 2 : USUAL_SIZE;
  program->count = 0;
  program->block_count = chance(random, 50) ? 1 : 2 + below(random, MOST_BLOCKS - 1);
  memset(program->predecessors, 0, sizeof program->predecessors);
  BlockPlan plans[MOST_BLOCKS] = {{0}};
  plan_edges(program, plans, random);
  find_dominators(program, plans);
  for (unsigned block = 1; block < program->block_count; block++)
    while (plans[block].phi_count < MOST_PHIS && chance(random, 50))
      plans[block].phi_types[plans[block].phi_count++] = any_type(&generator);
  for (unsigned block = 0; block < program->block_count; block++)
    make_block(&generator, plans, block);
  for (unsigned block = 0; block < program->block_count; block++)
    connect_phis(program, plans, block);
}
