// Prints runners, and all but one of them as finishers. SIZE bounds their number, up to 100,000.

fn main() {
    let mut random = Random(argument(1));
    let size = argument(2).clamp(1, 100) as i64;
    let runners = random.up_to(1, (size + size.pow(3) / 10).min(100_000));
    // Few letters and short names make namesakes, anagrams and shared prefixes likely.
    let letters = [2, 3, 26][random.between(0, 2) as usize];
    let longest = [1, 2, 4, 20][random.between(0, 3) as usize];
    let participant: Vec<String> = (0..runners)
        .map(|_| name(&mut random, letters, longest))
        .collect();

    let mut completion = participant.clone();
    for last in (1..completion.len()).rev() {
        completion.swap(last, random.between(0, last as i64) as usize);
    }
    completion.pop();
    println!(r#"{{"participant": {participant:?}, "completion": {completion:?}}}"#);
}

fn name(random: &mut Random, letters: i64, longest: i64) -> String {
    (0..random.up_to(1, longest))
        .map(|_| char::from(b'a' + random.between(0, letters - 1) as u8))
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
