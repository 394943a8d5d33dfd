//! Running a solution on cases that differ in their settings, as those of a package may.

use std::sync::Arc;

use super::lanes::{Graded, Lanes, Question};
use super::model::stalls;
use crate::problem::Problem;

/// Runs `lanes` on each stretch of cases with the same settings in turn.
pub fn run(lanes: Lanes, problem: &Problem) -> Vec<Graded> {
    let Some(package) = &problem.package else { return lanes.run() };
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
        let solver = &lanes.solver.with_arguments(&group(&questions[0]).arguments);
        graded.extend(Lanes { solver, standard: &standard, questions, ..lanes }.run());
    }
    graded
}
