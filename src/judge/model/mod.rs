//! The report of a run. It is the JSON format, and all that any other format is made from.

mod case;
mod gate;
mod shard;
mod shown;
mod solution;

use std::sync::Arc;

pub use case::{CaseInfo, CaseResult, DiffLine, Difference, Side};
pub use gate::{Change, ChangeKind, Gate, GateKind, SlowdownRule, Timing};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use shard::{Portion, Shard, ShardFlags};
pub use shown::{Json, Shown};
pub(super) use solution::stalls;
pub use solution::{Role, SolutionReport, Standing, source_digest};

use super::Trouble;
use crate::diagnostic::Diagnostic;
use crate::problem::Problem;
use crate::process::Guard;
use crate::verdict::Verdict;

pub const FORMAT: u32 = 1;

/// How a command ends, from best to worst. Each is its exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    /// The request or the files are at fault, or nothing was graded.
    Faulty = 2,
    /// The grader itself failed.
    Broken = 3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Incompleteness {
    Selection,
    FailFast,
    Shard,
}

/// The report of a run. Later versions may add keys within a format.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    #[schemars(extend("const" = FORMAT))]
    pub format: u32,
    /// Of the verdikt that wrote it.
    pub version: String,
    /// Whether the run exits 0.
    pub passed: bool,
    /// Whether the whole tree was graded.
    pub complete: bool,
    /// Why it was not.
    pub incomplete: Vec<Incompleteness>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// With one, the run passes unless something got worse.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<Gate>,
    pub wall_us: u64,
    pub guards: Vec<Guard>,
    /// Faults in the request, or in files that belong to no problem.
    pub errors: Vec<Diagnostic>,
    pub problems: Vec<ProblemReport>,
}

impl Report {
    pub fn new(problems: Vec<ProblemReport>, guards: Vec<Guard>) -> Report {
        Report {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            passed: false,
            complete: false,
            incomplete: Vec::new(),
            shard: None,
            gate: None,
            wall_us: 0,
            guards,
            errors: Vec::new(),
            problems,
        }
    }

    /// For a run that could not start.
    pub fn refused(errors: Vec<Diagnostic>) -> Report {
        Report { errors, ..Report::new(Vec::new(), crate::process::guards()) }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &SolutionReport> {
        self.problems.iter().flat_map(|problem| &problem.solutions)
    }

    pub fn all_errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter().chain(self.problems.iter().flat_map(|problem| &problem.errors))
    }

    pub fn has_errors(&self) -> bool {
        self.all_errors().next().is_some()
    }

    pub fn count(&self, standing: Standing) -> usize {
        self.solutions().filter(|solution| solution.standing == standing).count()
    }

