//! A problem's cases, in case order.

pub(super) mod pairs;
mod parts;
mod table;

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::document::{self, Document};
use super::{Faults, Problem, Root, discover, manifest, package};
use crate::diagnostic::Diagnostic;
use crate::text;
use crate::value::{Answer, Blob, Input, Value, wire};

pub const MAX_CASE_FILE: u64 = 64 << 20;

#[derive(Debug, Clone)]
pub struct Case {
    pub id: Arc<str>,
    /// Relative to the root.
    pub file: Arc<str>,
    pub line: usize,
    pub input: Input,
    pub expected: Option<Answer>,
    /// Exempt from the constraints and the validator.
    pub unchecked: bool,
    pub digest: Arc<str>,
}

impl Case {
    /// A checked case whose file, until one is set, is its id.
    pub fn new(id: &str, input: Input, expected: Option<Answer>) -> io::Result<Case> {
        let digest = digest(&input, expected.as_ref())?;
        Ok(Case { id: id.into(), file: id.into(), line: 1, input, expected, unchecked: false, digest })
    }

    /// A fault of this case as a whole.
    pub fn fault(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_file(&*self.file).at_line(self.line)
    }
}

/// Names an input and its stated answer. Stored reports hold these, so the recipe can never change.
pub fn digest(input: &Input, expected: Option<&Answer>) -> io::Result<Arc<str>> {
    fn add_values(hasher: &mut blake3::Hasher, values: &[Value]) {
        let mut bytes = Vec::new();
        values.iter().for_each(|value| wire::encode(value, &mut bytes));
        hasher.update(&bytes);
    }
    fn add_blob(hasher: &mut blake3::Hasher, blob: &Blob) -> io::Result<()> {
        hasher.update(&blob.len().to_le_bytes());
        io::copy(&mut blob.reader()?, hasher).map(drop)
    }
    let mut hasher = blake3::Hasher::new();
    match input {
        Input::Arguments(values) => add_values(&mut hasher, values),
        Input::Stdin(blob) => add_blob(&mut hasher, blob)?,
    }
    hasher.update(b"=");
    match expected {
        Some(Answer::Returned(value)) => add_values(&mut hasher, std::slice::from_ref(value)),
        Some(Answer::Stdout(blob)) => add_blob(&mut hasher, blob)?,
        None => {}
    }
    Ok(hasher.finalize().to_hex()[..16].into())
}

/// Every case of a problem, checked against its constraints. There may be none.
pub fn load(root: &Root, problem: &Problem) -> Result<Vec<Case>, Faults> {
    if let Some(package) = &problem.package {
        return package::cases(root, problem, package);
    }
    let (files, mut faults) = discover::files_under(root, &problem.folder, discover::is_problem);
    let read_file = |path: &Path| match discover::extension(path).as_str() {
        "toml" if path != problem.folder.join(manifest::FILE_NAME) => read_toml(root, problem, path),
        _ if problem.signature.is_none() => {
            pairs::read(root, problem, path).map(Vec::from_iter).map_err(|fault| vec![fault])
        }
        _ => Ok(Vec::new()),
    };
    let cases = gather(files.par_iter().map(|path| read_file(path)).collect(), &mut faults);
    refuse_repeated_ids(&cases, &mut faults);
    if faults.is_empty() { Ok(cases) } else { Err(faults) }
}

fn read_toml(root: &Root, problem: &Problem, path: &Path) -> Result<Vec<Case>, Faults> {
    let shown = root.show(path);
    let text = document::read_text(path, &shown, MAX_CASE_FILE).map_err(|fault| vec![fault])?;
    parse(problem, &shown, &stem(problem, path), &text)
}

/// The cases in the text of a TOML file. Their ids start with `stem`.
pub fn parse(problem: &Problem, file: &str, stem: &str, text: &str) -> Result<Vec<Case>, Faults> {
    let parts = parts::split(Document::whole(file, text));
    let file_name: Arc<str> = file.into();
    let in_list = parts.len() > 1;
    let read = parts.par_iter().map(|part| table::read_part(problem, part, in_list)).collect();
    let mut faults = Faults::new();
    let drafts = gather(read, &mut faults);
    if faults.is_empty() && drafts.is_empty() {
        faults.push(
            Diagnostic::new("this file holds no case")
                .in_file(file)
                .at_line(1)
                .help("add one, or remove the file"),
        );
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let identified = |(index, draft): (usize, table::Draft)| Case {
        id: match (draft.in_list, draft.name) {
            (false, _) => stem.into(),
            (true, Some(name)) => format!("{stem}#{name}").into(),
            (true, None) => format!("{stem}#{}", index + 1).into(),
        },
        file: Arc::clone(&file_name),
        line: draft.line,
        input: draft.input,
        expected: draft.expected,
        unchecked: draft.unchecked,
        digest: draft.digest,
    };
    Ok(drafts.into_iter().enumerate().map(identified).collect())
}

/// A file's path in its problem, without the extension.
fn stem(problem: &Problem, path: &Path) -> String {
    text::path_text(&path.strip_prefix(&problem.folder).unwrap_or(path).with_extension(""))
}

fn gather<T>(results: Vec<Result<Vec<T>, Faults>>, faults: &mut Faults) -> Vec<T> {
    let mut all = Vec::with_capacity(results.iter().flatten().map(Vec::len).sum());
    for result in results {
        match result {
            Ok(some) => all.extend(some),
            Err(more) => faults.extend(more),
        }
    }
    all
}

fn refuse_repeated_ids(cases: &[Case], faults: &mut Faults) {
    let mut seen = HashMap::with_capacity(cases.len());
    for case in cases {
        if let Some(first) = seen.insert(text::nfc(&case.id), case) {
            let message = format!("the id `{}` is already used at {}:{}", case.id, first.file, first.line);
            faults.push(case.fault(message).help("give one of the two another name"));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::problem::{Comparison, Constraints, Limits};
    use crate::value::compare::Rule;
    use crate::value::{Signature, arbitrary};

    fn problem(signature: &str) -> Problem {
        Problem {
            id: "p".to_owned(),
            folder: "p".into(),
            title: None,
            signature: Some(Signature::parse(signature).unwrap()),
            reference: None,
            validator: None,
            generator: None,
            limits: Limits::default(),
            comparison: Comparison::Values(Rule::default()),
            constraints: Constraints::default(),
            package: None,
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn written_values_read_back((ty, value) in arbitrary::typed_value()) {
            let text = format!("[[case]]\nx = {value}\n[[case]]\nx = {value}\n");
            let cases = parse(&problem(&format!("f(x: {ty}) -> int")), "f.toml", "f", &text).unwrap();
            prop_assert_eq!(&*cases[1].id, "f#2");
            prop_assert!(matches!(&cases[1].input, Input::Arguments(read) if *read == [value]));
        }

        #[test]
        fn any_text_gives_cases_or_placed_faults(
            text in r#"(\[\[case\]\]|\n|\n|x = |expected = |name = |"""|"|'|\[|\]|\{|\}|,|#|\\|-?1|미|“|\PC){0,24}"#,
        ) {
            match parse(&problem("f(x: string[]) -> int"), "f.toml", "f", &text) {
                Ok(cases) => prop_assert!(!cases.is_empty()),
                Err(faults) => prop_assert!(!faults.is_empty() && faults.iter().all(|fault| fault.line.is_some())),
            }
        }
    }
}
