//! One case, read from what people have at hand: bare rows, `KEY=VALUE`, JSON, TOML, a row of a
//! Programmers table or a LeetCode example. The signature says what each value must be.

mod field;
mod forms;
mod literal;
mod scan;

use super::constraints::{Constraint, Constraints};
use super::document::Document;
use super::{Faults, Problem};
use crate::diagnostic::Diagnostic;
use crate::text;
use crate::value::{Answer, Blob, Input, Parameter, Type, Value};

/// A case of the right types. Nothing has held it against the constraints yet.
#[derive(Debug)]
pub struct Pasted {
    pub input: Input,
    pub expected: Option<Answer>,
    pub unchecked: bool,
}

/// The case in `text`. For a stdin/stdout problem, the text is the input.
pub fn read(problem: &Problem, text: &str) -> Result<Pasted, Faults> {
    let mut sheet = Sheet::new(problem);
    sheet.paste("<input>", text);
    sheet.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Parameter(usize),
    Expected,
    Unchecked,
    /// A case's label in the file that it was copied from.
    Name,
}

/// A case that is filled in from several places. Faults are kept until the end, so that all are shown.
#[derive(Clone)]
pub struct Sheet {
    parameters: Vec<Parameter>,
    /// With none, this is a stdin/stdout problem.
    result: Option<Type>,
    constraints: Constraints,
    /// With no value where what was given could not be read.
    filled: Vec<(Slot, Option<Value>)>,
    faults: Faults,
}

/// Takes the spaces out of a grid copied from our own output, where a space cannot be one of its cells.
fn close_up_drawn_grid(value: &mut Value, rules: &Constraint) {
    let alphabet = rules.item.as_ref().and_then(|row| row.alphabet.as_ref());
    let is_drawn =
        |row: &Value| row.as_str().is_some_and(|row| row.split(' ').all(|cell| cell.chars().count() == 1));
    if let Value::Array(rows) = value
        && rules.rectangular
        && alphabet.is_some_and(|alphabet| !alphabet.contains(&' '))
        && rows.iter().all(is_drawn)
    {
        for row in rows {
            *row = Value::String(row.as_str().unwrap_or("").replace(' ', ""));
        }
    }
}

impl Sheet {
    pub fn new(problem: &Problem) -> Sheet {
        let (parameters, result) = match &problem.signature {
            Some(signature) => (signature.parameters.clone(), Some(signature.result.clone())),
            None => (vec![Parameter { name: "input".to_owned(), ty: Type::String }], None),
        };
        Sheet {
            parameters,
            result,
            constraints: problem.constraints.clone(),
            filled: Vec::new(),
            faults: Faults::new(),
        }
    }

    /// Takes text in any of the forms. `origin` stands for a file's name in faults.
    pub fn paste(&mut self, origin: &str, text: &str) {
        let document = Document::whole(origin, text);
        match self.result {
            Some(_) => forms::read(self, &document),
            None => self.fill(&document, Slot::Parameter(0), text),
        }
    }

    /// Takes words from the command line: each a `KEY=VALUE`, or else each a line of pasted text.
    pub fn arguments(&mut self, words: &[String]) {
        let has_keys = words.iter().any(|word| scan::key(word.trim_start(), '=').is_some());
        if !has_keys && !words.is_empty() && self.result.is_some() {
            return self.paste("<arguments>", &words.join("\n"));
        }
        for (index, word) in words.iter().enumerate() {
            self.argument(&format!("<argument {}>", index + 1), word);
        }
    }

    fn argument(&mut self, origin: &str, text: &str) {
        let document = Document::whole(origin, text);
        match scan::key(text.trim_start(), '=') {
            // Spaces on both sides of the sign are no part of the value.
            Some((key, value)) if text[..text.len() - value.len()].ends_with(" =") => {
                self.fill_key(&document, key, value.trim_start());
            }
            Some((key, value)) => self.fill_key(&document, key, value),
            None => {
                self.faults.push(literal::fault_at(&document, text, "this is not KEY=VALUE", self.sample()))
            }
        }
    }

    /// Takes the expected answer. One that was also pasted must be the same.
    pub fn answer(&mut self, origin: &str, text: &str) {
        let document = Document::whole(origin, text);
        let pasted = self.take(Slot::Expected);
        self.fill(&document, Slot::Expected, text);
        let given = self.filled.last().and_then(|(_, value)| value.as_ref());
        if let Some(pasted) = pasted.filter(|pasted| given.is_some_and(|given| given != pasted)) {
            let message =
                format!("the case already gives the answer {}", text::clip(&pasted.to_string(), 60));
            self.faults.push(literal::fault_at(&document, text, message, "keep one of the two"));
        }
    }

    /// Whether a parameter has no value yet, though nothing has gone wrong.
    pub fn wants_more(&self) -> bool {
        self.faults.is_empty() && !self.open().is_empty()
    }

