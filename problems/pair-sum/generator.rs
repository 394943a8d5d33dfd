// Prints numbers and a target. SIZE bounds how many numbers there are, up to 10,000.

const LIMIT: i64 = 1_000_000_000;

fn main() {
    let mut random = Random(argument(1));
    let size = argument(2).clamp(1, 100) as i64;
    let length = random.up_to(1, (size * size).max(2));
    let largest = [5, 1_000, LIMIT][random.between(0, 2) as usize];
    let numbers: Vec<i64> = (0..length)
        .map(|_| random.between(-largest, largest))
        .collect();

    // Large values seldom hit a random target, so most targets are made from two of the values.
    // The two may be one and the same, which is not a pair.
    let first = numbers[random.between(0, length - 1) as usize];
    let second = numbers[random.up_to(0, length - 1) as usize];
    let target = match random.between(0, 3) {
        0 => random.between(-largest, largest),
        _ => (first + second).clamp(-LIMIT, LIMIT),
    };
    println!(r#"{{"numbers": {numbers:?}, "target": {target}}}"#);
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
