//! Source files, and the solutions among them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::package::Submissions;
use super::{Faults, Root, discover, document};
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::text;
use crate::verdict::Expectation;

const MAX_SOURCE_FILE: u64 = 16 << 20;
/// Notes, data and what compilers and editors leave beside a solution.
const NOT_SOURCE: [&str; 36] = [
    "", "md", "txt", "rst", "pdf", "png", "jpg", "jpeg", "gif", "svg", "html", "json", "toml", "yaml", "yml",
    "xml", "csv", "log", "in", "out", "ans", "bak", "orig", "rej", "swp", "tmp", "old", "save", "pyc",
    "class", "jar", "o", "exe", "dll", "pdb", "iml",
];
const HEADERS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

/// A package's values, by the `{{name}}` that stands for each in its programs.
#[derive(Clone, Default)]
pub struct Constants(Arc<[(String, String)]>);

impl Constants {
    pub(super) fn new(values: Vec<(String, String)>) -> Constants {
        Constants(values.into_iter().map(|(name, value)| (["{{", &name, "}}"].concat(), value)).collect())
    }

    pub(super) fn fill(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (placeholder, value)| text.replace(placeholder, value))
    }
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// Relative to the root, or as typed for a file outside it.
    pub shown: String,
    pub language: Option<&'static dyn Language>,
    /// Files that a program is built with, by their names relative to it.
    pub companions: Vec<(String, PathBuf)>,
    /// The file in which the program starts, when `path` is a folder or a package supplies a driver.
    pub entry: Option<PathBuf>,
    pub constants: Constants,
    /// Why it has no language, where its extension does not tell.
    pub unsupported: Option<String>,
}

impl Source {
    pub fn new(root: &Root, path: PathBuf) -> Source {
        Source {
            shown: root.show(&path),
            language: root.settings.language_of(&path),
            path,
            companions: Vec::new(),
            entry: None,
            constants: Constants::default(),
            unsupported: None,
        }
    }

    pub(super) fn skipped(self, why: String) -> Source {
        Source { language: None, unsupported: Some(why), ..self }
    }

    /// Lets a C or C++ file include the headers in its folder, such as `testlib.h`.
    pub(super) fn with_headers_beside(mut self) -> Source {
        let is_c = self.language.is_some_and(|language| matches!(language.facts().name, "c" | "cpp"));
        let beside = self.path.parent().filter(|_| is_c).and_then(|folder| folder.read_dir().ok());
        for file in beside.into_iter().flatten().flatten() {
            if is_header(&file.path()) && file.path().is_file() {
                self.companions.push((file.file_name().to_string_lossy().into_owned(), file.path()));
            }
        }
        self.companions.sort();
        self
    }

    pub fn read(&self) -> Result<String, Diagnostic> {
        Ok(self.constants.fill(read_source(self.entry.as_ref().unwrap_or(&self.path), &self.shown)?))
    }

    pub fn read_companions(&self) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        let read = |(name, path): &(String, PathBuf)| {
            let bytes = match String::from_utf8(document::read_bytes(path, name, MAX_SOURCE_FILE)?) {
                Ok(text) => self.constants.fill(text).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            Ok((name.clone(), bytes))
        };
        self.companions.iter().map(read).collect()
    }
}

pub(super) fn read_source(path: &Path, shown: &str) -> Result<String, Diagnostic> {
    Ok(text::decode_leniently(&document::read_bytes(path, shown, MAX_SOURCE_FILE)?))
}

#[derive(Clone)]
pub struct Solution {
    pub source: Source,
    pub expectation: Expectation,
    /// Asked for by name, so that skipping it is an error.
    pub named: bool,
}

impl Solution {
    /// A solution of `problem`. The nearest folder named after a verdict says how it should end.
    pub(super) fn new(root: &Root, problem: &str, source: Source, named: bool) -> Solution {
        let source = match Submissions::of(root, problem) {
            Some(package) => match package.own(&source.path, named) {
                Some(own) => return own,
                None => package.adopt(source),
            },
            None => source,
        };
        let inside = source.path.strip_prefix(root.submissions()).ok().and_then(Path::parent);
        let folders: Vec<_> = inside.into_iter().flatten().skip(problem.split('/').count()).collect();
        let expectation = folders.iter().rev().find_map(|folder| Expectation::of_folder(folder.to_str()?));
        Solution { source, expectation: expectation.unwrap_or_else(Expectation::accepted), named }
    }

    /// A package's own submissions, then everything under `submissions/<problem>`, in order.
    pub fn discover(root: &Root, problem: &str) -> (Vec<Solution>, Faults) {
        let mut solutions = Submissions::of(root, problem).map(|package| package.all()).unwrap_or_default();
        let folder = discover::locate(&root.submissions(), problem);
        let (files, faults) = folder.map(|folder| source_files(root, &folder)).unwrap_or_default();
        solutions.extend(
            files.into_iter().map(|path| Solution::new(root, problem, Source::new(root, path), false)),
        );
        (solutions, faults)
    }
}

/// The files under `folder` that look like source, less those of problems nested below it.
pub(super) fn source_files(root: &Root, folder: &Path) -> (Vec<PathBuf>, Faults) {
    let is_other_problem = |inner: &Path| {
        inner.strip_prefix(root.submissions()).is_ok_and(|id| discover::is_problem(&root.problems().join(id)))
    };
    let (mut files, faults) = discover::files_under(root, folder, is_other_problem);
    files.retain(|path| looks_like_source(root, path));
    (files, faults)
}

pub(super) fn looks_like_source(root: &Root, path: &Path) -> bool {
    root.settings.language_of(path).is_some() || !is_note(path)
}

pub(super) fn is_note(path: &Path) -> bool {
    NOT_SOURCE.contains(&discover::extension(path).as_str())
}

pub(super) fn is_header(path: &Path) -> bool {
    HEADERS.contains(&discover::extension(path).as_str())
}
