//! Verdicts, and what a solution's folder says they should be.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RunTimeError,
    CompileError,
    Skipped,
    JudgeError,
}

impl Verdict {
    /// The ways in which a solution can fail while running.
    pub const FAILURES: [Verdict; 5] = [
        Verdict::WrongAnswer,
        Verdict::TimeLimitExceeded,
        Verdict::MemoryLimitExceeded,
        Verdict::OutputLimitExceeded,
        Verdict::RunTimeError,
    ];

    pub fn is_failure(self) -> bool {
        Verdict::FAILURES.contains(&self)
    }

    /// As in JSON and in folder names.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// As people read it.
    pub fn label(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Verdict::Accepted => ("accepted", "accepted"),
            Verdict::WrongAnswer => ("wrong_answer", "wrong"),
            Verdict::TimeLimitExceeded => ("time_limit_exceeded", "time limit"),
            Verdict::MemoryLimitExceeded => ("memory_limit_exceeded", "memory limit"),
            Verdict::OutputLimitExceeded => ("output_limit_exceeded", "output limit"),
            Verdict::RunTimeError => ("run_time_error", "run-time error"),
            Verdict::CompileError => ("compile_error", "compile error"),
            Verdict::Skipped => ("skipped", "skipped"),
            Verdict::JudgeError => ("judge_error", "judge error"),
        }
    }
}

/// How a solution should end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Expectation {
    /// A verdict's name, or `rejected`.
    #[serde(rename = "expected_verdict")]
    pub name: String,
    /// Unless this is empty, some case must end in one of these.
    pub required: Vec<Verdict>,
    /// Every case that runs must end in one of these.
    pub permitted: Vec<Verdict>,
}

impl Expectation {
    pub fn accepted() -> Expectation {
        Expectation {
            name: Verdict::Accepted.name().to_owned(),
            required: Vec::new(),
            permitted: vec![Verdict::Accepted],
        }
    }

    /// What a folder of this name asks for, if it names a failure.
    pub fn of_folder(folder: &str) -> Option<Expectation> {
        let name = folder.to_lowercase();
        let required = match name.as_str() {
            "rejected" => Verdict::FAILURES.into(),
            "compile_error" => vec![Verdict::CompileError],
            _ => vec![Verdict::FAILURES.into_iter().find(|verdict| verdict.name() == name)?],
        };
        let permitted = [&[Verdict::Accepted][..], &Verdict::FAILURES].concat();
        Some(Expectation { name, required, permitted })
    }

    pub fn is_accepted(&self) -> bool {
        self.permitted == [Verdict::Accepted]
    }

    /// After this many time-outs the remaining cases are skipped.
    pub fn time_outs_allowed(&self) -> usize {
        if self.required.contains(&Verdict::TimeLimitExceeded) { 1 } else { 3 }
    }
}
