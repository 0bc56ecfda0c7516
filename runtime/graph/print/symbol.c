// Symbols and labels. A name is written bare where that is safe, in quotes where GNU as and llvm-mc
// both read it back as it was, and otherwise not at all.
#include "print.h"
#include <inttypes.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define SYMBOL_CHARACTERS DFG_WORD_CHARACTERS ".$"

static int lower_case(char letter) { return letter >= 'A' && letter <= 'Z' ? letter | 32 : letter; }

// Returns what follows `start` in the text, in either case, or null if it does not start so.
static const char *skip_start(const char *text, const char *start, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (lower_case(text[i]) != lower_case(start[i]))
      return NULL;
  return text + length;
}

static bool is_word(const char *name, const char *word) {
  if (lower_case(*name) != lower_case(*word))
    return false;
  const char *const rest = skip_start(name, word, strlen(word));
  return rest && !*rest;
}

static bool is_register_name(const DagfoldTarget *target, const char *name) {
  for (unsigned reg = 1; *name && reg < target->register_limit; reg++) {
    const char *spelling = target->registers[reg].assembly;
    for (unsigned i = 0; spelling; spelling = dagfold_alt_name(target, reg, i++))
      if (is_word(name, spelling))
        return true;
  }
  return false;
}

// `words` has a space after each. In a word, # stands for a number of one or two digits.
static bool is_among(const char *name, const char *words) {
  for (; *words; words = strchr(words, ' ') + 1) {
    const size_t stem = strcspn(words, "# ");
    const char *rest = skip_start(name, words, stem);
    const char *const end = words + stem;
    if (rest && *end == '#') {
      const size_t digits = strspn(rest, DIGITS);
      rest = digits == 1 || digits == 2 ? skip_start(rest + digits, end + 1, strcspn(end + 1, " "))
                                        : NULL;
    }
    if (rest && !*rest)
      return true;
  }
  return false;
}

// In Intel syntax GNU as takes these for registers and operators, even in quotes. A description
// need not list every register that the assembler knows.
static bool is_intel_keyword(const char *name) {
  return is_among(
      name,
      "al ah ax eax rax bl bh bx ebx rbx cl ch cx ecx rcx dl dh dx edx rdx axl bxl cxl dxl "
      "sil si esi rsi dil di edi rdi bpl bp ebp rbp spl sp esp rsp eip rip eiz riz "
      "r# r#b r#w r#d cs ds es fs gs ss flat st mm# xmm# ymm# zmm# tmm# k# bnd# cr# db# dr# tr# "
      "and eq ge gt le lt mod ne not offset or shl shr xor ptr short near far "
      "byte word dword fword qword mmword tbyte oword xmmword ymmword zmmword ");
}

// x86's registers without their % are Intel syntax.
static bool is_intel_syntax(const DfgSession *session) {
  const DagfoldTarget *const target = session->options.target;
  return !*register_prefix_of(session) &&
         (is_register_name(target, "eax") || is_register_name(target, "rax"));
}

static const char *objection_to(const DfgSession *session, const char *name) {
  if (!*name)
    return "it is empty";
  for (const unsigned char *at = (const unsigned char *)name; *at; at++)
    if (is_control(*at) || strchr("\"\\@", *at))
      return "assemblers disagree on control characters, quotes, backslashes and @";
  if (*name == '%')
    return "a % starts a register or a relocation";
  if (is_among(name, ". $ .text .data .bss "))
    return "it stands for a section or the current address";
  if (!*register_prefix_of(session) && is_intel_keyword(name) && is_intel_syntax(session))
    return "it is reserved in Intel syntax";
  return NULL;
}

static bool refuse(DfgSession *session, const char *name, const char *reason) {
  char shown[128];
  Text text = {.buffer = shown, .room = sizeof shown};
  dfg_put_quoted(&text, name);
  return dfg_fail(session, DFG_INVALID, "cannot print the symbol %s: %s", shown, reason);
}

bool dfg_check_symbol(DfgSession *session, const char *name) {
  const char *const objection = objection_to(session, name);
  return !objection || refuse(session, name, objection);
}

