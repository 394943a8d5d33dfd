//! Turning users' text and our measurements into something safe and short to print.

use std::fmt::Write;
use std::time::Duration;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Controls, direction overrides, zero-width marks and the non-characters that break XML.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// One line, with everything invisible spelt out.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|character| push_visible(character, &mut out));
    out
}

/// Like [`escape`], but for bytes that may not be UTF-8, and keeping line breaks and tabs.
pub fn escape_bytes(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' => out.push(character),
                _ => push_visible(character, &mut out),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(out, "\\x{byte:02x}");
        }
    }
    out
}

fn push_visible(character: char, out: &mut String) {
    match character {
        '\n' | '\r' | '\t' => out.extend(character.escape_default()),
        c if c.is_ascii_control() => {
            let _ = write!(out, "\\x{:02x}", u32::from(c));
        }
        c if is_invisible(c) => out.extend(c.escape_unicode()),
        c => out.push(c),
    }
}

/// The start of any bytes, as one safe line of at most `columns`.
pub fn preview(bytes: &[u8], columns: usize) -> String {
    let head = &bytes[..bytes.len().min(4 * columns + 4)];
    clip(&escape(&escape_bytes(head)), columns)
}

/// Terminal columns; Korean takes two a character.
pub fn width(text: &str) -> usize {
    text.width()
}

/// Cuts to `columns`, between characters, marking the cut.
pub fn clip(text: &str, columns: usize) -> String {
    let mut used = 0;
    let mut cut = 0;
    for (offset, character) in text.char_indices() {
        if used < columns {
            cut = offset;
        }
        used += character.width().unwrap_or(1);
        if used > columns {
            return format!("{}…", &text[..cut]);
        }
    }
    text.to_owned()
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Up to three figures: `41 µs`, `2.1 ms`, `2 s`, `2.35 s`.
pub fn duration(time: Duration) -> String {
    let micros = time.as_micros() as f64;
    let (amount, decimals, unit) = match micros {
        ..1e3 => (micros, 0, "µs"),
        ..1e4 => (micros / 1e3, 1, "ms"),
        ..1e6 => (micros / 1e3, 0, "ms"),
        ..1e7 => return format!("{} s", (micros / 1e4).round() / 100.0),
        _ => return format!("{} s", (micros / 1e5).round() / 10.0),
    };
    format!("{amount:.decimals$} {unit}")
}

/// `900 B`, `64 KiB`, `1.5 MiB`, `512 MiB`.
pub fn bytes(count: u64) -> String {
    let (shift, unit) = match count {
        ..0x400 => (0, "B"),
        0x400..0x10_0000 => (10, "KiB"),
        0x10_0000..0x4000_0000 => (20, "MiB"),
        _ => (30, "GiB"),
    };
    let amount = count as f64 / (1u64 << shift) as f64;
    let rounded = if amount < 10.0 { (amount * 10.0).round() / 10.0 } else { amount.round() };
    format!("{rounded} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_fall_between_characters() {
        assert_eq!(clip("미로탈출", 8), "미로탈출");
        assert_eq!(clip("미로탈출", 6), "미로…");
        assert_eq!(clip("abcdef", 4), "abc…");
    }

    #[test]
    fn escapes_and_bad_bytes_are_spelt_out() {
        assert_eq!(escape_bytes(b"\x1b[2J\xff\n"), "\\x1b[2J\\xff\n");
        assert_eq!(escape("a\u{202e}\n"), "a\\u{202e}\\n");
    }
}
