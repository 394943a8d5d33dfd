// Two breadth-first searches: start to lever, then lever to exit.

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIDE 100

typedef struct {
    int row;
    int col;
    int time;
} Visit;

static const int STEPS[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static int shortest(const char* maps[], int rows, char source, char target) {
    int cols = (int)strlen(maps[0]);
    bool seen[MAX_SIDE][MAX_SIDE] = {{false}};
    Visit queue[MAX_SIDE * MAX_SIDE];
    int tail = 0;
    for (int row = 0; row < rows; row++) {
        const char* found = strchr(maps[row], source);
        if (found != NULL) {
            int col = (int)(found - maps[row]);
            seen[row][col] = true;
            queue[tail++] = (Visit){row, col, 0};
        }
    }
    for (int head = 0; head < tail; head++) {
        Visit here = queue[head];
        if (maps[here.row][here.col] == target) {
            return here.time;
        }
        for (int way = 0; way < 4; way++) {
            int r = here.row + STEPS[way][0];
            int c = here.col + STEPS[way][1];
            if (r < 0 || r >= rows || c < 0 || c >= cols || maps[r][c] == 'X' || seen[r][c]) {
                continue;
            }
            seen[r][c] = true;
            queue[tail++] = (Visit){r, c, here.time + 1};
        }
    }
    return -1;
}

int solution(const char* maps[], size_t maps_len) {
    int first = shortest(maps, (int)maps_len, 'S', 'L');
    int second = shortest(maps, (int)maps_len, 'L', 'E');
    return first < 0 || second < 0 ? -1 : first + second;
}
