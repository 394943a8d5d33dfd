/* Results, whose lengths come from the solution if it gives them, and else from the expected answer's shape. */
#include "internal.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapt.h"
#include "heap.h"

struct shape {
    /* Negative when it is unknown. */
    long long length;
    struct shape *rows;
};

static struct shape expected;
static struct {
    const void *place;
    struct verdikt_scalar scalar;
} given[2];

static void take_shape(struct shape *shape) {
    if (verdikt_next_tag() != 'a') {
        shape->length = verdikt_take_integer();
        return;
    }
    shape->length = (long long)verdikt_take_count();
    shape->rows = calloc((size_t)shape->length + 1, sizeof *shape);
    if (shape->rows == NULL) {
        verdikt_fail('m', "no memory is left for the arguments");
    }
    for (long long row = 0; row < shape->length; row++) {
        take_shape(&shape->rows[row]);
    }
}

void verdikt_take_shape(void) {
    take_shape(&expected);
}

void verdikt_expect_length(int level, const void *place, struct verdikt_scalar scalar) {
    given[level].place = place;
    given[level].scalar = scalar;
}

/* Replies with a description in place of the whole result. */
__attribute__((noreturn, format(printf, 1, 2))) static void refuse(const char *format, ...) {
    char description[200];
    va_list details;
    va_start(details, format);
    vsnprintf(description, sizeof description, format, details);
    va_end(details);
    verdikt_begin_value();
    verdikt_put_other(description);
    verdikt_reply();
}

static long long load_integer(const void *place, struct verdikt_scalar scalar) {
    unsigned long long bits = 0;
    memcpy(&bits, place, scalar.size);
    size_t spare = 64 - 8 * scalar.size;
    return scalar.kind == 'i' ? (long long)(bits << spare) >> spare : (long long)bits;
}

static void put_string(const char *text) {
    if (text == NULL) {
        verdikt_put_other("NULL");
        return;
    }
    /* The allocator rounds a block up, and many solutions leave their terminator in that spare room. */
    size_t room = verdikt_block_size(text) == SIZE_MAX ? SIZE_MAX : malloc_usable_size((void *)text);
    size_t length = room == SIZE_MAX ? strlen(text) : strnlen(text, room);
    if (length == room) {
        verdikt_put_other("a string that does not end within its allocation");
    } else {
        verdikt_put_text(text, length);
    }
}

static double load_real(const void *place, size_t size) {
    if (size == sizeof(float)) {
        return *(const float *)place;
    }
    return size == sizeof(double) ? *(const double *)place : (double)*(const long double *)place;
}

static void put_scalar(const void *place, struct verdikt_scalar scalar) {
    switch (scalar.kind) {
    case 's':
        put_string(*(const char *const *)place);
        break;
    case 'c':
        verdikt_put_text(place, 1);
        break;
    case 'b':
        verdikt_put_truth(*(const unsigned char *)place);
        break;
    case 'f':
        verdikt_put_real(load_real(place, scalar.size));
        break;
    case 'u':
        verdikt_put_unsigned((unsigned long long)load_integer(place, scalar));
        break;
    default:
        verdikt_put_integer(load_integer(place, scalar));
    }
}

static void require_room(const void *items, size_t size, long long length, const char *what) {
    size_t room = verdikt_block_size(items) / size;
    if (length < 0) {
        refuse("%s with a length of %lld", what, length);
    } else if (items == NULL && length > 0) {
        refuse("NULL in place of %s of length %lld", what, length);
    } else if (room < (size_t)length) {
        refuse("%s allocated with room for %zu of its %lld items", what, room, length);
    }
}

/* `row` is the array's index in its parent, and `shape` is null where the expected answer has no such array. */
static long long length_of(int level, long long row, const struct shape *shape) {
    if (level == 0 && given[0].place != NULL) {
        return load_integer(given[0].place, given[0].scalar);
    }
    if (level == 1 && given[1].place != NULL) {
        const char *lengths = *(const char *const *)given[1].place;
        require_room(lengths, given[1].scalar.size, row + 1, "an array of row lengths");
        return load_integer(lengths + (size_t)row * given[1].scalar.size, given[1].scalar);
    }
    if (expected.length < 0) {
        verdikt_fail('e', "the length of the returned array is unknown: C gives none, and there is no expected "
                          "answer to take it from. Add a last parameter `int *returnSize`, or state `expected`");
    }
    if (shape == NULL) {
        refuse("an array with more rows than the expected answer");
    }
    return shape->length;
}

static void put_value(const void *place, struct verdikt_scalar scalar, int depth, int level, long long row,
                      const struct shape *shape) {
    if (depth == 0) {
        put_scalar(place, scalar);
        return;
    }
    const char *items = *(const char *const *)place;
    size_t size = depth == 1 ? scalar.size : sizeof(void *);
    long long length = length_of(level, row, shape);
    require_room(items, size, length, "an array");
    verdikt_put_count((size_t)length);
    for (long long index = 0; index < length; index++) {
        int has_row = shape != NULL && shape->rows != NULL && index < shape->length;
        put_value(items + (size_t)index * size, scalar, depth - 1, level + 1, index, has_row ? &shape->rows[index] : NULL);
    }
}

void verdikt_return(const void *result, struct verdikt_scalar scalar, int depth) {
    verdikt_begin_value();
    verdikt_circumstance = " while the returned value was read";
    put_value(result, scalar, depth, 0, 0, &expected);
    verdikt_reply();
}
