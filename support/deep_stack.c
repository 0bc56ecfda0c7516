#include "support/deep_stack.h"

#include "support/memory.h"

#include <pthread.h>

enum { STACK_SIZE = 256 << 20 };

void run_on_deep_stack(void *(*work)(void *context), void *context) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  if (pthread_create(&thread, &attributes, work, context) != 0)
    memory_exhausted();
  pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}
