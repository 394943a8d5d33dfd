//! A case's input, with grids drawn as grids.

use anstyle::{AnsiColor, Style};
use serde_json::Value;

use super::View;
use super::style::{DIM, PLAIN, Page, paint};
use crate::judge::model::{CaseInfo, ProblemReport};
use crate::report::wording::{are_words, literal_of};
use crate::text;

const MOST_ROWS: usize = 24;
const MOST_WRAPPED_LINES: usize = 5;
const LANDMARK_COLOURS: [AnsiColor; 5] =
    [AnsiColor::Magenta, AnsiColor::Yellow, AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Red];

pub fn draw(page: &mut Page, problem: &ProblemReport, case: &CaseInfo, view: &View) {
    let indent = problem.parameters.iter().map(|name| text::width(name)).max().unwrap_or(0) + 3;
    let columns = view.columns.saturating_sub(indent + 2).max(20);
    for (name, shown) in problem.parameters.iter().zip(&case.input) {
        let value = shown.value.parse();
        let mut most = MOST_ROWS;
        let mut lines = match value.as_str().filter(|_| problem.signature.is_none()) {
            Some(stdin) => stdin.lines().map(|line| paint(PLAIN, &text::clip(line, columns))).collect(),
            None => grid(&value, columns).unwrap_or_else(|| {
                most = MOST_WRAPPED_LINES;
                wrapped(&value, columns)
            }),
        };
        if lines.is_empty() {
            lines.push(paint(DIM, "(empty)"));
        }
        let left_out = if view.verbose || lines.len() <= most + 1 { 0 } else { lines.len() - most };
        lines.truncate(lines.len() - left_out);
        if shown.cut {
            lines.push(paint(DIM, "… too large to show; a case's file holds it whole"));
        } else if left_out > 0 {
            lines.push(paint(DIM, &format!("… {left_out} more lines; -v shows them")));
        }
        for (index, line) in lines.iter().enumerate() {
            let label = if index == 0 { name.as_str() } else { "" };
            page.line(format!("  {}{}{line}", paint(DIM, label), " ".repeat(indent - text::width(label))));
        }
    }
}

/// The cells of a rectangle of characters or scalars.
fn cells(value: &Value) -> Option<Vec<Vec<String>>> {
    let symbol = |character: char| {
        (!character.is_whitespace() && !text::is_invisible(character)).then(|| character.to_string())
    };
    let cell = |cell: &Value| match cell {
        Value::String(text) if text.chars().count() == 1 => symbol(text.chars().next()?),
        Value::Array(_) => None,
        other => Some(literal_of(other)),
    };
    let row = |row: &Value| match row {
        Value::String(text) => text.chars().map(symbol).collect(),
        other => other.as_array()?.iter().map(cell).collect(),
    };
    let rows: Vec<Vec<String>> = value.as_array()?.iter().map(row).collect::<Option<_>>()?;
    let width = rows.first()?.len();
    (rows.len() > 1 && width > 1 && rows.iter().all(|row| row.len() == width)).then_some(rows)
}

fn grid(value: &Value, columns: usize) -> Option<Vec<String>> {
    let rows = cells(value)?;
    let cell_width = rows.iter().flatten().map(|cell| text::width(cell)).max()?.max(1);
    let mut symbols: Vec<&String> = rows.iter().flatten().collect();
    symbols.sort();
    symbols.dedup();
    let is_map = cell_width <= 2 && symbols.len() <= if value[0][0].is_number() { 3 } else { 8 };
    // Words of one length are a list, not a picture.
    if are_words(value) || (!is_map && value[0].is_string() && rows.len() < 3) {
        return None;
    }
    let gap = usize::from(cell_width > 1 || 2 * rows[0].len() <= columns);
    let fitting = (columns / (cell_width + gap)).max(1);
    let draw_row = |row: &Vec<String>| {
        let drawn = |(column, cell): (usize, &String)| {
            let trailing = if column + 1 < row.len() { gap } else { 0 };
            let padded =
                format!("{}{cell}{}", " ".repeat(cell_width - text::width(cell)), " ".repeat(trailing));
            paint(if is_map { symbol_style(cell, &symbols) } else { PLAIN }, &padded)
        };
        row.iter().enumerate().take(fitting).map(drawn).collect::<String>()
            + if row.len() > fitting { "…" } else { "" }
    };
    Some(rows.iter().map(draw_row).collect())
}

/// Symbols that look solid become blocks, those that look empty fade, and the rest stand out.
fn symbol_style(symbol: &str, all: &[&String]) -> Style {
    let background = |symbol: &str| match symbol {
        "X" | "x" | "#" | "*" => {
            Some(AnsiColor::Blue.on(AnsiColor::Blue).fg_color(Some(AnsiColor::BrightBlue.into())))
        }
        "O" | "o" | "0" | "." | "_" | "-" => Some(DIM),
        _ => None,
    };
    background(symbol).unwrap_or_else(|| {
        let rank = all.iter().filter(|other| background(other).is_none()).position(|other| *other == symbol);
        LANDMARK_COLOURS[rank.unwrap_or(0) % LANDMARK_COLOURS.len()].on_default().bold()
    })
}

/// A literal broken into lines after its commas.
fn wrapped(value: &Value, columns: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for piece in literal_of(value).split_inclusive(", ") {
        match lines.last_mut() {
            Some(line) if line.is_empty() || text::width(line) + text::width(piece) <= columns => {
                line.push_str(piece)
            }
            _ => lines.push(format!(" {piece}")),
        }
    }
    lines.iter().map(|line| paint(PLAIN, &text::clip(line.trim_end(), 4 * columns))).collect()
}
