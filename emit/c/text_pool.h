// The strings of a selector, as one array that needs no relocations. A zeroed pool is empty.
#ifndef DAGFOLD_EMIT_C_TEXT_POOL_H
#define DAGFOLD_EMIT_C_TEXT_POOL_H

#include "support/containers/hash_index.h"
#include "support/text/buffer.h"

typedef struct TextPool {
  Buffer bytes;
  HashIndex index;
} TextPool;

// The offset of the text, which is 0 for "".
uint32_t text_pool_add(TextPool *pool, const char *text);
// Writes the array df_text, and releases the pool.
void text_pool_finish(TextPool *pool, Buffer *out);

#endif
