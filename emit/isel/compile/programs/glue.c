// Glue and physical registers carry values that an instruction reads or writes without naming them.
// In a nested result they belong to the instructions whose Uses and Defs say so.
#include "emit/isel/compile/programs/compiler.h"

static const Instruction *instruction_of(const Compiler *compiler, const Tree *tree) {
  const bool is_built = tree->term->kind == TERM_INSTRUCTION && !binding_of(compiler, tree->name);
  return is_built ? tree->term->instruction : NULL;
}

// The instructions are met in the order in which they are built.
typedef struct GlueScan {
  const Tree *first_reader, *last_writer;
  bool reads_late; // whether the first reader comes after the last writer
} GlueScan;

static void scan_result(const Compiler *compiler, const Tree *tree, GlueScan *found) {
  for (uint32_t i = 0; i < tree->child_count; i++)
    scan_result(compiler, tree->children[i], found);
  const Instruction *const instruction = instruction_of(compiler, tree);
  if (instruction && instruction->uses.count && !found->first_reader) {
    found->first_reader = tree;
    found->reads_late = true;
  }
  if (instruction && tree->term->inferred->defs->count) {
    found->last_writer = tree;
    found->reads_late = false;
  }
}

void plan_glue(Compiler *compiler) {
  const bool takes = (compiler->root_effects | compiler->folded_effects) & DF_TAKES_GLUE;
  const bool gives = compiler->root_effects & DF_GIVES_GLUE;
  GluePlan *const plan = &compiler->glue;
  *plan = (GluePlan){0};
  if (!takes && !gives)
    return;
  const Tree *const result = compiler->pattern->result;
  GlueScan found = {0};
  scan_result(compiler, result, &found);
  if (gives && found.last_writer != result)
    plan->giver = found.last_writer;
  if (!takes)
    return;
  const Instruction *const outermost = instruction_of(compiler, result);
  const bool reads_inside = found.first_reader && !(outermost && outermost->uses.count);
  if (plan->giver && (!reads_inside || found.reads_late))
    plan->taker = plan->giver; // the run of glue starts there
  else
    plan->taker = reads_inside ? found.first_reader : result;
}

static bool contains(const Register *whole, const Register *part) {
  VEC_EACH (inner, &whole->parts)
    if (contains(*inner, part))
      return true;
  return whole == part;
}

static bool reads(const Instruction *instruction, const Register *physical) {
  if (instruction)
    VEC_EACH (used, &instruction->uses)
      if (contains(*used, physical) || contains(physical, *used))
        return true;
  return false;
}

// The outermost instruction also takes what no other has read.
static unsigned put_fixed(Compiler *compiler, const Instruction *instruction, bool is_outermost) {
  const uint32_t start = compiler->emit.count;
  for (uint32_t i = 0; i < compiler->fixed.count; i++) {
    FixedInput *const input = &compiler->fixed.items[i];
    if (reads(instruction, input->physical) || (is_outermost && !input->is_used)) {
      PUT_OP(&compiler->emit, DF_OWN_FIXED, i);
      input->is_used = true;
    }
  }
  if (compiler->emit.count - start < compiler->fixed.count)
    return 0;
  compiler->emit.count = start;
  return DF_ALL_FIXED;
}

unsigned put_physical_inputs(Compiler *compiler, const Tree *tree, bool is_outermost) {
  GluePlan *const plan = &compiler->glue;
  unsigned flags =
      compiler->fixed.count ? put_fixed(compiler, instruction_of(compiler, tree), is_outermost) : 0;
  if (tree == plan->taker) {
    plan->taker = NULL;
    flags |= DF_TAKES_GLUE;
  }
  plan->is_running |= tree == plan->giver;
  return flags | (plan->is_running ? DF_TAKES_GLUE | DF_GIVES_GLUE : 0U);
}
