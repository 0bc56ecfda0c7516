// Lays the program out in memory, and runs or lists it.
#include "jit.h"
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LONGEST_INSTRUCTION = 48 }; // in bytes, with all that it expands to

// One mapping holds the globals and then the code, so that each is within reach of the other. The
// code is the same wherever that lies, so addresses count from the mapping's start.
typedef struct Image {
  uint8_t *memory;
  DagfoldCode code;
} Image;

static int64_t print(int64_t number) {
  printf("%" PRId64 "\n", number);
  return 0;
}

// Enough for each node to be the longest instruction, and to refer to a label.
static void measure(const DfgModule *module, DagfoldCode *code) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  for (const DfgVariable *global = module->variables.first; global; global = global->next) {
    code->address += global->size;
    code->label_capacity++;
  }
  for (const DfgFunction *function = module->first; function; function = function->next) {
    code->label_capacity++;
    for (const DfgBlock *block = function->first; block; block = block->next) {
      code->label_capacity++;
      for (const DfgNode *node = block->first; node; node = node->next)
        code->fixup_capacity++;
    }
  }
  code->address = (code->address + page - 1) / page * page;
  code->capacity = ((size_t)code->fixup_capacity + 1) * LONGEST_INSTRUCTION;
}

static bool open_image(DfgSession *session, Image *image) {
  DagfoldCode *const code = &image->code;
  measure(dfg_module(session), code);
  image->memory = mmap(NULL, code->address + code->capacity, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  code->labels = calloc(code->label_capacity + 1, sizeof *code->labels);
  code->fixups = calloc(code->fixup_capacity + 1, sizeof *code->fixups);
  if (image->memory == MAP_FAILED || !code->labels || !code->fixups)
    return dfg_fail(session, DFG_NO_MEMORY, "out of memory");
  code->bytes = image->memory + code->address;
  return true;
}

static void close_image(Image *image) {
  if (image->memory != MAP_FAILED)
    munmap(image->memory, image->code.address + image->code.capacity);
  free(image->code.labels);
  free(image->code.fixups);
}

// `print` is the one function without a body.
static bool fill_image(DfgSession *session, DagfoldCode *code) {
  const DagfoldTarget *const target = dfg_options(session)->target;
  const Coder *const coder = settings_of(session)->coder;
  const DfgModule *const module = dfg_module(session);
  const int64_t foreign = (intptr_t)print;
  uint64_t address = 0;
  for (const DfgFunction *function = module->first; function; function = function->next)
    dagfold_new_label(code);
  for (const DfgVariable *global = module->variables.first; global; global = global->next) {
    dagfold_bind_address(code, dagfold_new_label(code), address);
    address += global->size;
  }
  for (DfgFunction *function = module->first; function; function = function->next) {
    dagfold_bind(code, symbol_label(module, function));
    if (function->first)
      encode_function(code, function);
    else
      coder->encode(code, dagfold_find_instruction(target, "FOREIGN"), &foreign, 1);
  }
  return coder->resolve(code) || dfg_fail(session, DFG_INVALID, "cannot encode %s: %s",
                                          dagfold_instruction(target, code->error.instruction).name,
                                          dagfold_mc_status_text(code->error.status));
}

static bool with_image(DfgSession *session, bool use(DfgSession *session, const Image *image)) {
  Image image = {0};
  const bool is_done =
      open_image(session, &image) && fill_image(session, &image.code) && use(session, &image);
  close_image(&image);
  return is_done &&
         ((!fflush(stdout) && !ferror(stdout)) || dfg_fail(session, DFG_INVALID, "cannot write"));
}

// A null function starts at the end of the code.
static size_t start_of(const DagfoldCode *code, const DfgFunction *function) {
  return function
             ? dagfold_label_address(code, symbol_label(dfg_module(function->session), function))
             : code->address + code->size;
}

static bool call_main(DfgSession *session, const Image *image) {
  const DagfoldCode *const code = &image->code;
  const DfgFunction *function = dfg_module(session)->first;
  while (strcmp(function->name, "mini_main") != 0)
    function = function->next;
  if (mprotect(code->bytes, code->size, PROT_READ | PROT_EXEC) != 0)
    return dfg_fail(session, DFG_INVALID, "cannot make memory executable");
  __builtin___clear_cache((char *)code->bytes, (char *)code->bytes + code->size);
  const uint8_t *const start = image->memory + start_of(code, function);
  int64_t (*entry)(void);
  memcpy(&entry, &start, sizeof entry); // ISO C has no cast from data to a function
  ((Settings *)dfg_options(session)->user)->exit_status = (int)(entry() & UINT8_MAX);
  return true;
}

bool run_in_memory(DfgSession *session) {
  if (!settings_of(session)->coder->is_native)
    return dfg_fail(session, DFG_INVALID, "--jit runs only code for the machine that mini runs on");
  return with_image(session, call_main);
}

// Returns its size, or 0 if it is invalid.
static size_t list_instruction(const Coder *coder, const Image *image, size_t address, size_t end) {
  char letters[256];
  DagfoldText text = dagfold_text(letters, sizeof letters);
  DagfoldInst inst;
  if (coder->decode(&coder->mc, image->memory + address, end - address, &inst) != DAGFOLD_MC_OK ||
      coder->print(&coder->mc, &inst, &text) != DAGFOLD_MC_OK)
    return 0;
  printf("%8zx  ", address);
  for (unsigned i = 0; i < inst.size; i++)
    printf("%02x", image->memory[address + i]);
  printf("%*s", inst.size < 12 ? 26 - 2 * (int)inst.size : 2, "");
  for (const char *at = letters; *at; at++)
    printf(*at == '\n' ? "; " : "%c", *at);
  putchar('\n');
  return inst.size;
}

static bool list_code(DfgSession *session, const Image *image) {
  for (const DfgFunction *each = dfg_module(session)->first; each; each = each->next) {
    const size_t end = start_of(&image->code, each->next);
    printf("%s:\n", each->name);
    for (size_t address = start_of(&image->code, each), size; address < end; address += size)
      if (!(size = list_instruction(settings_of(session)->coder, image, address, end)))
        return dfg_fail(session, DFG_INVALID, "cannot decode the bytes at %zx", address);
  }
  return true;
}

bool disassemble(DfgSession *session) { return with_image(session, list_code); }
