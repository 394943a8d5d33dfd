// Prints one input. SIZE 1 gives up to 3 numbers and 1 query; SIZE 100 reaches the limits.

const LIMIT: i64 = 1_000_000_000;

/// Small values read easily, and values of one sign make the largest sums.
const RANGES: [(i64, i64); 4] = [(-9, 9), (-LIMIT, LIMIT), (0, LIMIT), (-LIMIT, 0)];

fn main() {
    let mut random = Random(argument(1));
    let size = argument(2).clamp(1, 100) as i64;
    let length = random.up_to(1, (size + 2).max(size.pow(3) / 20));
    let queries = random.up_to(1, size.max(size.pow(3) / 100));
    let (low, high) = RANGES[random.between(0, RANGES.len() as i64 - 1) as usize];
    let numbers: Vec<String> = (0..length)
        .map(|_| random.up_to(low, high).to_string())
        .collect();

    let mut lines = vec![format!("{length} {queries}"), numbers.join(" ")];
    for _ in 0..queries {
        let left = random.between(1, length);
        let right = random.up_to(left, length);
        lines.push(format!("{left} {right}"));
    }
    println!("{}", lines.join("\n"));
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