static bool has_only_symbol_characters(const char *name) {
  return !name[strspn(name, SYMBOL_CHARACTERS)];
}

static bool is_private(const char *name) { return name[0] == '.' && name[1] == 'L'; }

// llvm-mc knows a few more of Intel's sizes and registers than GNU as does, but heeds quotes.
static bool needs_quotes(const DfgSession *session, const char *name) {
  const char *const prefix = register_prefix_of(session);
  const char *const unmarked = skip_start(name, prefix, strlen(prefix));
  return !has_only_symbol_characters(name) || (strchr(DIGITS "$.", *name) && !is_private(name)) ||
         (unmarked && is_register_name(session->options.target, unmarked)) ||
         (is_among(name, "float double long xword flags eflags rflags ip ssp fp# ") &&
          is_intel_syntax(session));
}

void dfg_print_symbol(const DfgSession *session, const char *name) {
  const char *const quote = needs_quotes(session, name) ? "\"" : "";
  fprintf(output_of(session), "%s%s%s", quote, name, quote);
}

// The index comes last and holds no dot, so labels differ where their functions' names do.
void dfg_print_label(const DfgSession *session, const DfgBlock *block) {
  const char *const name = block->function->name;
  const char *const quote = has_only_symbol_characters(name) ? "" : "\"";
  fprintf(output_of(session), "%s.L%s.%" PRIu32 "%s", quote, name, block->index, quote);
}

typedef struct Definition {
  const char *name;
  size_t length;
  bool is_function;
} Definition;

typedef struct Definitions {
  Definition *items;
  size_t count;
} Definitions;

static int compare_definitions(const void *left, const void *right) {
  const Definition *const a = left, *const b = right;
  const int order = memcmp(a->name, b->name, a->length < b->length ? a->length : b->length);
  return order ? order : (a->length > b->length) - (a->length < b->length);
}

// Only counts, while there are no items.
static void add_definition(Definitions *all, const char *name, bool is_function) {
  if (all->items)
    all->items[all->count] = (Definition){name, strlen(name), is_function};
  all->count++;
}

static void list_definitions(const DfgModule *module, Definitions *all) {
  all->count = 0;
  for (const DfgFunction *function = module->first; function; function = function->next)
    if (function->first)
      add_definition(all, function->name, true);
  for (const DfgVariable *global = module->variables.first; global; global = global->next)
    add_definition(all, global->name, false);
}

static bool differs_from_labels(DfgSession *session, const Definitions *sorted, const char *name) {
  const char *const dot = is_private(name) ? strrchr(name + 2, '.') : NULL;
  if (!dot || !dot[1] || dot[1 + strspn(dot + 1, DIGITS)])
    return true;
  const Definition key = {name + 2, (size_t)(dot - name - 2), true};
  const Definition *const owner =
      bsearch(&key, sorted->items, sorted->count, sizeof key, compare_definitions);
  return !owner || !owner->is_function || refuse(session, name, "it is spelt like a block's label");
}

static bool check_sorted(DfgSession *session, const Definitions *all) {
  for (const Definition *each = all->items; each < all->items + all->count; each++) {
    if (!dfg_check_symbol(session, each->name) || !differs_from_labels(session, all, each->name))
      return false;
    if (each > all->items && compare_definitions(each - 1, each) == 0)
      return refuse(session, each->name, "it is defined twice");
  }
  for (const DfgFunction *function = session->module.first; function; function = function->next)
    if (!function->first && !differs_from_labels(session, all, function->name))
      return false;
  return true;
}

bool dfg_check_definitions(DfgSession *session) {
  Definitions all = {NULL, 0};
  list_definitions(&session->module, &all);
  all.items = dfg_scratch(session, all.count, sizeof *all.items);
  if (!all.items)
    return false;
  list_definitions(&session->module, &all);
  qsort(all.items, all.count, sizeof *all.items, compare_definitions);
  const bool is_sound = check_sorted(session, &all);
  dfg_free_scratch(session, all.items);
  return is_sound;
}
