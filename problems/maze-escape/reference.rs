// Every step can be walked backwards, so one search from the lever measures both legs.

use std::collections::VecDeque;

fn solution(maps: &[String]) -> i32 {
    let width = maps[0].len();
    let cells = maps.concat().into_bytes();
    let find = |symbol: u8| {
        let position = cells.iter().position(|&cell| cell == symbol);
        position.expect("the maze holds each of S, L and E")
    };

    let distance = distances_from(find(b'L'), &cells, width);
    match (distance[find(b'S')], distance[find(b'E')]) {
        (Some(to_start), Some(to_exit)) => to_start + to_exit,
        _ => -1,
    }
}

/// The fewest steps from `source` to each cell, where cells are numbered row by row.
fn distances_from(source: usize, cells: &[u8], width: usize) -> Vec<Option<i32>> {
    let mut distance = vec![None; cells.len()];
    distance[source] = Some(0);
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((here, steps)) = queue.pop_front() {
        let column = here % width;
        let neighbours = [
            here.checked_sub(width),
            (here + width < cells.len()).then(|| here + width),
            (column > 0).then(|| here - 1),
            (column + 1 < width).then(|| here + 1),
        ];
        for next in neighbours.into_iter().flatten() {
            if cells[next] != b'X' && distance[next].is_none() {
                distance[next] = Some(steps + 1);
                queue.push_back((next, steps + 1));
            }
        }
    }
    distance
}
