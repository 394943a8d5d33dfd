// Backtracks over every path, and an open room has astronomically many.

const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

fn solution(maps: Vec<String>) -> i32 {
    match (shortest(&maps, b'S', b'L'), shortest(&maps, b'L', b'E')) {
        (Some(first), Some(second)) => first + second,
        _ => -1,
    }
}

fn shortest(maps: &[String], from: u8, to: u8) -> Option<i32> {
    let mut grid: Vec<Vec<u8>> = maps.iter().map(|row| row.bytes().collect()).collect();
    let row = grid.iter().position(|line| line.contains(&from))?;
    let col = grid[row].iter().position(|&cell| cell == from)?;
    explore(&mut grid, row, col, to)
}

fn explore(grid: &mut [Vec<u8>], row: usize, col: usize, to: u8) -> Option<i32> {
    let cell = *grid.get(row)?.get(col)?;
    if cell == b'X' {
        return None;
    }
    if cell == to {
        return Some(0);
    }
    grid[row][col] = b'X';
    let mut best = None;
    for (down, right) in STEPS {
        let r = row.wrapping_add_signed(down);
        let c = col.wrapping_add_signed(right);
        if let Some(rest) = explore(grid, r, c, to) {
            best = Some((rest + 1).min(best.unwrap_or(i32::MAX)));
        }
    }
    grid[row][col] = cell;
    best
}
