//! One solution's cases, spread over the cores.
//!
//! There is a lane for each thread, and lanes take cases in order from a shared counter. A lane that no
//! idle thread picks up finds the counter run out and never starts a worker, so a solution spreads
//! only over cores that have nothing else to do.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Judge;
use super::assess::{Assessed, Assessor, Standard};
use super::model::{CaseResult, Shown, stalls};
use crate::problem::Case;
use crate::solver::{Ending, Outcome, Session, Solver, Task};
use crate::text;
use crate::value::Answer;
use crate::verdict::{Expectation, Verdict};

/// Columns of a passing case's prints that a report keeps.
const PRINTS_WHEN_PASSING: usize = 500;
/// A wrong answer up to this size is kept, in case it settles a dispute.
const LARGEST_KEPT_ANSWER: u64 = 100_000;

/// A case with the answer that it is judged against.
pub struct Question<'a> {
    pub case: &'a Case,
    pub expected: Option<(&'a Answer, Shown)>,
}

pub struct Graded {
    pub result: CaseResult,
    pub answer: Option<Box<Answer>>,
    pub is_graders_fault: bool,
}

impl Graded {
    pub fn skipped(question: &Question) -> Graded {
        let result = CaseResult::skipped(question.case, question.expected.as_ref().map(|(_, shown)| shown));
        Graded { result, answer: None, is_graders_fault: false }
    }
}

pub struct Lanes<'a> {
    pub judge: &'a Judge<'a>,
    pub solver: &'a Solver<'a>,
    pub standard: &'a Standard<'a>,
    pub expectation: &'a Expectation,
    pub questions: &'a [Question<'a>],
    /// Only the reference may be given a case that has no answer yet.
    pub is_reference: bool,
}

struct Shared {
    next: AtomicUsize,
    /// Cases from here on are no longer wanted.
    end: AtomicUsize,
    stalls: Mutex<Vec<usize>>,
    /// The earliest failure known to happen in a new process too.
    first_confirmed_failure: AtomicUsize,
    /// Set once a warm worker is seen to change a verdict.
    distrusts_warmth: AtomicBool,
}

impl Lanes<'_> {
    /// A result for each question, in order.
    pub fn run(&self) -> Vec<Graded> {
        let shared = Shared {
            next: AtomicUsize::new(0),
            end: AtomicUsize::new(self.questions.len()),
            stalls: Mutex::default(),
            first_confirmed_failure: AtomicUsize::new(usize::MAX),
            distrusts_warmth: AtomicBool::new(false),
        };
        let graded = Mutex::new(self.questions.iter().map(Graded::skipped).collect());
        let lanes = rayon::current_num_threads().min(self.questions.len());
        let done: usize =
            (0..lanes).into_par_iter().with_max_len(1).map(|_| self.lane(&shared, &graded)).sum();
        self.judge.progress.advanced(self.questions.len() - done);
        graded.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the number of cases that it ran.
    fn lane(&self, shared: &Shared, graded: &Mutex<Vec<Graded>>) -> usize {
        let mut session = self.solver.session(self.judge.options.fresh);
        let mut assessor = self.standard.assessor();
        let mut done = 0;
        // A case that was taken is always finished, so the cases before any failure all have verdicts.
        while !self.judge.is_stopped() {
            let index = shared.next.fetch_add(1, Relaxed);
            let Some(question) = self.questions.get(index).filter(|_| index < shared.end.load(Relaxed))
            else {
                break;
            };
            if question.expected.is_none() && !self.is_reference {
                continue;
            }
            let (outcome, assessed) = self.confirmed(index, shared, &mut session, &mut assessor);
            self.take_note(index, assessed.verdict, shared);
            let result = self.record(question, outcome, assessed);
            graded.lock().unwrap_or_else(PoisonError::into_inner)[index] = result;
            self.judge.progress.advanced(1);
            done += 1;
        }
        done
    }

    /// The failure that decides a solution's verdict must not depend on what ran before it.
    fn confirmed(
        &self,
        index: usize,
        shared: &Shared,
        session: &mut Session,
        assessor: &mut Assessor,
    ) -> (Outcome, Assessed) {
        let Question { case, expected } = &self.questions[index];
        let expected = expected.as_ref().map(|(answer, _)| *answer);
        let mut attempt = |in_new_process: bool| {
            if in_new_process {
                session.restart();
            }
            let outcome = session.solve(Task {
                input: &case.input,
                expected,
                cancelled: &|| index >= shared.end.load(Relaxed),
            });
            let assessed = assessor.assess(&case.input, expected, &outcome);
            (outcome, assessed)
        };
        let (mut outcome, mut assessed) = attempt(shared.distrusts_warmth.load(Relaxed));
        if assessed.verdict.is_failure()
            && outcome.on_used_worker
            && index < shared.first_confirmed_failure.load(Relaxed)
        {
            let warm_verdict = assessed.verdict;
            (outcome, assessed) = attempt(true);
            shared.distrusts_warmth.fetch_or(assessed.verdict != warm_verdict, Relaxed);
        }
        if assessed.verdict.is_failure() && !outcome.on_used_worker {
            shared.first_confirmed_failure.fetch_min(index, Relaxed);
        }
        (outcome, assessed)
    }

    fn take_note(&self, index: usize, verdict: Verdict, shared: &Shared) {
        if verdict != Verdict::Skipped
            && !self.expectation.permitted.contains(&verdict)
            && !self.expectation.required.contains(&verdict)
        {
            self.judge.note_surprise();
        }
        if verdict == Verdict::CompileError {
            shared.end.fetch_min(index + 1, Relaxed);
        }
        if stalls(verdict) && !self.judge.options.all {
            let mut stalls = shared.stalls.lock().unwrap_or_else(PoisonError::into_inner);
            stalls.push(index);
            stalls.sort_unstable();
            if let Some(last) = stalls.get(self.expectation.time_outs_allowed() - 1) {
                shared.end.fetch_min(last + 1, Relaxed);
            }
        }
    }

    fn record(&self, question: &Question, outcome: Outcome, assessed: Assessed) -> Graded {
        let mut graded = Graded { is_graders_fault: assessed.is_graders_fault, ..Graded::skipped(question) };
        if assessed.verdict == Verdict::Skipped {
            return graded;
        }
        let is_accepted = assessed.verdict == Verdict::Accepted;
        let result = &mut graded.result;
        result.verdict = assessed.verdict;
        result.message = assessed.message;
        result.difference = assessed.difference.map(Box::new);
        result.set_usage(outcome.usage);
        result.prints =
            if is_accepted { text::clip(&outcome.prints, PRINTS_WHEN_PASSING) } else { outcome.prints };
        if let Ending::Answered(answer) = outcome.ending {
            let shown = Shown::answer(&answer);
            let expected = question.expected.as_ref().map(|(_, expected)| expected);
            // Most answers are right, and then share one copy.
            result.set_actual(expected.filter(|expected| **expected == shown).unwrap_or(&shown));
            if expected.is_none() && is_accepted {
                result.set_expected(&shown);
            }
            let is_needed =
                if is_accepted { expected.is_none() } else { answer.size() <= LARGEST_KEPT_ANSWER };
            graded.answer = is_needed.then(|| Box::new(answer));
        }
        graded
    }
}
