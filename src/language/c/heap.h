/* The sizes of a solution's allocations, so that a result is never read past its end.
 *
 * When the result is a pointer, the solution's calls of `malloc` and its like are linked to these. */
#include <stddef.h>

void *verdikt_malloc(size_t size);
void *verdikt_calloc(size_t count, size_t size);
void *verdikt_realloc(void *block, size_t size);
void verdikt_free(void *block);
/* Notes a block's size, and gives the block. */
void *verdikt_remember(void *block, size_t size);
/* The bytes asked for, or `SIZE_MAX` if this is not the start of a block that is remembered. */
size_t verdikt_block_size(const void *block);
