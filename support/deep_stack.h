// Room for recursion that a limit bounds, whatever the stack of the calling thread.
#ifndef DAGFOLD_SUPPORT_DEEP_STACK_H
#define DAGFOLD_SUPPORT_DEEP_STACK_H

// Runs `work` on a stack of 256 MiB and waits for it. It must not unwind past its own start.
void run_on_deep_stack(void *(*work)(void *context), void *context);

#endif
