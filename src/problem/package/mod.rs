//! ICPC problem packages, legacy and 2025-09, read in place.
//!
//! A package becomes an ordinary stdin/stdout [`Problem`]. One that asks for anything which could change a
//! verdict and is not supported still loads, with the reason in [`Package::unsupported`] and no cases.

mod data;
mod flags;
mod manifest;
mod program;
mod rules;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use data::Group;
pub use manifest::Inference;
use manifest::Manifest;
pub use submissions::Submissions;
pub(super) use submissions::programs_at;

use super::cases::{Case, pairs};
use super::{Comparison, Constraints, Faults, Problem, Protocol, Root, Source, discover};
use crate::text;

pub const FILE_NAME: &str = "problem.yaml";
/// The one hidden file that is read.
pub const TIME_LIMIT_FILE: &str = ".timelimit";

/// What a package says beyond what any problem can. Nothing may be written into its folder.
pub struct Package {
    /// Why none of it can be graded.
    pub unsupported: Option<String>,
    /// What was left out or worked out, where users should know.
    pub notes: Vec<String>,
    /// How to find the time limit, when none is stated.
    pub inference: Option<Inference>,
    pub validation_time: Option<Duration>,
    pub validation_memory: Option<u64>,
    pub input_validators: Vec<Tool>,
    /// With none, answers are compared by each group's [`Group::text`].
    pub output_validators: Vec<Tool>,
    /// Whether some rule looks for words in what an output validator says.
    pub reads_messages: bool,
    data: data::Data,
}

/// A validator, with the name by which groups pass it flags.
pub struct Tool {
    pub name: String,
    pub source: Source,
}

impl Package {
    /// The settings of a case, by its id. One from elsewhere, or none, gets those of `data/secret`.
    pub fn group(&self, case: Option<&str>) -> &Arc<Group> {
        case.and_then(|id| self.data.groups.get(id)).unwrap_or(&self.data.secret)
    }
}

/// What reading a package brings to light.
#[derive(Default)]
struct Findings {
    faults: Faults,
    /// Each finishes "the package …".
    unsupported: Vec<String>,
    notes: Vec<String>,
}

pub fn is_package(folder: &Path) -> bool {
    folder.join(FILE_NAME).is_file()
}

/// The outermost package under `problems/` that is or holds `path`.
pub(super) fn enclosing<'p>(root: &Root, path: &'p Path) -> Option<&'p Path> {
    let problems = root.problems();
    let inside = path.ancestors().take_while(|folder| folder.starts_with(&problems) && *folder != problems);
    inside.filter(|folder| is_package(folder)).last()
}

pub(super) fn load(root: &Root, id: &str) -> Result<Problem, Faults> {
    let folder = root.problems().join(id);
    let mut findings = Findings::default();
    let manifest = Manifest::read(root, &folder, &mut findings)?;
    let output_validators = output_validators(root, &folder, &manifest, &mut findings);
    let input_validators = input_validators(root, &folder, &manifest, &mut findings);
    let data = data::read(root, &folder, &manifest, &output_validators, &mut findings);
    let rules = rules::Rules::read(root, &folder, manifest.is_legacy, &mut findings);
    if rules.read_messages() && output_validators.is_empty() {
        findings.unsupported.push("expects a `message` from the default output validator".to_owned());
    }
    if folder.join("static_validator").exists() {
        findings.unsupported.push("has a static validator".to_owned());
    }
    if folder.join(super::manifest::FILE_NAME).exists() {
        findings.notes.push(format!("problem.toml is not read, since {FILE_NAME} makes this a package"));
    }
    let unsupported =
        findings.unsupported.first().map(|what| format!("the package {what}, which is not supported"));
    if unsupported.is_none() && !findings.faults.is_empty() {
        return Err(findings.faults);
    }
    let comparison = match output_validators.first() {
        Some(tool) => Comparison::Checker { source: tool.source.clone(), protocol: Protocol::Icpc },
        None => Comparison::Text(data.secret.text),
    };
    let package = Package {
        unsupported,
        notes: findings.notes,
        inference: manifest.inference,
        validation_time: manifest.validation_time,
        validation_memory: manifest.validation_memory,
        input_validators,
        output_validators,
        reads_messages: rules.read_messages(),
        data,
    };
    Ok(Problem {
        id: id.to_owned(),
        folder,
        title: manifest.title,
        signature: None,
        reference: None,
        validator: None,
        generator: None,
        limits: manifest.limits,
        comparison,
        constraints: Constraints::default(),
        package: Some(package),
    })
}

/// In the format's order.
pub(super) fn cases(root: &Root, problem: &Problem, package: &Package) -> Result<Vec<Case>, Faults> {
    use rayon::prelude::*;
    let inputs = if package.unsupported.is_some() { &[][..] } else { &package.data.inputs };
    let read = |input: &PathBuf| pairs::as_stored(root, problem, input, &input.with_extension("ans"));
    inputs.par_iter().map(read).collect::<Result<_, _>>().map_err(|fault| vec![fault])
}

fn output_validators(root: &Root, folder: &Path, manifest: &Manifest, findings: &mut Findings) -> Vec<Tool> {
    let single = folder.join("output_validator");
    let mut programs = entries(&folder.join("output_validators"));
    if !manifest.is_legacy && single.is_dir() {
        // The drafts kept the program one folder further down.
        programs = match &entries(&single)[..] {
            [] => Vec::new(),
            [only] if only.is_dir() => vec![only.clone()],
            _ => vec![single],
        };
    } else if manifest.is_legacy && !manifest.is_custom {
        if !programs.is_empty() || single.is_dir() {
            findings.notes.push("the output validator is not used without `validation: custom`".to_owned());
        }
        return Vec::new();
    }
    if manifest.is_custom && programs.is_empty() {
        let fault =
            crate::diagnostic::Diagnostic::new("`validation` is custom, but there is no output validator");
        let file = root.show(&folder.join(FILE_NAME));
        findings.faults.push(fault.in_file(file).help("put one under output_validators/"));
    }
    let mut tools = Vec::new();
    for path in programs {
        match program::tool(root, &path, manifest) {
            Ok(tool) => tools.push(tool),
            Err(what) => findings.unsupported.push(format!("has an output validator that {what}")),
        }
    }
    tools
}

fn input_validators(root: &Root, folder: &Path, manifest: &Manifest, findings: &mut Findings) -> Vec<Tool> {
    let mut tools = Vec::new();
    for path in
        ["input_validators", "input_format_validators"].iter().flat_map(|name| entries(&folder.join(name)))
    {
        match program::tool(root, &path, manifest) {
            Ok(tool) => tools.push(tool),
            Err(what) => {
                findings.notes.push(format!("skipped the input validator {}: it {what}", name_of(&path)))
            }
        }
    }
    tools
}

/// The programs in a folder, by name: each subfolder, and each file that is not a note or a header.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = listing(folder);
    paths.retain(|path| path.is_dir() || program::is_code(path));
    paths
}

/// What a folder holds, by name, less what the format says to treat as absent.
fn listing(folder: &Path) -> Vec<PathBuf> {
    let all = folder.read_dir().into_iter().flatten().flatten();
    let counts = |entry: &std::fs::DirEntry| {
        let name = entry.file_name();
        !discover::is_passed_over(&name) && !name.as_encoded_bytes().starts_with(b"-")
    };
    let mut paths: Vec<PathBuf> = all.filter(counts).map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> String {
    text::path_text(Path::new(path.file_name().unwrap_or_default()))
}
