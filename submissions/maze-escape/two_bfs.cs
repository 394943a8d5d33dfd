// Two breadth-first searches: start to lever, then lever to exit.

using System;
using System.Collections.Generic;

public class Solution {
    static readonly int[] Down = { -1, 1, 0, 0 };
    static readonly int[] Right = { 0, 0, -1, 1 };

    public int solution(string[] maps) {
        int first = Shortest(maps, 'S', 'L');
        int second = Shortest(maps, 'L', 'E');
        return first < 0 || second < 0 ? -1 : first + second;
    }

    static int Shortest(string[] maps, char source, char target) {
        int rows = maps.Length;
        int cols = maps[0].Length;
        int start = string.Concat(maps).IndexOf(source);
        var seen = new bool[rows, cols];
        var queue = new Queue<int[]>();
        seen[start / cols, start % cols] = true;
        queue.Enqueue(new[] { start / cols, start % cols, 0 });
        while (queue.Count > 0) {
            int[] here = queue.Dequeue();
            if (maps[here[0]][here[1]] == target) {
                return here[2];
            }
            for (int way = 0; way < 4; way++) {
                int r = here[0] + Down[way];
                int c = here[1] + Right[way];
                if (r < 0 || r >= rows || c < 0 || c >= cols || maps[r][c] == 'X' || seen[r, c]) {
                    continue;
                }
                seen[r, c] = true;
                queue.Enqueue(new[] { r, c, here[2] + 1 });
            }
        }
        return -1;
    }
}
