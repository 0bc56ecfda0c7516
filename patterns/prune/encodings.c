#include "patterns/prune/encodings.h"

#include "patterns/prune/pruning.h"

static bool remains(const Encodings *encodings, const Instruction *instruction) {
  const Target *const target = encodings->target;
  VEC_EACH (index, &encodings->all[instruction->index].predicates)
    if (settled_about(target, encodings->predicates.items[*index]).assembler_truth == TRUTH_OFF)
      return false;
  return !is_left_out(target, instruction);
}

void prune_encodings(Encodings *encodings) {
  VEC_EACH (instruction, &encodings->target->instructions) {
    Encoding *const encoding = &encodings->all[(*instruction)->index];
    while (encoding->relaxation && !remains(encodings, encoding->relaxation))
      encoding->relaxation = encodings->all[encoding->relaxation->index].relaxation;
    if (remains(encodings, *instruction))
      continue;
    encodings->form_count -= encoding->forms.count;
    encoding->forms.count = 0;
    if (is_left_out(encodings->target, *instruction))
      encoding->pieces.count = 0;
  }
}
