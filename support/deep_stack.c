#include "support/deep_stack.h"

#include "support/containers/memory.h"
#include "support/os/os.h"

enum { STACK_SIZE = 256 << 20 };

void run_on_deep_stack(void *(*work)(void *context), void *context) {
  if (!os_run_on_stack(STACK_SIZE, work, context))
    memory_exhausted();
}
