// Seeing the lever next door marks it pulled for the directions tried afterwards.

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

fn solution(maps: Vec<String>) -> i32 {
    let (rows, cols) = (maps.len(), maps[0].len());
    let mut seen = vec![vec![[false; 2]; cols]; rows];
    let mut queue = VecDeque::new();
    for (row, line) in maps.iter().enumerate() {
        if let Some(col) = line.find('S') {
            seen[row][col][0] = true;
            queue.push_back((row, col, false, 0));
        }
    }
    while let Some((row, col, mut pulled, time)) = queue.pop_front() {
        if pulled && maps[row].as_bytes()[col] == b'E' {
            return time;
        }
        for (down, right) in STEPS {
            let r = row.wrapping_add_signed(down);
            let c = col.wrapping_add_signed(right);
            if r >= rows || c >= cols {
                continue;
            }
            let cell = maps[r].as_bytes()[c];
            pulled |= cell == b'L';
            if cell != b'X' && !seen[r][c][usize::from(pulled)] {
                seen[r][c][usize::from(pulled)] = true;
                queue.push_back((r, c, pulled, time + 1));
            }
        }
    }
    -1
}
