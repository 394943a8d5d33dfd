// Two breadth-first searches: start to lever, then lever to exit.

const STEPS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

function shortest(maps, source, target) {
    const startRow = maps.findIndex((line) => line.includes(source));
    const startCol = maps[startRow].indexOf(source);
    const seen = maps.map((line) => Array(line.length).fill(false));
    seen[startRow][startCol] = true;
    const queue = [[startRow, startCol, 0]];
    for (let head = 0; head < queue.length; head++) {
        const [row, col, time] = queue[head];
        if (maps[row][col] === target) {
            return time;
        }
        for (const [down, right] of STEPS) {
            const r = row + down;
            const c = col + right;
            const inside = r >= 0 && r < maps.length && c >= 0 && c < maps[0].length;
            if (inside && maps[r][c] !== "X" && !seen[r][c]) {
                seen[r][c] = true;
                queue.push([r, c, time + 1]);
            }
        }
    }
    return -1;
}

function solution(maps) {
    const first = shortest(maps, "S", "L");
    const second = shortest(maps, "L", "E");
    return first < 0 || second < 0 ? -1 : first + second;
}
