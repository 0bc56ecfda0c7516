// Reads and runs the meanings of instructions.
#include "microcode.h"
#include <assert.h>
#include <stdlib.h>

static Word parse_word(const char *text) {
  for (Type type = 0; type < TYPE_COUNT; type++)
    if (strcmp(text, type_info[type].name) == 0)
      return (Word){SET_TYPE, (int)type};
  for (Op op = 0; op < OP_COUNT; op++)
    if (strcmp(text, op_info[op].name) == 0)
      return (Word){PERFORM, (int)op};
  if (*text == '*')
    return (Word){PUSH_ALL, 0};
  char *end;
  const Word word = {*text == '#'   ? PUSH_NUMBER
                     : *text == '?' ? ONLY_IF
                                    : PUSH_INPUT,
                     (int)strtol(text + strspn(text, "#?"), &end, 10)};
  if (*end) {
    fprintf(stderr, "'%s' means nothing\n", text);
    exit(2);
  }
  return word;
}

Microcode parse_microcode(const char *text) {
  Microcode code = {allocate(strlen(text) + 1, sizeof(Word))};
  char name[32];
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): it reads words
  for (int length; sscanf(text, "%31s%n", name, &length) == 1; text += length) {
    const Word word = code.words[code.count++] = parse_word(name);
    if (word.kind == PERFORM) {
      // Flags that it has made itself are not an input.
      const unsigned own = code.traits & WRITES_FLAGS ? READS_FLAGS : 0;
      code.traits |= op_info[word.number].traits & ~own;
      code.accesses += has_trait((Op)word.number, ACCESSES);
    }
  }
  return code;
}

unsigned count_accesses(const Microcode *code, const Action *whole) {
  unsigned count = code->accesses;
  for (const Word *word = code->words; word < code->words + code->count; word++)
    count -= word->kind == ONLY_IF && !whole->inputs[word->number];
  return count;
}

typedef struct Stack {
  Bits items[2 * MOST_INPUTS];
  unsigned depth;
} Stack;

static void push(Stack *stack, const Bits *values, unsigned count) {
  assert(stack->depth + count <= COUNT_OF(stack->items));
  for (unsigned i = 0; i < count; i++)
    stack->items[stack->depth++] = values[i];
}

static void perform_on(Stack *stack, Trace *trace, Action *step) {
  const OpInfo *const info = &op_info[step->op];
  step->input_count = info->traits & IS_VARIADIC ? stack->depth : info->inputs;
  assert(step->input_count <= stack->depth && step->input_count <= MOST_INPUTS);
  stack->depth -= step->input_count;
  memcpy(step->inputs, stack->items + stack->depth, step->input_count * sizeof(Bits));
  perform(trace, step);
  push(stack, step->outputs, info->outputs);
}

unsigned run_microcode(const Microcode *code, Trace *trace, Action *whole) {
  Stack stack = {{0}, 0};
  unsigned rest = 0;
  Action step = *whole;
  step.type = I64;
  step.shares_access = count_accesses(code, whole) > 1;
  for (const Word *word = code->words; word < code->words + code->count; word++) {
    if (word->kind == PUSH_INPUT) {
      push(&stack, &whole->inputs[word->number], 1);
      rest = (unsigned)word->number + 1;
    } else if (word->kind == PUSH_ALL) {
      push(&stack, whole->inputs + rest, whole->input_count - rest);
    } else if (word->kind == PUSH_NUMBER) {
      push(&stack, &(Bits){(Bits)word->number}, 1);
    } else if (word->kind == ONLY_IF) {
      word += !whole->inputs[word->number];
    } else if (word->kind == SET_TYPE) {
      step.type = (Type)word->number;
    } else {
      step.op = (Op)word->number;
      perform_on(&stack, trace, &step);
    }
  }
  assert(stack.depth <= MOST_OUTPUTS);
  memcpy(whole->outputs, stack.items, stack.depth * sizeof(Bits));
  whole->flags = step.flags;
  whole->leaves = step.leaves;
  return stack.depth;
}
