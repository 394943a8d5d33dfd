// Prints two matrices that fit. SIZE bounds their sides, from 2 to 100.

/// Small values read easily, and a narrow range at the top gives the largest sums.
const RANGES: [(i64, i64); 4] = [(-10, 20), (-10, 20), (-1, 1), (19, 20)];

fn main() {
    let mut random = Random(argument(1));
    let size = argument(2).clamp(1, 100) as i64;
    let longest_side = size.max(2);
    let rows = random.up_to(2, longest_side);
    let shared = random.up_to(2, longest_side);
    let columns = random.up_to(2, longest_side);
    let range = RANGES[random.between(0, RANGES.len() as i64 - 1) as usize];
    let arr1 = matrix(&mut random, rows, shared, range);
    let arr2 = matrix(&mut random, shared, columns, range);
    println!(r#"{{"arr1": {arr1:?}, "arr2": {arr2:?}}}"#);
}

fn matrix(random: &mut Random, rows: i64, columns: i64, (low, high): (i64, i64)) -> Vec<Vec<i64>> {
    (0..rows)
        .map(|_| (0..columns).map(|_| random.between(low, high)).collect())
        .collect()
}

/// SplitMix64, so that a seed gives the same case on every machine.
struct Random(u64);

impl Random {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^= bits >> 31;
        low + (bits % (high - low + 1) as u64) as i64
    }

    /// Like `between`, but gives `high` half of the time, since limits are where mistakes show.
    fn up_to(&mut self, low: i64, high: i64) -> i64 {
        match self.between(0, 1) {
            0 => high,
            _ => self.between(low, high),
        }
    }
}

fn argument(position: usize) -> u64 {
    let text = std::env::args().nth(position);
    let number = text.and_then(|text| text.parse().ok());
    number.expect("usage: generator SEED SIZE")
}
