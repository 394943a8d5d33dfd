/* The C part of the runtime. C prints only through stdio, which the shared part flushes. */
#include "internal.h"

void verdikt_prepare_language(void) {}

void verdikt_flush_language(void) {}
