// Lists one direction twice, and so never steps up.

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(1, 0), (1, 0), (0, -1), (0, 1)];

fn solution(maps: Vec<String>) -> i32 {
    let grid: Vec<&[u8]> = maps.iter().map(|row| row.as_bytes()).collect();
    match (shortest(&grid, b'S', b'L'), shortest(&grid, b'L', b'E')) {
        (Some(first), Some(second)) => first + second,
        _ => -1,
    }
}

fn shortest(grid: &[&[u8]], from: u8, to: u8) -> Option<i32> {
    let (rows, cols) = (grid.len(), grid[0].len());
    let row = grid.iter().position(|line| line.contains(&from))?;
    let col = grid[row].iter().position(|&cell| cell == from)?;
    let mut seen = vec![vec![false; cols]; rows];
    seen[row][col] = true;
    let mut queue = VecDeque::from([(row, col, 0)]);
    while let Some((row, col, time)) = queue.pop_front() {
        if grid[row][col] == to {
            return Some(time);
        }
        for (down, right) in STEPS {
            let r = row.wrapping_add_signed(down);
            let c = col.wrapping_add_signed(right);
            if r < rows && c < cols && grid[r][c] != b'X' && !seen[r][c] {
                seen[r][c] = true;
                queue.push_back((r, c, time + 1));
            }
        }
    }
    None
}
