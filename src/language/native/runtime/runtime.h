/* What the glue of a C or C++ solution may call; see `docs/harness.md`.
 *
 * It is read before the solution, so it includes nothing and every name in it starts with `verdikt`. */
#ifndef VERDIKT_RUNTIME_H
#define VERDIKT_RUNTIME_H
#pragma GCC system_header
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ verdikt_size;

/* Defined by the glue: takes the arguments, starts the clocks, calls the solution and replies. */
void verdikt_call(void);

void verdikt_next_argument(void);
int verdikt_next_tag(void);
long long verdikt_take_integer(void);
double verdikt_take_real(void);
int verdikt_take_truth(void);
verdikt_size verdikt_take_count(void);
/* UTF-8 that is not terminated, and lasts until the clocks start. */
const char *verdikt_take_text(verdikt_size *length);
/* Steps over one character of such text. */
unsigned long verdikt_code_point(const char **text);
/* Fails the case, because the declared type cannot hold the value described. */
__attribute__((noreturn, format(printf, 1, 2))) void verdikt_misfit(const char *format, ...);

void verdikt_start_clocks(void);
/* Stops the clocks and begins the reply anew. */
void verdikt_begin_value(void);
void verdikt_put_integer(long long number);
void verdikt_put_unsigned(unsigned long long number);
void verdikt_put_real(double number);
void verdikt_put_truth(int truth);
void verdikt_put_count(verdikt_size count);
void verdikt_put_text(const char *text, verdikt_size length);
/* Text of characters that are `width` bytes each, 2 or 4. */
void verdikt_put_wide_text(const void *text, verdikt_size length, verdikt_size width);
void verdikt_put_other(const char *description);
__attribute__((noreturn)) void verdikt_reply(void);

#ifdef __cplusplus
}
#endif
#endif
