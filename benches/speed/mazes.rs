//! Seeded mazes with their answers, in each tool's form.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

const WALL_PERCENT: usize = 25;

pub struct Maze {
    /// A row a line.
    pub rows: String,
    pub answer: i32,
}

/// SplitMix64, so that every machine times the same mazes.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as usize % bound
    }
}

/// Each side is uniform over `sides`, and a quarter of the cells are walls.
pub fn generate(count: usize, sides: RangeInclusive<usize>) -> Vec<Maze> {
    let mut random = Random(159_993);
    let maze = |_| {
        let [height, width] = [(); 2].map(|()| sides.start() + random.below(sides.clone().count()));
        let mut cells: Vec<u8> =
            (0..height * width).map(|_| if random.below(100) < WALL_PERCENT { b'X' } else { b'O' }).collect();
        let [start, lever, exit] = b"SLE".map(|symbol| {
            loop {
                let place = random.below(cells.len());
                if b"OX".contains(&cells[place]) {
                    cells[place] = symbol;
                    break place;
                }
            }
        });
        let distance = distances(&cells, width, lever);
        let rows = cells.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect();
        Maze { rows, answer: distance[start].zip(distance[exit]).map_or(-1, |(there, on)| there + on) }
    };
    (0..count).map(maze).collect()
}

fn distances(cells: &[u8], width: usize, from: usize) -> Vec<Option<i32>> {
    let mut distance = vec![None; cells.len()];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((here, steps)) = queue.pop_front() {
        if cells.get(here).is_some_and(|cell| *cell != b'X') && distance[here].is_none() {
            distance[here] = Some(steps);
            let beside =
                [here.wrapping_sub(1), here + 1].into_iter().filter(|next| next / width == here / width);
            queue
                .extend(beside.chain([here.wrapping_sub(width), here + width]).map(|next| (next, steps + 1)));
        }
    }
    distance
}

pub fn as_toml(mazes: &[Maze]) -> String {
    mazes
        .iter()
        .map(|maze| format!("[[case]]\nmaps = \"\"\"\n{}\"\"\"\nexpected = {}\n", maze.rows, maze.answer))
        .collect()
}
