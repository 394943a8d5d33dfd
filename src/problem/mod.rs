//! Discovering and loading problems, cases and solutions.

pub mod cases;
pub mod constraints;
pub mod coverage;
mod declaration;
mod discover;
mod document;
mod manifest;
pub mod package;
pub mod paste;
mod quantity;
mod root;
mod rules;
mod select;
mod settings;
mod solution;
mod typed;
pub mod write;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

pub use cases::Case;
pub use constraints::Constraints;
pub use discover::is_passed_over;
pub use manifest::Manifest;
pub use package::Package;
pub use root::Root;
pub use select::{Assignment, Selection};
pub use settings::Settings;
pub use solution::{Solution, Source};

use crate::diagnostic::Diagnostic;
use crate::process;
use crate::value::Signature;
use crate::value::compare::Rule;
use crate::value::stream::TextRule;

/// Every fault that was found, so that one run shows them all.
pub type Faults = Vec<Diagnostic>;

/// A problem without its cases, which [`cases::load`] reads.
pub struct Problem {
    /// Its path under `problems/`.
    pub id: String,
    pub folder: PathBuf,
    pub title: Option<String>,
    /// With none, solutions read standard input and write standard output.
    pub signature: Option<Signature>,
    pub reference: Option<Source>,
    pub validator: Option<Source>,
    pub generator: Option<Source>,
    pub limits: Limits,
    pub comparison: Comparison,
    pub constraints: Constraints,
    /// Set for an ICPC package, whose folder is never written to.
    pub package: Option<Package>,
}

impl Problem {
    pub fn load(root: &Root, id: &str) -> Result<Problem, Faults> {
        if package::is_package(&root.problems().join(id)) {
            package::load(root, id)
        } else {
            manifest::load(root, id)
        }
    }

    /// Why the problem is skipped as a whole.
    pub fn unsupported(&self) -> Option<&str> {
        self.package.as_ref()?.unsupported.as_deref()
    }

    /// The fault of having no cases.
    pub fn no_cases(&self) -> Diagnostic {
        let help = match self.package {
            Some(_) => "put NAME.in and NAME.ans under data/secret/".to_owned(),
            None => format!("add one with `verdikt add {} NAME`, or write a TOML file under cases/", self.id),
        };
        let fault = self
            .unsupported()
            .map_or(Diagnostic::new("this problem has no cases").help(help), Diagnostic::new);
        fault.in_file(self.manifest_path())
    }

    /// The settings file, as shown to users.
    pub fn manifest_path(&self) -> String {
        let name = if self.package.is_some() { package::FILE_NAME } else { manifest::FILE_NAME };
        format!("problems/{}/{name}", self.id)
    }
}

#[derive(Debug, Clone)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
    /// By language name.
    pub time_factors: BTreeMap<&'static str, f64>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Duration::from_secs(10),
            memory: 1 << 30,
            output: 16 << 20,
            time_factors: BTreeMap::new(),
        }
    }
}

impl Limits {
    pub fn for_language(&self, language: &str, machine_factor: f64) -> process::Limits {
        let factor = self.time_factors.get(language).unwrap_or(&1.0) * machine_factor;
        let usual = process::Limits::new(self.time.mul_f64(factor), self.memory);
        process::Limits { output: self.output, file_size: usual.file_size.max(self.output), ..usual }
    }
}

/// How an answer is held against the expected one.
pub enum Comparison {
    Values(Rule),
    Text(TextRule),
    Checker { source: Source, protocol: Protocol },
}

/// How a checker is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// `check(<parameters>, expected, actual) -> bool`
    Function,
    Icpc,
    Testlib,
}
