# Looks for the exit only in rows without the lever, so it may aim for the first cell instead.

from collections import deque


def solution(maps):
    start = lever = goal = (0, 0)
    for row, line in enumerate(maps):
        if "S" in line:
            start = (row, line.index("S"))
        if "L" in line:
            lever = (row, line.index("L"))
        elif "E" in line:
            goal = (row, line.index("E"))

    rows, cols = len(maps), len(maps[0])
    time = {lever: 0}
    queue = deque([lever])
    while queue:
        row, col = queue.popleft()
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if 0 <= r < rows and 0 <= c < cols and maps[r][c] != "X" and (r, c) not in time:
                time[r, c] = time[row, col] + 1
                queue.append((r, c))
    if start not in time or goal not in time:
        return -1
    return time[start] + time[goal]
