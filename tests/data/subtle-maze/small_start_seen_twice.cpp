// Marks the start as visited both with and without the lever.

#include <queue>
#include <string>
#include <vector>

using namespace std;

struct State {
    int row;
    int col;
    bool pulled;
    int time;
};

const int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
bool seen[100][100][2];

int solution(vector<string> maps) {
    int rows = maps.size();
    int cols = maps[0].size();
    queue<State> waiting;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (maps[row][col] == 'S') {
                seen[row][col][0] = true;
                seen[row][col][1] = true;
                waiting.push({row, col, false, 0});
            }
        }
    }
    while (!waiting.empty()) {
        State here = waiting.front();
        waiting.pop();
        if (here.pulled && maps[here.row][here.col] == 'E') {
            return here.time;
        }
        for (const auto& step : STEPS) {
            int r = here.row + step[0];
            int c = here.col + step[1];
            if (r < 0 || r >= rows || c < 0 || c >= cols || maps[r][c] == 'X') {
                continue;
            }
            bool pulled = here.pulled || maps[r][c] == 'L';
            if (!seen[r][c][pulled]) {
                seen[r][c][pulled] = true;
                waiting.push({r, c, pulled, here.time + 1});
            }
        }
    }
    return -1;
}
