// Exits 0 if standard input follows the statement; otherwise says why and exits 1.

use std::io;
use std::ops::RangeInclusive;
use std::process::ExitCode;

const LIMIT: i64 = 1_000_000_000;

fn main() -> ExitCode {
    let input = io::read_to_string(io::stdin()).map_err(|error| error.to_string());
    match input.and_then(|input| validate(&input)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}

fn validate(input: &str) -> Result<(), String> {
    let lines: Vec<&str> = input.trim_end().lines().collect();
    let sizes = integers(&lines, 1, 2)?;
    let (length, queries) = (sizes[0], sizes[1]);
    within(1, "n", length, 1..=50_000)?;
    within(1, "q", queries, 1..=10_000)?;
    for number in integers(&lines, 2, length as usize)? {
        within(2, "a number", number, -LIMIT..=LIMIT)?;
    }

    let last_line = queries as usize + 2;
    for line in 3..=last_line {
        let ends = integers(&lines, line, 2)?;
        within(line, "l", ends[0], 1..=length)?;
        within(line, "r", ends[1], ends[0]..=length)?;
    }
    if lines.len() > last_line {
        return Err(format!("the input must end after line {last_line}"));
    }
    Ok(())
}

/// The `count` integers on a line, where lines count from 1.
fn integers(lines: &[&str], line: usize, count: usize) -> Result<Vec<i64>, String> {
    let Some(text) = lines.get(line - 1) else {
        return Err(format!("line {line} is missing"));
    };
    let mut values = Vec::new();
    for token in text.split_ascii_whitespace() {
        match token.parse() {
            Ok(value) => values.push(value),
            Err(_) => return Err(format!("line {line}: {token:?} is not a 64-bit integer")),
        }
    }
    let found = values.len();
    if found != count {
        return Err(format!(
            "line {line} must hold {count} integers, not {found}"
        ));
    }
    Ok(values)
}

fn within(line: usize, name: &str, value: i64, range: RangeInclusive<i64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(format!(
        "line {line}: {name} is {value}, but must be from {low} to {high}"
    ))
}
