//! Running a solution on cases that differ in their settings, as those of a package may.

use std::sync::Arc;

use super::lanes::{Graded, Lanes, Question};
use super::model::stalls;
use super::tools::build_solution;
use crate::language::{
    BuildError, Built, Facts, Job, Kit, Language, Launch, Missing, Probe, Toolchain, Workshop,
};
use crate::problem::{Limits, Problem, Source};
use crate::solver::{Engine, Solver, Unavailable};
use crate::value::Signature;

/// Runs `lanes` on each stretch of cases with the same settings in turn.
pub fn run(lanes: Lanes, problem: &Problem, source: &Source) -> Result<Vec<Graded>, Unavailable> {
    let Some(package) = &problem.package else { return Ok(lanes.run()) };
    let group = |question: &Question| package.group(Some(&question.case.id));
    let mut graded: Vec<Graded> = Vec::with_capacity(lanes.questions.len());
    for questions in lanes.questions.chunk_by(|a, b| Arc::ptr_eq(group(a), group(b))) {
        let stalled = graded.iter().filter(|graded| stalls(graded.result.verdict)).count();
        if !lanes.judge.options.all && stalled >= lanes.expectation.time_outs_allowed() {
            lanes.judge.progress.advanced(questions.len());
            graded.extend(questions.iter().map(Graded::skipped));
            continue;
        }
        let standard = lanes.standard.for_case(problem, questions[0].case);
        let arguments = &group(&questions[0]).arguments;
        let with_arguments = with_arguments(lanes.judge.engine, source, &problem.limits, arguments)?;
        let solver = with_arguments.as_ref().unwrap_or(lanes.solver);
        graded.extend(Lanes { solver, standard: &standard, questions, ..lanes }.run());
    }
    Ok(graded)
}

/// A solver that starts `source` with these arguments, if there are any.
pub fn with_arguments<'e>(
    engine: &'e Engine,
    source: &Source,
    limits: &Limits,
    arguments: &[String],
) -> Result<Option<Solver<'e>>, Unavailable> {
    let Some(language) = source.language.filter(|_| !arguments.is_empty()) else { return Ok(None) };
    // The engine keeps the first language of a name that it meets, which must be the real one.
    let _ = engine.kit(language);
    let language = Box::leak(Box::new(WithArguments { language, arguments: arguments.into() }));
    build_solution(engine, &Source { language: Some(language), ..source.clone() }, None, limits).map(Some)
}

/// A language whose programs start with further arguments.
struct WithArguments {
    language: &'static dyn Language,
    arguments: Vec<String>,
}

impl Language for WithArguments {
    fn facts(&self) -> &Facts {
        self.language.facts()
    }

    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing> {
        self.language.locate(probe)
    }

    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError> {
        self.language.build(job, shop)
    }

    fn launch(&self, built: &Built, kit: &Kit) -> Result<Launch, BuildError> {
        let launch = self.language.launch(built, kit)?;
        Ok(Launch { command: launch.command.args(&self.arguments), ..launch })
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        self.language.starter(signature)
    }
}
