//! A stdin/stdout case kept as `NAME.in` with `NAME.out` or `NAME.ans`.

use std::path::{Path, PathBuf};

use super::Case;
use crate::diagnostic::Diagnostic;
use crate::problem::{Problem, Root, discover};
use crate::value::{Answer, Blob, Input};

const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

/// The case that starts at `path`, if that is an input file.
pub fn read(root: &Root, problem: &Problem, path: &Path) -> Result<Option<Case>, Diagnostic> {
    let file = root.show(path);
    let refuse = |message: &str, help: &str| Err(Diagnostic::new(message).in_file(&file).help(help));
    let extension = discover::extension(path);
    if ANSWER_EXTENSIONS.contains(&extension.as_str()) && beside(path, "in").is_none() {
        return refuse(
            "this answer has no input",
            "add a file of the same name that ends in .in, or remove this one",
        );
    }
    if extension != "in" {
        return Ok(None);
    }
    let answers: Vec<PathBuf> =
        ANSWER_EXTENSIONS.iter().filter_map(|extension| beside(path, extension)).collect();
    if answers.len() > 1 {
        return refuse("this input has both a .out and a .ans file", "remove one of the two");
    }
    let unreadable = |error| Diagnostic::new(format!("cannot read this case: {error}")).in_file(&file);
    let input = Input::Stdin(Blob::from_path(path).map_err(unreadable)?);
    let expected = answers
        .first()
        .map(|answer| Blob::from_path(answer))
        .transpose()
        .map_err(unreadable)?
        .map(Answer::Stdout);
    let digest = super::digest(&input, expected.as_ref()).map_err(unreadable)?;
    Ok(Some(Case {
        id: super::stem(problem, path).into(),
        file: file.into(),
        line: 1,
        input,
        expected,
        unchecked: false,
        digest,
    }))
}

fn beside(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension.to_owned(), extension.to_uppercase()]
        .map(|extension| path.with_extension(extension))
        .into_iter()
        .find(|path| path.is_file())
}
