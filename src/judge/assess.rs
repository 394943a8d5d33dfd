//! From what happened to a verdict.

use std::io;
use std::sync::Arc;

use super::checker::{Checker, Ruling};
use super::diff;
use super::model::Difference;
use super::tools::Trouble;
use crate::diagnostic::Diagnostic;
use crate::problem::{Case, Comparison, Problem, Protocol};
use crate::process::Breach;
use crate::solver::{Ending, Engine, Outcome, Session};
use crate::value::compare::Rule;
use crate::value::stream::TextRule;
use crate::value::{Answer, Input};
use crate::verdict::Verdict;

/// How a problem's answers are judged.
#[derive(Clone, Default)]
pub struct Standard<'e> {
    values: Rule,
    text: TextRule,
    /// All must accept. Only a legacy package has more than one.
    checkers: Arc<[Checker<'e>]>,
    /// For each checker; with none, it is not asked.
    flags: Vec<Option<Vec<String>>>,
    /// Whether what a checker says of a right answer is wanted too.
    keeps_remarks: bool,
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
        let plain = Standard::default();
        if let Some(package) = &problem.package {
            if let Some(why) = &package.unsupported {
                return Err(Diagnostic::new(why).in_file(problem.manifest_path()).into());
            }
            let tools = package.output_validators.iter();
            let checkers = tools.map(|tool| Checker::new(engine, problem, &tool.source, Protocol::Icpc));
            let checkers = checkers.collect::<Result<_, _>>()?;
            return Ok(
                Standard { checkers, keeps_remarks: package.reads_messages, ..plain }.for_id(problem, None)
            );
        }
        Ok(match &problem.comparison {
            Comparison::Values(values) => Standard { values: *values, ..plain },
            Comparison::Text(text) => Standard { text: *text, ..plain },
            Comparison::Checker { source, protocol } => {
                let checker = Checker::new(engine, problem, source, *protocol)?;
                Standard { checkers: [checker].into(), flags: vec![Some(Vec::new())], ..plain }
            }
        })
    }

    /// A package may judge each case by flags of its own. Without this call, those of `data/secret` hold.
    pub fn for_case(&self, problem: &Problem, case: &Case) -> Standard<'e> {
        self.for_id(problem, Some(&case.id))
    }

    fn for_id(&self, problem: &Problem, case: Option<&str>) -> Standard<'e> {
        let Some(package) = &problem.package else { return self.clone() };
        let group = package.group(case);
        let flags = package.output_validators.iter().map(|tool| group.output_flags(&tool.name)).collect();
        Standard { text: group.text, flags, ..self.clone() }
    }

    /// One for each thread that judges.
    pub fn assessor(&self) -> Assessor<'_> {
        Assessor { standard: self, sessions: self.checkers.iter().map(Checker::session).collect() }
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
    /// One for each checker.
    sessions: Vec<Session<'s>>,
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
        let standard = self.standard;
        if standard.checkers.is_empty() {
            let difference = standard.difference(expected, actual)?;
            let verdict = if difference.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
            return Ok(Assessed { difference, ..Assessed::of(verdict, None) });
        }
        let mut remarks = String::new();
        for ((checker, flags), session) in
            standard.checkers.iter().zip(&standard.flags).zip(&mut self.sessions)
        {
            let Some(flags) = flags else { continue };
            let (verdict, message) = match checker.rule(session, input, expected, actual, flags)? {
                Ruling::Right(remark) => {
                    remarks += &remark;
                    continue;
                }
                Ruling::Wrong(reason) => {
                    let colon = if reason.is_empty() { "" } else { ": " };
                    (Verdict::WrongAnswer, format!("the checker rejects this answer{colon}{reason}"))
                }
                Ruling::Failed(Outcome { ending: Ending::Broken(why), .. }) => {
                    return Ok(Assessed::broken(why));
                }
                Ruling::Failed(outcome) => {
                    (Verdict::JudgeError, format!("the checker failed: {}", outcome.complaint()))
                }
            };
            return Ok(Assessed::of(verdict, Some(message)));
        }
        Ok(Assessed::of(
            Verdict::Accepted,
            Some(remarks).filter(|remarks| standard.keeps_remarks && !remarks.is_empty()),
        ))
    }
}
