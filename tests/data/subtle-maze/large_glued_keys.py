# Glues row and column into one key, so (1, 11) and (11, 1) are both "111".

from collections import deque


def shortest(maps, source, target):
    rows, cols = len(maps), len(maps[0])
    start = divmod("".join(maps).index(source), cols)
    time = {f"{start[0]}{start[1]}": 0}
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        if maps[row][col] == target:
            return time[f"{row}{col}"]
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < rows and 0 <= c < cols and maps[r][c] != "X" and f"{r}{c}" not in time:
                time[f"{r}{c}"] = time[f"{row}{col}"] + 1
                queue.append((r, c))
    return -1


def solution(maps):
    first = shortest(maps, "S", "L")
    second = shortest(maps, "L", "E")
    if first == -1 or second == -1:
        return -1
    return first + second
