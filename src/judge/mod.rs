//! Scheduling solutions on the cores, and turning their outcomes into a [`Report`].

mod assess;
mod checker;
mod diff;
mod filter;
mod grading;
mod lanes;
mod loading;
pub mod model;
mod tools;
mod validator;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub use assess::{Assessed, Assessor, Standard};
pub use filter::CaseFilter;
pub use model::Report;
use model::{Incompleteness, ProblemReport};
use rayon::prelude::*;
pub use tools::{Trouble, build_tool};
pub use validator::Validator;

use crate::problem::{Assignment, Case, Problem, Root, Selection, Solution};
use crate::process;
use crate::solver::Engine;

#[derive(Default)]
pub struct Options {
    pub cases: CaseFilter,
    pub fail_fast: bool,
    /// Go on after time-outs.
    pub all: bool,
    /// A process per case.
    pub fresh: bool,
    /// A skipped solution is an error.
    pub strict: bool,
    /// Carry the inputs of passing cases too, for reports that can show any case.
    pub keeps_inputs: bool,
}

/// Hears how a run is going. Work is counted in cases, and grows as problems are read.
pub trait Progress: Sync {
    fn planned(&self, _cases: usize) {}
    fn started(&self, _solution: &str) {}
    fn advanced(&self, _cases: usize) {}
}

/// For callers that show no progress.
impl Progress for () {}

/// One run. It works on the current rayon pool, whose size bounds the workers alive at once.
pub struct Judge<'a> {
    root: &'a Root,
    engine: &'a Engine,
    options: &'a Options,
    progress: &'a dyn Progress,
    /// Set by the first surprise under `fail_fast`.
    stopped: AtomicBool,
}

impl<'a> Judge<'a> {
    pub fn new(
        root: &'a Root,
        engine: &'a Engine,
        options: &'a Options,
        progress: &'a dyn Progress,
    ) -> Judge<'a> {
        Judge { root, engine, options, progress, stopped: AtomicBool::new(false) }
    }

    pub fn grade(&self, selection: &Selection) -> Report {
        let started = Instant::now();
        let problems = selection
            .assignments
            .par_iter()
            .with_max_len(1)
            .filter_map(|assignment| self.assignment(assignment));
        let mut report = Report::new(problems.collect(), process::guards());
        report.errors.clone_from(&selection.faults);
        if !report.has_errors() {
            report.errors.extend(self.options.cases.unmatched());
        }
        let cut_short = [
            (!selection.is_everything || self.options.cases.is_narrowing(), Incompleteness::Selection),
            (self.is_stopped(), Incompleteness::FailFast),
        ];
        report.incomplete =
            cut_short.into_iter().filter_map(|(happened, why)| happened.then_some(why)).collect();
        report.wall_us = started.elapsed().as_micros() as u64;
        report.conclude();
        report
    }

    /// Grades the reference and `solutions` on `cases`, which `are_all` of the problem's or not.
    pub fn grade_cases(
        &self,
        problem: &Problem,
        cases: &[Case],
        are_all: bool,
        solutions: &[Solution],
    ) -> ProblemReport {
        let mut report = grading::grade(self, problem, cases, solutions);
        report.all_cases = are_all;
        report.conclude(self.options.all);
        report
    }

    /// Nothing, if the filter leaves the problem no case.
    fn assignment(&self, assignment: &Assignment) -> Option<ProblemReport> {
        let id = &assignment.problem;
        let (solutions, faults) = assignment.solutions(self.root);
        let mut report = match self.load(id) {
            Ok((problem, cases)) if cases.is_empty() => {
                ProblemReport::ungraded(id, grading::no_cases(&problem).into())
            }
            Ok((problem, mut cases)) => {
                let count = cases.len();
                self.options.cases.apply(&mut cases);
                if cases.is_empty() {
                    return None;
                }
                self.grade_cases(&problem, &cases, cases.len() == count, &solutions)
            }
            Err(trouble) => ProblemReport::ungraded(id, trouble),
        };
        report.errors.extend(faults);
        Some(report)
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    fn note_surprise(&self) {
        self.stopped.fetch_or(self.options.fail_fast, Ordering::Relaxed);
    }
}
