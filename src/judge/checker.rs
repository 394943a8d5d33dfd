//! Asking a problem's checker about an answer.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::tools::{Trouble, build_tool};
use crate::problem::{Problem, Protocol, Source};
use crate::process::Exit;
use crate::solver::{Ending, Engine, Invocation, Outcome, Session, Solver, Task};
use crate::text;
use crate::value::{Answer, Blob, Input, Parameter, Signature, Type, Value};

const LONGEST_MESSAGE: usize = 2000;
/// What runtimes print as they die with status 1 or 2, which are also testlib's ways to say "wrong".
const CRASH_MARKS: [&str; 6] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "Unhandled Exception",
    "Unhandled exception",
    "Node.js v",
    "goroutine ",
];

pub enum Ruling {
    /// With the checker's remark, which may be empty.
    Right(String),
    /// With the checker's reason, which may be empty.
    Wrong(String),
    /// The checker itself failed.
    Failed(Outcome),
}

pub struct Checker<'e> {
    solver: Solver<'e>,
    protocol: Protocol,
}

impl<'e> Checker<'e> {
    pub fn new(
        engine: &'e Engine,
        problem: &Problem,
        source: &Source,
        protocol: Protocol,
    ) -> Result<Checker<'e>, Trouble> {
        let signature = problem.signature.as_ref().map(|solved| {
            let mut parameters = solved.parameters.clone();
            parameters.extend(
                ["expected", "actual"]
                    .map(|name| Parameter { name: name.to_owned(), ty: solved.result.clone() }),
            );
            Signature { name: "check".to_owned(), parameters, result: Type::Bool }
        });
        Ok(Checker { solver: build_tool(engine, problem, "checker", source, signature.as_ref())?, protocol })
    }

    pub fn session(&self) -> Session<'_> {
        self.solver.session(false)
    }

    pub fn rule(
        &self,
        session: &mut Session,
        input: &Input,
        expected: &Answer,
        actual: &Answer,
        flags: &[String],
    ) -> io::Result<Ruling> {
        match (input, expected, actual) {
            (Input::Arguments(arguments), Answer::Returned(expected), Answer::Returned(actual)) => {
                let all = Input::Arguments(arguments.iter().chain([expected, actual]).cloned().collect());
                let outcome = session.solve(Task::new(&all));
                Ok(match outcome.ending {
                    Ending::Answered(Answer::Returned(Value::Bool(true))) => Ruling::Right(String::new()),
                    Ending::Answered(_) => {
                        Ruling::Wrong(text::clip(outcome.prints.trim_end(), LONGEST_MESSAGE))
                    }
                    _ => Ruling::Failed(outcome),
                })
            }
            (Input::Stdin(input), Answer::Stdout(expected), Answer::Stdout(actual)) => {
                self.run_program(input, expected, actual, flags)
            }
            _ => Err(io::Error::other("a case's input and answers are of different kinds")),
        }
    }

    fn run_program(
        &self,
        input: &Blob,
        expected: &Blob,
        actual: &Blob,
        flags: &[String],
    ) -> io::Result<Ruling> {
        let folder = tempfile::Builder::new().prefix("verdikt-").tempdir()?;
        let copy = |name: &str, blob: &Blob| {
            let path = folder.path().join(name);
            io::copy(&mut blob.reader()?, &mut File::create(&path)?).map(|_| path.into_os_string())
        };
        let feedback = folder.path().join("feedback/");
        fs::create_dir(&feedback)?;
        let nothing = Blob::from_bytes([]);
        let (arguments, stdin) = match self.protocol {
            Protocol::Testlib => {
                ([copy("input", input)?, copy("output", actual)?, copy("answer", expected)?], &nothing)
            }
            _ => ([copy("input", input)?, copy("answer", expected)?, feedback.clone().into()], actual),
        };
        let arguments: Vec<OsString> =
            arguments.into_iter().chain(flags.iter().map(OsString::from)).collect();
        let outcome =
            self.solver.invoke(&Invocation { stdin, arguments: &arguments, folder: Some(folder.path()) });
        let is_within_limits = matches!(outcome.ending, Ending::Answered(_) | Ending::Crashed(_));
        let printed = text::clip(outcome.prints.trim_end(), LONGEST_MESSAGE);
        let has_crashed =
            || outcome.prints.lines().any(|line| CRASH_MARKS.iter().any(|mark| line.starts_with(mark)));
        Ok(match (self.protocol, outcome.exit.filter(|_| is_within_limits)) {
            (Protocol::Icpc, Some(Exit::Code(42))) => {
                Ruling::Right(judge_message(&feedback)?.unwrap_or_default())
            }
            (Protocol::Icpc, Some(Exit::Code(43))) => {
                Ruling::Wrong(judge_message(&feedback)?.unwrap_or(printed))
            }
            (Protocol::Testlib, Some(Exit::Code(0))) => Ruling::Right(printed),
            (Protocol::Testlib, Some(Exit::Code(1 | 2))) if !has_crashed() => Ruling::Wrong(printed),
            _ => {
                let said = [Some(outcome.prints.trim_end().to_owned()), judge_message(&feedback)?];
                let said: Vec<String> =
                    said.into_iter().flatten().filter(|words| !words.is_empty()).collect();
                Ruling::Failed(Outcome { prints: said.join("\n"), ..outcome })
            }
        })
    }
}

fn judge_message(feedback: &Path) -> io::Result<Option<String>> {
    let path = feedback.join("judgemessage.txt");
    if !path.symlink_metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(None);
    }
    Ok(Some(text::escape_bytes(&Blob::from_path(&path)?.head(LONGEST_MESSAGE)?).trim_end().to_owned()))
}
