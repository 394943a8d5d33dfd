// One breadth-first search over (row, column, whether the lever is pulled).

import "strings"

type state struct {
	row, col int
	pulled   bool
}

var steps = [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

func solution(maps []string) int {
	rows, cols := len(maps), len(maps[0])
	index := strings.Index(strings.Join(maps, ""), "S")
	start := state{index / cols, index % cols, false}
	elapsed := map[state]int{start: 0}
	queue := []state{start}
	for len(queue) > 0 {
		here := queue[0]
		queue = queue[1:]
		if here.pulled && maps[here.row][here.col] == 'E' {
			return elapsed[here]
		}
		for _, step := range steps {
			r, c := here.row+step[0], here.col+step[1]
			if r < 0 || r >= rows || c < 0 || c >= cols || maps[r][c] == 'X' {
				continue
			}
			next := state{r, c, here.pulled || maps[r][c] == 'L'}
			if _, seen := elapsed[next]; !seen {
				elapsed[next] = elapsed[here] + 1
				queue = append(queue, next)
			}
		}
	}
	return -1
}
