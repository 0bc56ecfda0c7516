// A host with an IR of its own: expression trees, for which it prints the assembly that the
// selector generated from Toy.td chooses.
#include "toy.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum Op { CONSTANT, REGISTER, ADD, SUB, MUL, SHL, LOAD, STORE, INSTRUCTION, OPS } Op;

typedef struct Expr {
  Op op;
  int64_t number; // a constant's value, or the Toy number of a register or an instruction
  unsigned count;
  struct Expr *operands[3];
} Expr;

typedef struct Compiler {
  Expr pool[256];
  unsigned used, next_register;
} Compiler;

static Expr *make(Compiler *compiler, Op op, int64_t number) {
  if (compiler->used == sizeof compiler->pool / sizeof *compiler->pool)
    return NULL;
  compiler->pool[compiler->used] = (Expr){.op = op, .number = number};
  return &compiler->pool[compiler->used++];
}

// The host functions: all that the selector knows of the IR.
// NOLINTBEGIN(misc-unused-parameters)

unsigned toy_host_opcode(void *host, DagfoldNode node) {
  static const unsigned opcodes[OPS] = {
      [CONSTANT] = TOY_OP_imm, [ADD] = TOY_OP_add, [SUB] = TOY_OP_sub, [MUL] = TOY_OP_mul,
      [SHL] = TOY_OP_shl,      [LOAD] = TOY_OP_ld, [STORE] = TOY_OP_st};
  return opcodes[((Expr *)node)->op];
}

unsigned toy_host_type(void *host, DagfoldValue value) {
  return value.result == 0 && ((Expr *)value.node)->op != STORE ? TOY_TYPE_i32 : 0;
}

unsigned toy_host_operand_count(void *host, DagfoldNode node) { return ((Expr *)node)->count; }

DagfoldValue toy_host_operand(void *host, DagfoldNode node, unsigned index) {
  return dagfold_value(((Expr *)node)->operands[index], 0);
}

int64_t toy_host_constant(void *host, DagfoldNode node) { return ((Expr *)node)->number; }

DagfoldMemory toy_host_memory(void *host, DagfoldNode node) {
  return (DagfoldMemory){.type = TOY_TYPE_i32};
}

// A tree shares nothing and stores only at its root, so any fold is safe and chains are not needed.
bool toy_host_may_fold(void *host, DagfoldNode node, DagfoldNode root) { return true; }
unsigned toy_host_use_count(void *host, DagfoldValue value) { return value.result == 0; }
DagfoldNode toy_host_chain(void *host, DagfoldNode node) { return NULL; }
bool toy_host_depends(void *host, DagfoldNode user, DagfoldNode node) { return false; }

DagfoldNode toy_host_build(void *host, const DagfoldBuild *build) {
  Expr *const instruction = make(host, INSTRUCTION, build->instruction);
  for (unsigned i = 0; instruction && i < build->operand_count; i++) {
    const DagfoldOperand *const from = &build->operands[i];
    Expr *const operand =
        from->kind == DAGFOLD_VALUE ? from->value.node : make(host, CONSTANT, from->number);
    if (!operand)
      return NULL;
    instruction->operands[instruction->count++] = operand;
  }
  return instruction;
}

// Nothing to do: a node's one user takes the instruction from the selector's answer.
void toy_host_replace(void *host, DagfoldValue from, DagfoldValue to) {}

// NOLINTEND(misc-unused-parameters)

// The back end.

// Prints an assembly string, with each $name replaced by that operand.
static void print(const DagfoldInstruction *instruction, Expr *const *operands) {
  printf("    ");
  for (const char *at = instruction->assembly; *at; at++) {
    if (*at != '$') {
      putchar(*at);
      continue;
    }
    const size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz");
    for (unsigned i = 0; i < instruction->operand_count; i++) {
      const char *const name = dagfold_operand_info(&toy_target, instruction, i).name;
      if (!operands[i] || strlen(name) != length || strncmp(name, at + 1, length) != 0)
        continue;
      if (operands[i]->op == REGISTER)
        printf("%s", toy_target.registers[operands[i]->number].assembly);
      else
        printf("%" PRId64, operands[i]->number);
    }
    at += length;
  }
  putchar('\n');
}

// Prints the code for a tree, and turns its root into the register that holds its value.
static void compile(Compiler *compiler, Expr *tree) {
  if (tree->op == REGISTER)
    return;
  const DagfoldSelector selector = {.host = compiler};
  const Expr *const chosen = tree->op == INSTRUCTION ? tree : toy_select(&selector, tree).node;
  if (!chosen) {
    fputs("demo: no instruction covers an expression\n", stderr);
    exit(EXIT_FAILURE);
  }
  const DagfoldInstruction instruction = dagfold_instruction(&toy_target, (unsigned)chosen->number);
  Expr *operands[4] = {tree};
  for (unsigned i = 0, at = instruction.output_count; i < chosen->count; i++, at++) {
    operands[at] = chosen->operands[i];
    if (dagfold_operand_info(&toy_target, &instruction, at).register_class)
      compile(compiler, operands[at]);
  }
  const uint16_t *const registers = toy_target.classes[TOY_CLASS_GPR].registers;
  *tree = (Expr){.op = REGISTER, .number = registers[compiler->next_register++]};
  print(&instruction, operands);
}

static void show(const char *source, Expr *tree) {
  Compiler compiler = {.next_register = 4};
  printf("%s\n", source);
  compile(&compiler, tree);
}

#define NUMBER(value) (&(Expr){CONSTANT, value, 0, {NULL}})
#define AT(address) (&(Expr){LOAD, 0, 1, {address}})
#define DO(op, left, right) (&(Expr){op, 0, 2, {left, right}})

int main(void) {
  Expr *const a = &(Expr){REGISTER, TOY_REG_R0, 0, {NULL}};
  Expr *const b = &(Expr){REGISTER, TOY_REG_R1, 0, {NULL}};
  Expr *const i = &(Expr){REGISTER, TOY_REG_R2, 0, {NULL}};
  Expr *const p = &(Expr){REGISTER, TOY_REG_R3, 0, {NULL}};
  puts("a, b, i and p are in r0, r1, r2 and r3.\n");
  show("a + 5", DO(ADD, a, NUMBER(5)));
  show("5 + a", DO(ADD, NUMBER(5), a));
  show("a + 100000", DO(ADD, a, NUMBER(100000)));
  show("i + a * b", DO(ADD, i, DO(MUL, a, b)));
  show("p[2]", AT(DO(ADD, p, NUMBER(8))));
  show("p[i]", AT(DO(ADD, p, DO(SHL, i, NUMBER(2)))));
  show("p[1] = (*p - 1) << b",
       DO(STORE, DO(SHL, DO(SUB, AT(p), NUMBER(1)), b), DO(ADD, p, NUMBER(4))));
  return 0;
}
