//! Scheduling solutions on the cores, and turning their outcomes into a [`Report`].

mod assess;
mod checker;
mod diff;
mod filter;
mod grading;
mod groups;
mod lanes;
mod loading;
pub mod model;
mod timing;
mod tools;
mod validator;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

pub use assess::{Assessed, Assessor, Standard};
pub use filter::CaseFilter;
pub use model::Report;
use model::{Incompleteness, Portion, ProblemReport, Shard};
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

/// A problem, and the cases of it that are to be graded.
struct Work {
    problem: Problem,
    cases: Vec<Case>,
    are_all: bool,
}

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
        let mut report = self.grade_for_gate(selection);
        report.conclude();
        report
    }

    /// A report that is not yet concluded, since a gate has the last word on whether it passes.
    pub fn grade_for_gate(&self, selection: &Selection) -> Report {
        let started = Instant::now();
        let problems = selection
            .assignments
            .par_iter()
            .with_max_len(1)
            .filter_map(|assignment| self.grade_work(assignment, self.work(&assignment.problem)));
        self.report(selection, problems.collect(), started)
    }

    /// Grades one shard's part of the cases, and notes in it how the whole was dealt.
    pub fn grade_shard(&self, selection: &Selection, mut shard: Shard) -> Report {
        let started = Instant::now();
        let mut dealt = 0;
        let mut shares = Vec::new();
        for assignment in &selection.assignments {
            let mut work = self.work(&assignment.problem);
            let mut portion = Portion { id: assignment.problem.clone(), cases: 0, all_cases: false };
            if let Ok(work) = &mut work {
                (portion.cases, portion.all_cases) = (work.cases.len(), work.are_all);
                work.cases.retain(|_| {
                    dealt += 1;
                    shard.holder_of(dealt - 1) == shard.index
                });
                work.are_all &= work.cases.len() == portion.cases;
            }
            shard.problems.push(portion);
            shares.push((assignment, work));
        }
        let problems = shares
            .into_par_iter()
            .with_max_len(1)
            .filter_map(|(assignment, work)| self.grade_work(assignment, work));
        let mut report = self.report(selection, problems.collect(), started);
        report.incomplete.push(Incompleteness::Shard);
        report.shard = Some(shard);
        report.conclude();
        report
    }

    fn report(&self, selection: &Selection, problems: Vec<ProblemReport>, started: Instant) -> Report {
        let mut report = Report::new(problems, process::guards());
        report.errors.clone_from(&selection.faults);
        if !report.has_errors() && !selection.assignments.is_empty() {
            report.errors.extend(self.options.cases.unmatched());
        }
        let cut_short = [
            (!selection.is_everything || self.options.cases.is_narrowing(), Incompleteness::Selection),
            (self.is_stopped(), Incompleteness::FailFast),
        ];
        report.incomplete =
            cut_short.into_iter().filter_map(|(happened, why)| happened.then_some(why)).collect();
        report.wall_us = started.elapsed().as_micros() as u64;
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

    fn work(&self, id: &str) -> Result<Work, Trouble> {
        let (problem, mut cases) = self.load(id)?;
        let count = cases.len();
        if count == 0 && problem.unsupported().is_none() {
            return Err(problem.no_cases().into());
        }
        self.options.cases.apply(&mut cases);
        Ok(Work { problem, are_all: cases.len() == count, cases })
    }

    /// Nothing, if the filter or the shard leaves the problem no case.
    fn grade_work(&self, assignment: &Assignment, work: Result<Work, Trouble>) -> Option<ProblemReport> {
        let (solutions, faults) = assignment.solutions(self.root);
        let mut report = match work {
            Ok(work) if work.problem.unsupported().is_some() => {
                grading::skip(self, &work.problem, &solutions)
            }
            Ok(work) if work.cases.is_empty() => return None,
            Ok(work) => self.grade_cases(&work.problem, &work.cases, work.are_all, &solutions),
            Err(trouble) => ProblemReport::ungraded(&assignment.problem, trouble),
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
