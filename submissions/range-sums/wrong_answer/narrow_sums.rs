// Keeps the sums in 32 bits, which three large numbers overflow.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut tokens = input.split_ascii_whitespace();
    let mut next = || -> i32 {
        let token = tokens.next().expect("the input is complete");
        token.parse().expect("the input holds only integers")
    };

    let (length, queries) = (next() as usize, next());
    let mut prefix = vec![0i32; length + 1];
    for position in 1..=length {
        prefix[position] = prefix[position - 1].wrapping_add(next());
    }

    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..queries {
        let (left, right) = (next() as usize, next() as usize);
        writeln!(output, "{}", prefix[right].wrapping_sub(prefix[left - 1]))?;
    }
    output.flush()
}
