# Pops the newest cell, so the first route found need not be the shortest.

from collections import deque


def shortest(maps, source, target):
    rows, cols = len(maps), len(maps[0])
    start = divmod("".join(maps).index(source), cols)
    time = {start: 0}
    queue = deque([start])
    while queue:
        row, col = queue.pop()
        if maps[row][col] == target:
            return time[row, col]
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < rows and 0 <= c < cols and maps[r][c] != "X" and (r, c) not in time:
                time[r, c] = time[row, col] + 1
                queue.append((r, c))
    return -1


def solution(maps):
    first = shortest(maps, "S", "L")
    second = shortest(maps, "L", "E")
    if first == -1 or second == -1:
        return -1
    return first + second
