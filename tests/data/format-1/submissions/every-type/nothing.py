def solution(big, flag, letter, word, rows, table):
    if flag:
        return [big, len(rows)]
