//! What a process printed, in flat memory: the start, the end and a count.

use crate::text;

const HEAD: usize = 6 << 10;
const TAIL: usize = 4 << 10;

#[derive(Debug, Clone, Default)]
pub struct Prints {
    head: Vec<u8>,
    tail: Vec<u8>,
    total: u64,
}

impl Prints {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (first, rest) = bytes.split_at(bytes.len().min(HEAD - self.head.len()));
        self.head.extend_from_slice(first);
        self.tail.extend_from_slice(&rest[rest.len().saturating_sub(TAIL)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL));
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// Safe to show: controls and bytes that are not UTF-8 are spelt out.
    pub fn text(&self) -> String {
        match self.total - (self.head.len() + self.tail.len()) as u64 {
            0 => text::escape_bytes(&[&self.head[..], &self.tail].concat()),
            left_out => format!(
                "{}\n… {} left out …\n{}",
                text::escape_bytes(&self.head),
                text::bytes(left_out),
                text::escape_bytes(&self.tail)
            ),
        }
    }
}
