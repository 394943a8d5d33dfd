/* A fixed table of block sizes, so that it costs a solution next to no time or memory. */
#include "heap.h"

#include <stdint.h>
#include <stdlib.h>

/* Blocks share a slot only if they lie a multiple of a mebibyte apart; the later one takes it. */
enum { SLOTS = 1 << 16, ALIGNMENT = 16 };

static struct slot {
    uintptr_t address;
    size_t size;
} slots[SLOTS];

static struct slot *slot_of(uintptr_t address) {
    return &slots[address / ALIGNMENT % SLOTS];
}

void *verdikt_remember(void *block, size_t size) {
    if (block != NULL) {
        *slot_of((uintptr_t)block) = (struct slot){(uintptr_t)block, size};
    }
    return block;
}

static void forget(void *block) {
    struct slot *slot = slot_of((uintptr_t)block);
    if (slot->address == (uintptr_t)block) {
        slot->address = 0;
    }
}

void *verdikt_malloc(size_t size) {
    return verdikt_remember(malloc(size), size);
}

void *verdikt_calloc(size_t count, size_t size) {
    return verdikt_remember(calloc(count, size), count * size);
}

void *verdikt_realloc(void *block, size_t size) {
    forget(block);
    return verdikt_remember(realloc(block, size), size);
}

void verdikt_free(void *block) {
    forget(block);
    free(block);
}

size_t verdikt_block_size(const void *block) {
    const struct slot *slot = slot_of((uintptr_t)block);
    return block != NULL && slot->address == (uintptr_t)block ? slot->size : SIZE_MAX;
}
