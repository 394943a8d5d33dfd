//! A value as the page shows it. Numbers become text here, since JavaScript would round a `long`.

use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use crate::judge::model::Json;
use crate::report::wording::{are_words, literal_of};
use crate::text;

#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    form: Form,
    #[serde(skip_serializing_if = "Not::not")]
    cut: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    Text(String),
    /// Each a string of characters, or an array of scalars' texts.
    Rows(Vec<Value>),
}

impl Shown {
    /// A string that `is_stream` is a program's input or output, and is shown unquoted.
    pub fn new(json: &Json, cut: bool, is_stream: bool) -> Shown {
        let value = json.parse();
        let form = match value.as_str().filter(|_| is_stream) {
            Some(stream) => Form::Text(text::escape_bytes(stream.as_bytes())),
            None => rectangle(&value, cut).map_or_else(|| Form::Text(literal_of(&value)), Form::Rows),
        };
        Shown { form, cut }
    }
}

fn rectangle(value: &Value, is_cut: bool) -> Option<Vec<Value>> {
    let is_symbol = |character: char| !character.is_whitespace() && !text::is_invisible(character);
    let cell = |cell: &Value| match cell {
        Value::String(text) if text.chars().count() == 1 && text.chars().all(is_symbol) => Some(text.clone()),
        Value::Array(_) => None,
        other => Some(literal_of(other)),
    };
    let row = |row: &Value| match row {
        Value::String(text) => text.chars().all(is_symbol).then(|| (text.chars().count(), row.clone())),
        other => {
            let cells: Vec<String> = other.as_array()?.iter().map(cell).collect::<Option<_>>()?;
            Some((cells.len(), cells.into()))
        }
    };
    let mut rows: Vec<(usize, Value)> = value.as_array()?.iter().map(row).collect::<Option<_>>()?;
    let width = rows.first()?.0;
    rows.pop_if(|(length, _)| is_cut && *length < width);
    // A few words of one length are a list, not a picture.
    let least_rows = if rows[0].1.is_string() { 3 } else { 2 };
    let is_rectangle =
        rows.len() >= least_rows && width > 1 && rows.iter().all(|(length, _)| *length == width);
    (is_rectangle && !are_words(value)).then(|| rows.into_iter().map(|(_, row)| row).collect())
}
