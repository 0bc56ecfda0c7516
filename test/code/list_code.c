// Prints the kind, the name, the obstacle and the text of each piece of code that patterns use.
// Each of those ends with a NUL.
//
// usage: list_code FILE [FOLDER...]
#include "test/code/description.h"

int main(int count, char **words) {
  if (count < 2)
    return 2;
  Description *const description = description_of_file(count - 1, words + 1);
  VEC_EACH (hook, &description->matcher->hooks) {
    if (hook->kind == HOOK_COMPLEX)
      continue;
    const char *const obstacle = hook_obstacle(description->matcher, hook);
    const char *const kind = hook->transform                           ? "SDNodeXForm"
                             : hook->predicate->code_kind == CODE_NODE ? "PatFrag"
                                                                       : "ImmLeaf";
    printf("%s%c%s%c%s%c%s%c", kind, 0,
           hook->transform ? hook->transform->name : hook->predicate->name, 0,
           obstacle ? obstacle : "", 0, symbol_text(&description->session->symbols, hook->code), 0);
  }
  description_free(description);
  return 0;
}
