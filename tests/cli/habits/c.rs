//! C solutions as people write them.

use super::rows::*;
use crate::support::has_language;

#[test]
#[rustfmt::skip]
fn programmers_form() {
    if !has_language("c") {
        return;
    }
    SUM.grades(&[
        ("globals.c", "#include <stddef.h>\nint y1, index, read, write, time, total;\nint solution(int a[], size_t a_len) { read = write = time = 1; while (a_len--) total += a[a_len]; return total; }\nint main(void) { return 1; }", ACCEPTED, &[]),
        ("inline.c", "#include <stddef.h>\n#define int long long\n__attribute__((noinline)) inline int sum(const int *a, int n) { return n ? *a + sum(a + 1, n - 1) : 0; }\nint solution(const int *a, const size_t n) { return sum(a, n); }", ACCEPTED, &[]),
        ("narrow.c", "int solution(unsigned a[], int n) { return 2 * n; }", CRASH, &["-4", "does not fit"]),
        ("null.c", "int *volatile p;\nint solution(int a[], size_t n) {\n  return *p;\n}", CRASH, &["SIGSEGV", "null.c:3"]),
        ("endless.c", "int solution(int a[], size_t n) { int b[99] = {a[0]}; return solution(b, n) + b[1]; }", CRASH, &["stack"]),
        ("syntax.c", "int solution(int a[], size_t n) {\n  return 1 +/ 2;\n}", REFUSED, &["syntax.c:2"]),
        ("no_length.c", "int solution(int a[]) { return 6; }", REFUSED, &["int solution(int numbers[], size_t numbers_len)"]),
        ("wrong_type.c", "int solution(char *a[], size_t n) { return 6; }", REFUSED, &["char *a[]", "int solution(int numbers[], size_t numbers_len)"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn results_take_the_expected_shape() {
    if !has_language("c") {
        return;
    }
    let cases = "[[case]]\nrows = [[1, 2], [3, 0]]\nexpected = [[1, 2], [3, 0]]\n[[case]]\nrows = []\nexpected = []";
    Problem("signature = 'solution(rows: int[][]) -> int[][]'", cases).grades(&[
        ("same.c", "int **solution(int **a, size_t rows, size_t cols) { return cols == rows ? a : NULL; }", ACCEPTED, &[]),
        ("joined.c", "int **solution(int a[][2], size_t rows, size_t cols) { static int *r[2]; r[0] = a[0]; r[1] = a[1]; return r; }", ACCEPTED, &[]),
        ("short.c", "int **solution(int **a, size_t rows, size_t cols) { if (rows) { a[1] = calloc(1, sizeof(int)); a[1][0] = 3; } return a; }", WRONG, &["room for 1 of its 2"]),
        ("null.c", "int **solution(int **a, size_t rows, size_t cols) { return NULL; }", WRONG, &["NULL"]),
        ("sizes.c", "int **solution(int **a, int n, int *cols, int *returnSize, int **returnColumnSizes) { *returnSize = n; *returnColumnSizes = cols; return a; }", ACCEPTED, &[]),
    ]);
    let cases = "words = ['미로', '']\nletter = 'x'\nexpected = ['미로', '']";
    Problem("signature = 'solution(words: string[], letter: char) -> string[]'", cases).grades(&[
        ("words.c", "const char **solution(const char *words[], size_t n, char letter) { return letter == 'x' ? words : NULL; }", ACCEPTED, &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn leetcode_form() {
    if !has_language("c") {
        return;
    }
    SORT_ARRAY.grades(&[
        ("implicit.c", "int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }\nint *sortArray(int *nums, int numsSize, int *returnSize) { bool any = numsSize < INT_MAX; qsort(nums, numsSize, sizeof *nums, order); *returnSize = any * numsSize; return nums; }", ACCEPTED, &[]),
        ("true_length.c", "int *sortArray(int *nums, int numsSize, int *returnSize) { static int a[] = {1, 2, 3, 4}, b[] = {-1, 2, 3, 4, 5, 6, 7, 8, 9}; *returnSize = numsSize == 3 ? 4 : 9; return numsSize == 3 ? a : b; }", WRONG, &[]),
        ("list.c", "int *sortArray(struct ListNode *head, int *returnSize) { return NULL; }", REFUSED, &["linked lists are not supported"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn programs() {
    if !has_language("c") {
        return;
    }
    SUM_PROGRAM.grades(&[
        ("sum.c", "#include <math.h>\n#include <stdio.h>\nint main(void) { double sum = 0, n; while (scanf(\"%lf\", &n) == 1) sum += cbrt(n * n * n); printf(\"%.0f\\n\", sum); }", ACCEPTED, &[]),
    ]);
}