    pub fn finish(mut self) -> Result<Pasted, Faults> {
        if self.wants_more() {
            let message = format!("this case has no {}", self.names(&self.open()));
            self.faults.push(Diagnostic::new(message).help(self.sample()));
        }
        if !self.faults.is_empty() {
            return Err(self.faults);
        }
        let mut arguments: Vec<Value> =
            (0..self.parameters.len()).filter_map(|index| self.take(Slot::Parameter(index))).collect();
        let expected = self.take(Slot::Expected);
        let unchecked = self.take(Slot::Unchecked) == Some(Value::Bool(true));
        arguments
            .iter_mut()
            .zip(&self.constraints.0)
            .for_each(|(argument, rules)| close_up_drawn_grid(argument, rules));
        let as_blob = |value: &Value| Blob::from_bytes(value.as_str().unwrap_or("").as_bytes());
        let (input, expected) = match self.result {
            Some(_) => (Input::Arguments(arguments), expected.map(Answer::Returned)),
            None => {
                (Input::Stdin(as_blob(&arguments[0])), expected.map(|text| Answer::Stdout(as_blob(&text))))
            }
        };
        Ok(Pasted { input, expected, unchecked })
    }

    fn take(&mut self, wanted: Slot) -> Option<Value> {
        let index = self.filled.iter().position(|(slot, _)| *slot == wanted)?;
        self.filled.remove(index).1
    }

    fn is_filled(&self, wanted: Slot) -> bool {
        self.filled.iter().any(|(slot, _)| *slot == wanted)
    }

    /// The parameters that have no value yet.
    fn open(&self) -> Vec<Slot> {
        (0..self.parameters.len()).map(Slot::Parameter).filter(|slot| !self.is_filled(*slot)).collect()
    }

    fn name(&self, slot: Slot) -> &str {
        match slot {
            Slot::Parameter(index) => &self.parameters[index].name,
            Slot::Expected => "expected",
            Slot::Unchecked => "unchecked",
            Slot::Name => "name",
        }
    }

    fn names(&self, slots: &[Slot]) -> String {
        slots.iter().map(|slot| format!("`{}`", self.name(*slot))).collect::<Vec<_>>().join(", ")
    }

    fn ty(&self, slot: Slot) -> Type {
        match slot {
            Slot::Parameter(index) => self.parameters[index].ty.clone(),
            Slot::Expected => self.result.clone().unwrap_or(Type::String),
            Slot::Unchecked => Type::Bool,
            Slot::Name => Type::String,
        }
    }

    /// The remedy that fits any muddle.
    fn sample(&self) -> String {
        let pairs = self.parameters.iter().map(|parameter| format!("{}=<{}>", parameter.name, parameter.ty));
        format!("write {}", pairs.collect::<Vec<_>>().join(" "))
    }

    /// What `key` may mean, the likeliest first. A parameter's exact name means nothing else.
    fn meanings(&self, key: &str) -> Vec<Slot> {
        if let Some(index) = self.parameters.iter().position(|parameter| parameter.name == key) {
            return vec![Slot::Parameter(index)];
        }
        let key = text::nfc(key).to_lowercase();
        let is_alike = |index: &usize| text::nfc(&self.parameters[*index].name).to_lowercase() == key;
        let label = match key.as_str() {
            "expected" | "answer" | "result" | "return" | "output" => Some(Slot::Expected),
            "unchecked" => Some(Slot::Unchecked),
            "name" => Some(Slot::Name),
            _ => None,
        };
        (0..self.parameters.len()).filter(is_alike).map(Slot::Parameter).chain(label).collect()
    }

    fn knows(&self, key: &str) -> bool {
        !self.meanings(key).is_empty()
    }

    /// The empty slot that `key` names. `written` is the key as it stands in the document.
    fn slot(&self, document: &Document, written: &str, key: &str) -> Result<Slot, Diagnostic> {
        let meanings = self.meanings(key);
        meanings.iter().copied().find(|slot| !self.is_filled(*slot)).ok_or_else(|| {
            if !meanings.is_empty() {
                let message = format!("{} is given twice", self.names(&meanings[..1]));
                return literal::fault_at(document, written, message, "keep one; add one case at a time");
            }
            let names = self.parameters.iter().map(|parameter| parameter.name.as_str());
            let help = text::suggestion(key, &names.chain(["expected"]).collect::<Vec<_>>());
            literal::fault_at(document, written, format!("unknown key `{key}`"), help)
        })
    }

    fn fill_key(&mut self, document: &Document, key: &str, field: &str) {
        match self.slot(document, key, key) {
            Ok(slot) => self.fill(document, slot, field),
            Err(fault) => self.faults.push(fault),
        }
    }

    fn fill(&mut self, document: &Document, slot: Slot, field: &str) {
        let value = match self.result {
            None if slot != Slot::Unchecked => Ok(Value::String(field.to_owned())),
            _ => field::read(document, self.name(slot), field, &self.ty(slot)),
        };
        self.put(slot, value);
    }

    fn put(&mut self, slot: Slot, value: Result<Value, Diagnostic>) {
        let value = value.map_err(|fault| self.faults.push(fault)).ok();
        self.filled.push((slot, value));
    }
}