    /// What the gate says of one solution, worst first.
    pub fn changes_of<'a>(
        &'a self,
        problem: &'a ProblemReport,
        solution: &'a SolutionReport,
    ) -> impl Iterator<Item = &'a Change> {
        let changes = self.gate.iter().flat_map(|gate| &gate.changes);
        changes
            .filter(|change| change.problem == problem.id && change.solution.as_ref() == Some(&solution.path))
    }

    /// Whether a solution is not as expected, but only in ways that the gate has on record.
    pub fn tolerates(&self, problem: &ProblemReport, solution: &SolutionReport) -> bool {
        self.gate.is_some()
            && solution.standing == Standing::Unexpected
            && !self.changes_of(problem, solution).any(|change| change.fails)
    }

    fn has_failed(&self) -> bool {
        match (&self.shard, &self.gate) {
            (Some(_), _) => false,
            (None, Some(gate)) => gate.regressions().next().is_some(),
            (None, None) => self.count(Standing::Unexpected) > 0,
        }
    }

    pub fn status(&self) -> Status {
        if self.problems.iter().any(|problem| !problem.grader_failures.is_empty()) {
            Status::Broken
        } else if self.has_errors() {
            Status::Faulty
        } else if self.has_failed() {
            Status::Failed
        } else {
            Status::Passed
        }
    }

    /// Sets what follows from the rest. A run that graded nothing has not passed.
    pub fn conclude(&mut self) {
        let is_since = self.gate.as_ref().is_some_and(|gate| gate.kind == GateKind::Since);
        let may_be_empty = self.shard.is_some() || (is_since && self.solutions().next().is_none());
        if !may_be_empty
            && self.status() == Status::Passed
            && self.solutions().all(|solution| solution.standing == Standing::NotGraded)
        {
            let help = match self.solutions().next() {
                Some(_) => "every solution was skipped; `verdikt doctor` says how to install a toolchain",
                None => "put a solution under submissions/PROBLEM/, or name a file",
            };
            self.errors.push(Diagnostic::new("nothing was graded").help(help));
        }
        self.complete = self.incomplete.is_empty();
        self.passed = self.status() == Status::Passed;
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct ProblemReport {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Null for a stdin/stdout problem.
    pub signature: Option<String>,
    /// The name of each part of a case's `input`.
    pub parameters: Vec<String>,
    /// With `--time-factor`.
    pub time_limit_us: u64,
    pub memory_limit_kib: u64,
    /// Whether `cases` are all that the problem has.
    pub all_cases: bool,
    /// Why none of it is graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// What was left out or worked out, such as a package's time limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Faults in its files.
    pub errors: Vec<Diagnostic>,
    /// Failures of the machine or of the grader itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub grader_failures: Vec<String>,
    pub disputes: Vec<Dispute>,
    /// The reference first.
    pub solutions: Vec<SolutionReport>,
    pub cases: Vec<CaseInfo>,
}

impl ProblemReport {
    pub fn new(problem: &Problem, time_factor: f64) -> ProblemReport {
        let signature = problem.signature.as_ref();
        let names = signature
            .map(|signature| signature.parameters.iter().map(|parameter| parameter.name.clone()).collect());
        ProblemReport {
            id: problem.id.clone(),
            title: problem.title.clone(),
            signature: signature.map(ToString::to_string),
            parameters: names.unwrap_or_else(|| vec!["input".to_owned()]),
            time_limit_us: problem.limits.time.mul_f64(time_factor).as_micros() as u64,
            memory_limit_kib: problem.limits.memory / 1024,
            skipped: problem.unsupported().map(str::to_owned),
            notes: problem.package.iter().flat_map(|package| package.notes.clone()).collect(),
            ..ProblemReport::default()
        }
    }

    pub fn ungraded(id: &str, trouble: Trouble) -> ProblemReport {
        let mut report = ProblemReport { id: id.to_owned(), ..ProblemReport::default() };
        report.add_trouble(trouble);
        report
    }

    /// Trouble that several solutions run into is told once.
    pub fn add_trouble(&mut self, trouble: Trouble) {
        match trouble {
            Trouble::Faults(faults) if faults.iter().all(|fault| self.errors.contains(fault)) => {}
            Trouble::Faults(faults) => self.errors.extend(faults),
            Trouble::Broken(why) if self.grader_failures.contains(&why) => {}
            Trouble::Broken(why) => self.grader_failures.push(why),
        }
    }

    pub fn reference(&self) -> Option<&SolutionReport> {
        self.solutions.first().filter(|solution| solution.role == Role::Reference)
    }

    /// The smallest of the cases on which `solution`'s result `is_chosen`, as an index, and their number.
    pub fn smallest(
        &self,
        solution: &SolutionReport,
        is_chosen: impl Fn(&CaseResult) -> bool,
    ) -> Option<(usize, usize)> {
        let chosen = || {
            solution.cases.iter().zip(&self.cases).enumerate().filter(|(_, (result, _))| is_chosen(result))
        };
        let (index, _) = chosen().min_by_key(|(_, (_, case))| case.size)?;
        Some((index, chosen().count()))
    }

    /// Derives each solution's verdict and standing from its cases.
    pub fn conclude(&mut self, runs_past_time_outs: bool) {
        self.solutions.iter_mut().for_each(|solution| solution.conclude(self.all_cases, runs_past_time_outs));
        self.recount_disputes();
    }

    /// Results past a solution's last time-out are forgotten, so they can take no side.
    fn recount_disputes(&mut self) {
        let Some((reference, candidates)) = self.solutions.split_first() else { return };
        // Disputes are in case order, so one pass finds them all.
        let mut results = reference.cases.iter().enumerate();
        self.disputes.retain_mut(|dispute| {
            let Some((index, result)) = results.find(|(_, result)| result.id == dispute.case) else {
                return false;
            };
            let count = |verdict| {
                let results = candidates.iter().filter_map(|candidate| candidate.cases.get(index));
                results.filter(|result| result.verdict == verdict).count()
            };
            dispute.with_expected = count(Verdict::Accepted);
            dispute.with_reference = dispute.with_reference.min(count(Verdict::WrongAnswer));
            result.verdict == Verdict::WrongAnswer
        });
    }
}

/// A case whose stated answer the reference contradicts.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Dispute {
    pub case: Arc<str>,
    pub digest: Arc<str>,
    /// How many candidates give the stated answer.
    pub with_expected: usize,
    /// How many give the reference's.
    pub with_reference: usize,
}
