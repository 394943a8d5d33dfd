//! From what happened to a verdict.

use std::io;

use super::checker::{Checker, Ruling};
use super::diff;
use super::model::Difference;
use super::tools::Trouble;
use crate::problem::{Comparison, Problem};
use crate::process::Breach;
use crate::solver::{Ending, Engine, Outcome, Session};
use crate::value::compare::Rule;
use crate::value::stream::TextRule;
use crate::value::{Answer, Input};
use crate::verdict::Verdict;

/// How a problem's answers are judged.
pub struct Standard<'e> {
    values: Rule,
    text: TextRule,
    checker: Option<Checker<'e>>,
}

pub struct Assessed {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub difference: Option<Difference>,
    /// For a judge error: the grader failed, not the problem's checker.
    pub is_graders_fault: bool,
}

impl Assessed {
    fn of(verdict: Verdict, message: Option<String>) -> Assessed {
        Assessed { verdict, message, difference: None, is_graders_fault: false }
    }

    fn broken(why: String) -> Assessed {
        Assessed { is_graders_fault: true, ..Assessed::of(Verdict::JudgeError, Some(why)) }
    }
}

impl<'e> Standard<'e> {
    pub fn new(engine: &'e Engine, problem: &Problem) -> Result<Standard<'e>, Trouble> {
        let plain = Standard { values: Rule::default(), text: TextRule::default(), checker: None };
        Ok(match &problem.comparison {
            Comparison::Values(values) => Standard { values: *values, ..plain },
            Comparison::Text(text) => Standard { text: *text, ..plain },
            Comparison::Checker { source, protocol } => {
                Standard { checker: Some(Checker::new(engine, problem, source, *protocol)?), ..plain }
            }
        })
    }

    /// One for each thread that judges.
    pub fn assessor(&self) -> Assessor<'_> {
        Assessor {
            standard: self,
            checker: self.checker.as_ref().map(|checker| (checker, checker.session())),
        }
    }

    /// Where two answers differ, by the problem's rule but without its checker.
    pub(super) fn difference(&self, expected: &Answer, actual: &Answer) -> io::Result<Option<Difference>> {
        match (expected, actual) {
            (Answer::Returned(expected), Answer::Returned(actual)) => {
                Ok((!self.values.accepts(expected, actual))
                    .then(|| diff::of_values(&self.values, expected, actual)))
            }
            (Answer::Stdout(expected), Answer::Stdout(actual)) => self
                .text
                .first_mismatch(expected, actual)?
                .map(|mismatch| diff::of_text(&mismatch, expected, actual))
                .transpose(),
            _ => Err(io::Error::other("a case's answers are of different kinds")),
        }
    }
}

pub struct Assessor<'s> {
    standard: &'s Standard<'s>,
    checker: Option<(&'s Checker<'s>, Session<'s>)>,
}

impl Assessor<'_> {
    /// With no `expected`, as for the reference on a case that states none, an answer is its own standard.
    pub fn assess(&mut self, input: &Input, expected: Option<&Answer>, outcome: &Outcome) -> Assessed {
        let (verdict, message) = match &outcome.ending {
            Ending::Answered(actual) => {
                let compared = self.compare(input, expected.unwrap_or(actual), actual);
                return compared.unwrap_or_else(|error| {
                    Assessed::broken(format!("cannot compare the answers: {error}"))
                });
            }
            Ending::Broken(why) => return Assessed::broken(why.clone()),
            Ending::Exceeded(Breach::Cancelled, _) => return Assessed::of(Verdict::Skipped, None),
            Ending::Exceeded(Breach::Cpu | Breach::Wall, message) => (Verdict::TimeLimitExceeded, message),
            Ending::Exceeded(Breach::Memory, message) => (Verdict::MemoryLimitExceeded, message),
            Ending::Exceeded(Breach::Output | Breach::FileSize, message) => {
                (Verdict::OutputLimitExceeded, message)
            }
            Ending::Exceeded(Breach::Processes, message) | Ending::Crashed(message) => {
                (Verdict::RunTimeError, message)
            }
            Ending::WrongType(message) => (Verdict::WrongAnswer, message),
            Ending::Unusable(message) => (Verdict::CompileError, message),
        };
        Assessed::of(verdict, Some(message.clone()))
    }

    fn compare(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> io::Result<Assessed> {
        let Some((checker, session)) = &mut self.checker else {
            let difference = self.standard.difference(expected, actual)?;
            let verdict = if difference.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
            return Ok(Assessed { difference, ..Assessed::of(verdict, None) });
        };
        Ok(match checker.rule(session, input, expected, actual)? {
            Ruling::Right => Assessed::of(Verdict::Accepted, None),
            Ruling::Wrong(reason) => {
                let colon = if reason.is_empty() { "" } else { ": " };
                Assessed::of(
                    Verdict::WrongAnswer,
                    Some(format!("the checker rejects this answer{colon}{reason}")),
                )
            }
            Ruling::Failed(Outcome { ending: Ending::Broken(why), .. }) => Assessed::broken(why),
            Ruling::Failed(outcome) => Assessed::of(
                Verdict::JudgeError,
                Some(format!("the checker failed: {}", outcome.complaint())),
            ),
        })
    }
}
