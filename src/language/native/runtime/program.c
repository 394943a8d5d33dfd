/* Linked into a whole program, so that a crash loses no output and an overflow of the stack is named. */
#include "internal.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void say(const char *text) {
    fprintf(stderr, "%.*s\n", (int)strcspn(text, "\n"), text);
}

void verdikt_report_signal(int number, char kind, const char *text) {
    (void)text;
    verdikt_flush_prints();
    if (kind != 'e') {
        say(kind == 's' ? "fatal: the stack overflowed" : "fatal: an allocation failed");
    }
    signal(number, SIG_DFL);
    raise(number);
}

void verdikt_fail(char kind, const char *text) {
    (void)kind;
    say(text);
    abort();
}

VERDIKT_RUN_FIRST(verdikt_catch_signals);
