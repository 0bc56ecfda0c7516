// Compiles a function that raises one number to any power, lists it and calls it. For x86-64 Linux.
#include "tiny.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CAPACITY = 4096 };

// The exponent arrives in rdi, and the result leaves in rax.
static bool compile_power(DagfoldCode *code, int64_t base) {
  const DagfoldLabel multiply = dagfold_new_label(code), count = dagfold_new_label(code);
  tiny_emit_MOV(code, TINY_REG_RAX, 1);
  tiny_emit_JMP(code, count);
  dagfold_bind(code, multiply);
  tiny_emit_IMUL(code, TINY_REG_RAX, TINY_REG_RAX, base);
  dagfold_bind(code, count);
  tiny_emit_DEC(code, TINY_REG_RDI);
  tiny_emit_JNS(code, multiply);
  tiny_emit_RET(code);
  return tiny_resolve(code);
}

static void list(const DagfoldCode *code) {
  DagfoldInst inst;
  char line[64];
  for (size_t at = 0; at < code->size; at += inst.size) {
    DagfoldText text = dagfold_text(line, sizeof line);
    if (tiny_decode(&code->mc, code->bytes + at, code->size - at, &inst) != DAGFOLD_MC_OK ||
        tiny_print(&code->mc, &inst, &text) != DAGFOLD_MC_OK)
      break;
    printf("%2zu  %s\n", at, line);
  }
}

static int fail(const char *message) {
  fprintf(stderr, "power: %s\n", message);
  return EXIT_FAILURE;
}

int main(int argc, char **argv) {
  if (argc != 3)
    return fail("give a base and an exponent");
  void *const memory =
      mmap(NULL, CAPACITY, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    return fail("out of memory");
  DagfoldLabelPlace labels[2];
  DagfoldFixup fixups[2];
  DagfoldCode code = {.bytes = memory,
                      .capacity = CAPACITY,
                      .labels = labels,
                      .label_capacity = 2,
                      .fixups = fixups,
                      .fixup_capacity = 2};
  if (!compile_power(&code, strtoll(argv[1], NULL, 10)))
    return fail(dagfold_mc_status_text(code.error.status));
  list(&code);

  if (mprotect(memory, CAPACITY, PROT_READ | PROT_EXEC) != 0)
    return fail("cannot make memory executable");
  int64_t (*power)(int64_t exponent);
  memcpy(&power, &memory, sizeof power); // ISO C has no cast from data to a function
  printf("%" PRId64 "\n", power(strtoll(argv[2], NULL, 10)));
  return EXIT_SUCCESS;
}
