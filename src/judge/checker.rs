//! Asking a problem's checker about an answer.

use std::fs::{self, File};
use std::io;

use super::tools::{Trouble, build_tool};
use crate::problem::{Problem, Protocol, Source};
use crate::process::Exit;
use crate::solver::{Ending, Engine, Invocation, Outcome, Session, Solver, Task};
use crate::text;
use crate::value::{Answer, Blob, Input, Parameter, Signature, Type, Value};

const LONGEST_MESSAGE: usize = 2000;

pub enum Ruling {
    Right,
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
    ) -> io::Result<Ruling> {
        match (input, expected, actual) {
            (Input::Arguments(arguments), Answer::Returned(expected), Answer::Returned(actual)) => {
                let all = Input::Arguments(arguments.iter().chain([expected, actual]).cloned().collect());
                let outcome = session.solve(Task::new(&all));
                Ok(match outcome.ending {
                    Ending::Answered(Answer::Returned(Value::Bool(true))) => Ruling::Right,
                    Ending::Answered(_) => {
                        Ruling::Wrong(text::clip(outcome.prints.trim_end(), LONGEST_MESSAGE))
                    }
                    _ => Ruling::Failed(outcome),
                })
            }
            (Input::Stdin(input), Answer::Stdout(expected), Answer::Stdout(actual)) => {
                self.run_program(input, expected, actual)
            }
            _ => Err(io::Error::other("a case's input and answers are of different kinds")),
        }
    }

    fn run_program(&self, input: &Blob, expected: &Blob, actual: &Blob) -> io::Result<Ruling> {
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
        let outcome =
            self.solver.invoke(&Invocation { stdin, arguments: &arguments, folder: Some(folder.path()) });
        let is_within_limits = matches!(outcome.ending, Ending::Answered(_) | Ending::Crashed(_));
        Ok(match (self.protocol, outcome.exit.filter(|_| is_within_limits)) {
            (Protocol::Icpc, Some(Exit::Code(42))) | (Protocol::Testlib, Some(Exit::Code(0))) => {
                Ruling::Right
            }
            (Protocol::Icpc, Some(Exit::Code(43))) => {
                let message = feedback.join("judgemessage.txt");
                let is_plain_file = message.symlink_metadata().is_ok_and(|file| file.is_file());
                let written = if is_plain_file {
                    Blob::from_path(&message)?.head(LONGEST_MESSAGE)?
                } else {
                    Vec::new()
                };
                Ruling::Wrong(text::escape_bytes(&written).trim_end().to_owned())
            }
            (Protocol::Testlib, Some(Exit::Code(1 | 2))) => {
                Ruling::Wrong(text::clip(outcome.prints.trim_end(), LONGEST_MESSAGE))
            }
            _ => Ruling::Failed(outcome),
        })
    }
}
