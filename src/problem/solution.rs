//! Source files, and the solutions among them.

use std::path::{Path, PathBuf};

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

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// Relative to the root, or as typed for a file outside it.
    pub shown: String,
    pub language: Option<&'static dyn Language>,
    /// Files that a program is built with, by their names relative to it.
    pub companions: Vec<(String, PathBuf)>,
}

impl Source {
    pub fn new(root: &Root, path: PathBuf) -> Source {
        Source {
            shown: root.show(&path),
            language: root.settings.language_of(&path),
            path,
            companions: Vec::new(),
        }
    }

    pub fn read(&self) -> Result<String, Diagnostic> {
        Ok(text::decode_leniently(&document::read_bytes(&self.path, &self.shown, MAX_SOURCE_FILE)?))
    }

    pub fn read_companions(&self) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
        let read = |(name, path): &(String, PathBuf)| {
            Ok((name.clone(), document::read_bytes(path, name, MAX_SOURCE_FILE)?))
        };
        self.companions.iter().map(read).collect()
    }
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
        let inside = source.path.strip_prefix(root.submissions()).ok().and_then(Path::parent);
        let folders: Vec<_> = inside.into_iter().flatten().skip(problem.split('/').count()).collect();
        let expectation = folders.iter().rev().find_map(|folder| Expectation::of_folder(folder.to_str()?));
        Solution { source, expectation: expectation.unwrap_or_else(Expectation::accepted), named }
    }

    /// Everything under `submissions/<problem>`, in order.
    pub fn discover(root: &Root, problem: &str) -> (Vec<Solution>, Faults) {
        let Some(folder) = discover::locate(&root.submissions(), problem) else { return Default::default() };
        let (files, faults) = source_files(root, &folder);
        (
            files
                .into_iter()
                .map(|path| Solution::new(root, problem, Source::new(root, path), false))
                .collect(),
            faults,
        )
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
    root.settings.language_of(path).is_some() || !NOT_SOURCE.contains(&discover::extension(path).as_str())
}
