def solution(big, flag, letter, word, rows, table):
    return [big, len(rows)] if flag else []
