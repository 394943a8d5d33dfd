//! Building a problem's own tools: its checker, validator and generator.

use std::time::Duration;

use crate::cache::Key;
use crate::diagnostic::Diagnostic;
use crate::problem::{Faults, Limits, Problem, Source};
use crate::solver::{Engine, Solver, Unavailable};
use crate::value::Signature;

/// A tool gets the problem's limits, but no less than these.
const LEAST_TIME: Duration = Duration::from_secs(5);
const LEAST_PACKAGE_TIME: Duration = Duration::from_secs(10);
const LEAST_MEMORY: u64 = 2 << 30;
const LEAST_OUTPUT: u64 = 256 << 20;

/// Why a problem cannot be worked on.
#[derive(Debug)]
pub enum Trouble {
    /// The user's files or request are at fault.
    Faults(Faults),
    /// The machine or the grader is.
    Broken(String),
}

impl From<Faults> for Trouble {
    fn from(faults: Faults) -> Trouble {
        Trouble::Faults(faults)
    }
}

impl From<Diagnostic> for Trouble {
    fn from(fault: Diagnostic) -> Trouble {
        Trouble::Faults(vec![fault])
    }
}

impl From<std::io::Error> for Trouble {
    fn from(error: std::io::Error) -> Trouble {
        Trouble::Broken(error.to_string())
    }
}

impl Trouble {
    /// For a source that cannot be done without. `role` is such as "checker".
    pub fn unavailable(role: &str, source: &Source, why: Unavailable) -> Trouble {
        let fault = |message: String| Diagnostic::new(message).in_file(&source.shown).into();
        match why {
            Unavailable::Skipped(why) => fault(format!("the {role} cannot be run: {why}")),
            Unavailable::CompileError(words) => fault(format!("the {role} does not compile:\n{words}")),
            Unavailable::Unreadable(fault) => fault.into(),
            Unavailable::Broken(why) => Trouble::Broken(why),
        }
    }
}

pub fn build_tool<'e>(
    engine: &'e Engine,
    problem: &Problem,
    role: &str,
    source: &Source,
    signature: Option<&Signature>,
) -> Result<Solver<'e>, Trouble> {
    let package = problem.package.as_ref();
    let time = package.map_or(LEAST_TIME, |package| package.validation_time.unwrap_or(LEAST_PACKAGE_TIME));
    build_with_time(engine, problem, role, source, signature, time.max(problem.limits.time))
}

pub(super) fn build_with_time<'e>(
    engine: &'e Engine,
    problem: &Problem,
    role: &str,
    source: &Source,
    signature: Option<&Signature>,
    time: Duration,
) -> Result<Solver<'e>, Trouble> {
    let stated_memory = problem.package.as_ref().and_then(|package| package.validation_memory);
    let limits = Limits {
        time,
        memory: problem.limits.memory.max(LEAST_MEMORY).max(stated_memory.unwrap_or(0)),
        output: problem.limits.output.max(LEAST_OUTPUT),
        ..problem.limits.clone()
    };
    engine.solver(source, signature, &limits).map_err(|why| Trouble::unavailable(role, source, why))
}

/// A key that changes with a program's text or toolchain, under which to remember what it did.
pub(super) fn fingerprint(purpose: &str, engine: &Engine, source: &Source) -> Result<Key, Diagnostic> {
    let kit = source.language.and_then(|language| engine.kit(language).ok());
    let key = Key::new(env!("RECIPES_FINGERPRINT")).with(&(purpose, kit.as_ref().map(|kit| &kit.toolchain)));
    Ok(key.with(&(source.read()?, source.read_companions()?)))
}
