//! One thread's warm workers for the reference, the validator and the checker.

use super::rig::Rig;
use crate::diagnostic::Diagnostic;
use crate::judge::{Assessed, Assessor, Trouble};
use crate::solver::{Ending, Session, Task, Unavailable};
use crate::text;
use crate::value::{Answer, Input, Value};
use crate::verdict::Verdict;

const SHOWN_INPUT: usize = 300;

/// The reference's answer, or its verdict on an input that it fails. That is `skipped` if it was cancelled.
pub type Reply = Result<Answer, Verdict>;

pub struct Bench<'r> {
    pub rig: &'r Rig<'r>,
    reference: Session<'r>,
    validator: Option<Session<'r>>,
    assessor: Assessor<'r>,
    /// Why the validator last refused an input.
    pub last_objection: Option<String>,
}

impl<'r> Bench<'r> {
    pub fn new(rig: &'r Rig<'r>) -> Bench<'r> {
        Bench {
            rig,
            reference: rig.reference.session(rig.fresh),
            validator: rig.validator.as_ref().map(|validator| validator.session()),
            assessor: rig.standard.assessor(),
            last_objection: None,
        }
    }

    /// Asks the validator. The constraints are the caller's to meet.
    pub fn is_valid(&mut self, input: &Input) -> Result<bool, Trouble> {
        let (Some(validator), Some(session)) = (&self.rig.validator, &mut self.validator) else {
            return Ok(true);
        };
        let Some(objection) = validator.objection(session, input)? else { return Ok(true) };
        self.last_objection = Some(objection);
        Ok(false)
    }

    pub fn answer(&mut self, input: &Input, cancelled: &dyn Fn() -> bool) -> Result<Reply, Trouble> {
        let task = Task { input, expected: None, cancelled };
        let (assessed, answer) = try_out(self.rig, &mut self.assessor, &mut self.reference, task)?;
        match (assessed.verdict, answer, &self.rig.problem.reference) {
            (Verdict::Accepted, Some(answer), _) => Ok(Ok(answer)),
            (Verdict::CompileError, _, Some(source)) => {
                let why = Unavailable::CompileError(assessed.message.unwrap_or_default());
                Err(Trouble::unavailable("reference", source, why))
            }
            (verdict, ..) => Ok(Err(verdict)),
        }
    }

    pub fn judge(&mut self, candidate: &mut Session, task: Task) -> Result<Assessed, Trouble> {
        try_out(self.rig, &mut self.assessor, candidate, task).map(|(assessed, _)| assessed)
    }
}

/// A failure on a virtual machine that served other inputs counts only if a new one repeats it.
fn try_out(
    rig: &Rig,
    assessor: &mut Assessor,
    session: &mut Session,
    task: Task,
) -> Result<(Assessed, Option<Answer>), Trouble> {
    let mut outcome = session.solve(task);
    let mut assessed = assessor.assess(task.input, task.expected, &outcome);
    if outcome.on_used_worker
        && assessed.verdict.is_failure()
        && assessed.verdict != Verdict::TimeLimitExceeded
    {
        session.restart();
        outcome = session.solve(task);
        assessed = assessor.assess(task.input, task.expected, &outcome);
    }
    if assessed.verdict != Verdict::JudgeError {
        let answer = match outcome.ending {
            Ending::Answered(answer) => Some(answer),
            _ => None,
        };
        return Ok((assessed, answer));
    }
    let why = assessed.message.unwrap_or_default();
    if assessed.is_graders_fault {
        return Err(Trouble::Broken(why));
    }
    let fault = Diagnostic::new(format!("{why}\nthe input was {}", preview(task.input)));
    Err(fault
        .in_file(rig.problem.manifest_path())
        .help("mend it; it must rule on any answer, however wrong")
        .into())
}

pub fn preview(input: &Input) -> String {
    match input {
        Input::Arguments(values) => {
            text::clip(&values.iter().map(Value::to_string).collect::<Vec<_>>().join(", "), SHOWN_INPUT)
        }
        Input::Stdin(blob) => text::preview(&blob.head(4 * SHOWN_INPUT).unwrap_or_default(), SHOWN_INPUT),
    }
}
