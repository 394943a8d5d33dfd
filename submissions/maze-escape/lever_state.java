// One breadth-first search over (row, column, whether the lever is pulled).

import java.util.ArrayDeque;
import java.util.Queue;

class Solution {
    private static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

    public int solution(String[] maps) {
        int rows = maps.length;
        int cols = maps[0].length();
        int start = String.join("", maps).indexOf('S');
        boolean[][][] seen = new boolean[2][rows][cols];
        Queue<State> queue = new ArrayDeque<>();
        seen[0][start / cols][start % cols] = true;
        queue.add(new State(start / cols, start % cols, 0, 0));
        while (!queue.isEmpty()) {
            State here = queue.remove();
            if (here.pulled == 1 && maps[here.row].charAt(here.col) == 'E') {
                return here.time;
            }
            for (int[] step : STEPS) {
                int r = here.row + step[0];
                int c = here.col + step[1];
                if (r < 0 || r >= rows || c < 0 || c >= cols || maps[r].charAt(c) == 'X') {
                    continue;
                }
                int pulled = maps[r].charAt(c) == 'L' ? 1 : here.pulled;
                if (!seen[pulled][r][c]) {
                    seen[pulled][r][c] = true;
                    queue.add(new State(r, c, pulled, here.time + 1));
                }
            }
        }
        return -1;
    }

    private static class State {
        final int row;
        final int col;
        final int pulled;
        final int time;

        State(int row, int col, int pulled, int time) {
            this.row = row;
            this.col = col;
            this.pulled = pulled;
            this.time = time;
        }
    }
}
