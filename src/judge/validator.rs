//! A problem's validator, for what its constraints cannot say.

use std::ffi::OsString;
use std::time::Duration;

use rayon::prelude::*;

use super::tools::{Trouble, build_tool, build_with_time, fingerprint};
use crate::diagnostic::Diagnostic;
use crate::problem::package::Tool;
use crate::problem::{Case, Package, Problem, Source};
use crate::process::Exit;
use crate::solver::{Ending, Engine, Invocation, Session, Solver, Task};
use crate::text;
use crate::value::{Answer, Input, Signature, Type, Value};

const VALID_EXITS: [Exit; 2] = [Exit::Code(0), Exit::Code(42)];
/// The format puts no limit on input validators.
const INPUT_VALIDATOR_TIME: Duration = Duration::from_secs(60);

pub struct Validator<'e> {
    solver: Solver<'e>,
    source: Source,
}

impl<'e> Validator<'e> {
    pub fn new(engine: &'e Engine, problem: &Problem) -> Result<Option<Validator<'e>>, Trouble> {
        let Some(source) = &problem.validator else { return Ok(None) };
        let signature = problem.signature.clone().map(|solved| Signature {
            name: "validate".to_owned(),
            result: Type::String,
            ..solved
        });
        let solver = build_tool(engine, problem, "validator", source, signature.as_ref())?;
        Ok(Some(Validator { solver, source: source.clone() }))
    }

    /// One for each thread that validates.
    pub fn session(&self) -> Session<'_> {
        self.solver.session(false)
    }

    /// Why the input is invalid, if it is. An error means that the validator itself failed.
    pub fn objection(&self, session: &mut Session, input: &Input) -> Result<Option<String>, Trouble> {
        let outcome = session.solve(Task::new(input));
        match (&outcome.ending, input, outcome.exit) {
            (Ending::Answered(Answer::Returned(Value::String(reason))), ..) => {
                Ok((!reason.is_empty()).then(|| text::preview(reason.as_bytes(), 500)))
            }
            (_, Input::Stdin(_), Some(exit)) if VALID_EXITS.contains(&exit) => Ok(None),
            // A failed assertion is how many validator programs say no.
            (Ending::Crashed(how), Input::Stdin(_), _) => Ok(Some(if outcome.prints.is_empty() {
                format!("it {how}")
            } else {
                outcome.prints.trim_end().to_owned()
            })),
            (Ending::Broken(why), ..) => Err(Trouble::Broken(why.clone())),
            _ => {
                let fault = Diagnostic::new(format!("the validator failed: {}", outcome.complaint()));
                Err(fault.in_file(&self.source.shown).help("mend it; it must answer for any input").into())
            }
        }
    }

    pub(super) fn refuse_invalid(&self, cases: &[Case]) -> Result<(), Trouble> {
        let refusals = |share: &[Case]| {
            let mut session = self.session();
            let mut faults = Vec::new();
            for case in share.iter().filter(|case| !case.unchecked) {
                if let Some(reason) = self.objection(&mut session, &case.input)? {
                    let help = match case.file.ends_with(".toml") {
                        true => "correct the case, or give it `unchecked = true` if it is invalid on purpose",
                        false => "correct the case or the validator",
                    };
                    faults.push(
                        case.fault(format!("the validator refuses `{}`: {reason}", case.id)).help(help),
                    );
                }
            }
            Ok(faults)
        };
        let share = cases.len().div_ceil(rayon::current_num_threads()).max(1);
        let faults = cases.par_chunks(share).map(refusals).collect::<Result<Vec<_>, Trouble>>()?.concat();
        if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
    }
}

/// Runs one of a package's input validators on every case. A pass is remembered until something changes.
pub(super) fn refuse_invalid_data(
    engine: &Engine,
    problem: &Problem,
    package: &Package,
    tool: &Tool,
    cases: &[Case],
) -> Result<(), Trouble> {
    let flags = |case: &Case| package.group(Some(&case.id)).input_flags(&tool.name);
    let runs: Vec<_> = cases.iter().map(|case| (&case.digest, flags(case))).collect();
    let key = fingerprint("valid inputs", engine, &tool.source)?.with(&runs);
    if engine.cache().recall(&key) == Some(true) {
        return Ok(());
    }
    let solver =
        build_with_time(engine, problem, "input validator", &tool.source, None, INPUT_VALIDATOR_TIME)?;
    let refusal = |case: &Case| {
        let Input::Stdin(stdin) = &case.input else { return Ok(None) };
        let arguments: Vec<OsString> = flags(case).into_iter().map(OsString::from).collect();
        let outcome = solver.invoke(&Invocation { stdin, arguments: &arguments, folder: None });
        match (&outcome.ending, outcome.exit) {
            (Ending::Broken(why), _) => Err(Trouble::Broken(why.clone())),
            (Ending::Crashed(_), Some(Exit::Code(42))) => Ok(None),
            _ => {
                let message =
                    format!("{} refuses `{}`: it {}", tool.source.shown, case.id, outcome.complaint());
                Ok(Some(
                    case.fault(message).help("correct the case or the validator, which must exit with 42"),
                ))
            }
        }
    };
    let faults = cases.par_iter().map(refusal).collect::<Result<Vec<_>, Trouble>>()?;
    let faults: Vec<Diagnostic> = faults.into_iter().flatten().collect();
    if !faults.is_empty() {
        return Err(faults.into());
    }
    engine.cache().remember(&key, &true);
    Ok(())
}
