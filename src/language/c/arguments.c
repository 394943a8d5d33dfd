/* Arguments as C's pointers and lengths. */
#include "internal.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "adapt.h"
#include "heap.h"

enum { MAX_DEPTH = 32 };

/* The lengths seen in the last argument, at each level. */
static struct extent {
    size_t length;
    int is_seen;
    int is_ragged;
} extents[MAX_DEPTH];
static size_t *row_lengths;

/* With a zero after the last item, so that characters make a string. */
static char *allocate(size_t count, size_t size) {
    char *block = calloc(count + 1, size);
    if (block == NULL) {
        verdikt_fail('m', "no memory is left for the arguments");
    }
    return verdikt_remember(block, count * size);
}

/* Gives whether the declared type holds the number exactly. */
static int store_real(void *out, size_t size, long double number) {
    if (size == sizeof(float)) {
        return (*(float *)out = (float)number) == number;
    }
    if (size == sizeof(double)) {
        return (*(double *)out = (double)number) == number;
    }
    *(long double *)out = number;
    return 1;
}

static void store_integer(void *out, struct verdikt_scalar scalar, long long number) {
    int fits;
    if (scalar.kind == 'f') {
        fits = store_real(out, scalar.size, (long double)number);
    } else {
        long long above = number >> (8 * scalar.size - 1);
        fits = above == 0 || above == (scalar.kind == 'u' ? 1 : -1);
        /* The protocol is for little-endian machines, where the low bytes come first. */
        memcpy(out, &number, scalar.size);
    }
    if (!fits) {
        verdikt_misfit("%lld", number);
    }
}

static void take_text(void *out, struct verdikt_scalar scalar) {
    size_t length;
    const char *text = verdikt_take_text(&length);
    if (scalar.kind != 's') {
        if (scalar.size == 1 && length > 1) {
            verdikt_misfit("'%.*s'", (int)length, text);
        }
        store_integer(out, scalar, (long long)verdikt_code_point(&text));
    } else if (memchr(text, 0, length) != NULL) {
        verdikt_misfit("a string with a NUL character");
    } else {
        *(char **)out = memcpy(allocate(length, 1), text, length);
    }
}

static void take_scalar(void *out, struct verdikt_scalar scalar) {
    int tag = verdikt_next_tag();
    if (tag == 's') {
        take_text(out, scalar);
    } else if (tag == 'd') {
        double number = verdikt_take_real();
        if (!store_real(out, scalar.size, number) && number == number) {
            verdikt_misfit("%.17g", number);
        }
    } else {
        store_integer(out, scalar, tag == 'b' ? verdikt_take_truth() : verdikt_take_integer());
    }
}

static size_t take_count(int level) {
    size_t count = verdikt_take_count();
    struct extent *extent = &extents[level];
    extent->is_ragged |= extent->is_seen && extent->length != count;
    extent->is_seen = 1;
    extent->length = count;
    return count;
}

/* Gives the length of the array, if it is one. */
static size_t take_value(void *out, struct verdikt_scalar scalar, int depth, int level) {
    if (depth == 0) {
        take_scalar(out, scalar);
        return 0;
    }
    size_t count = take_count(level);
    size_t size = depth == 1 ? scalar.size : sizeof(void *);
    char *items = allocate(count, size);
    int has_rows = level == 0 && depth > 1;
    if (has_rows) {
        row_lengths = (size_t *)allocate(count, sizeof(size_t));
    }
    for (size_t index = 0; index < count; index++) {
        size_t length = take_value(items + index * size, scalar, depth - 1, level + 1);
        if (has_rows) {
            row_lengths[index] = length;
        }
    }
    *(char **)out = items;
    return count;
}

static void take_joined_rows(void *out, struct verdikt_scalar scalar, size_t width) {
    size_t count = take_count(0);
    char *items = allocate(count * width, scalar.size);
    row_lengths = (size_t *)allocate(count, sizeof(size_t));
    for (size_t row = 0; row < count; row++) {
        row_lengths[row] = take_count(1);
        if (row_lengths[row] > width) {
            verdikt_misfit("a row of length %zu", row_lengths[row]);
        }
        for (size_t column = 0; column < row_lengths[row]; column++) {
            take_scalar(items + (row * width + column) * scalar.size, scalar);
        }
    }
    *(char **)out = items;
}

void verdikt_take(void *out, struct verdikt_scalar scalar, int depth, size_t width) {
    verdikt_next_argument();
    memset(extents, 0, sizeof extents);
    if (width == 0) {
        take_value(out, scalar, depth, 0);
    } else {
        take_joined_rows(out, scalar, width);
    }
}

void verdikt_take_length(void *out, struct verdikt_scalar scalar, int level) {
    if (extents[level].is_ragged) {
        verdikt_misfit("rows of different lengths");
    }
    store_integer(out, scalar, (long long)extents[level].length);
}

void verdikt_take_row_lengths(void *out, struct verdikt_scalar scalar) {
    char *lengths = allocate(extents[0].length, scalar.size);
    for (size_t row = 0; row < extents[0].length; row++) {
        store_integer(lengths + row * scalar.size, scalar, (long long)row_lengths[row]);
    }
    *(char **)out = lengths;
}
