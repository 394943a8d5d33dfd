// Has room to queue 10,000 states, but each cell has two; the rest are dropped.

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn solution(maps: Vec<String>) -> i32 {
    let (rows, cols) = (maps.len(), maps[0].len());
    let mut seen = vec![vec![[false; 2]; cols]; rows];
    let mut queue = VecDeque::new();
    let mut room = 10_000;
    for (row, line) in maps.iter().enumerate() {
        if let Some(col) = line.find('S') {
            seen[row][col][0] = true;
            queue.push_back((row, col, false, 0));
        }
    }
    while let Some((row, col, pulled, time)) = queue.pop_front() {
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
            let pulled = pulled || cell == b'L';
            if room > 0 && cell != b'X' && !seen[r][c][usize::from(pulled)] {
                seen[r][c][usize::from(pulled)] = true;
                room -= 1;
                queue.push_back((r, c, pulled, time + 1));
            }
        }
    }
    -1
}
