//! `verdikt check`.

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::Global;
use super::console::Console;
use super::progress::Bar;
use super::workspace::{Machine, Workspace};
use crate::diagnostic::Diagnostic;
use crate::judge::model::{ProblemReport, Standing, Status};
use crate::judge::{Judge, Options, Report, Standard, Trouble};
use crate::problem::{Assignment, Case, Comparison, Faults, Problem, Selection, coverage};
use crate::report::terminal::strength::{self, Advice};
use crate::report::terminal::style::{BAD, GOOD, PLAIN, Page, paint};
use crate::report::{terminal, wording};
use crate::solver::{Ending, Outcome};
use crate::verdict::Verdict;
use crate::{process, text};

#[derive(Args)]
pub struct Arguments {
    /// Problems, or folders of them [default: all]
    #[arg(value_name = "PROBLEM")]
    names: Vec<PathBuf>,
    /// Try every case on a known-wrong solution, even after it times out
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    machine: Machine,
}

pub fn main(arguments: &Arguments, global: &Global, console: &Console) -> Result<Status, Trouble> {
    let workspace = Workspace::open(global, &arguments.machine, console)?;
    let selection = Selection::named(&workspace.root, &arguments.names);
    let options = Options { all: arguments.all, ..Options::default() };
    let bar = Bar::new(console);
    let judge = Judge::new(&workspace.root, &workspace.engine, &options, &bar);
    let checked = |assignment: &Assignment| {
        let (mut report, advice) = check(&workspace, &judge, assignment).unwrap_or_else(|trouble| {
            (ProblemReport::ungraded(&assignment.problem, trouble), Advice::default())
        });
        report.errors.extend(assignment.solutions(&workspace.root).1);
        (report, advice)
    };
    let (problems, advice): (Vec<_>, Vec<_>) =
        selection.assignments.par_iter().with_max_len(1).map(checked).unzip();
    drop(bar);

    let mut report = Report { errors: selection.faults, ..Report::new(problems, process::guards()) };
    if !report.has_errors() && report.problems.iter().all(|problem| problem.skipped.is_some()) {
        report.errors.push(Diagnostic::new("nothing was checked").help("every problem was skipped"));
    }
    let mut page = Page::default();
    for (problem, advice) in report.problems.iter().zip(&advice) {
        strength::draw(&mut page, problem, advice, &console.view);
    }
    console.say(&page.finish());
    console.complain(&terminal::problems(&report));
    console.line(last_line(&report, &advice));
    Ok(report.status())
}

fn check(
    workspace: &Workspace,
    judge: &Judge,
    assignment: &Assignment,
) -> Result<(ProblemReport, Advice), Trouble> {
    let (problem, cases) = judge.load(&assignment.problem)?;
    if let Some(why) = problem.unsupported() {
        let report = ProblemReport { skipped: Some(why.to_owned()), ..ProblemReport::new(&problem, 1.0) };
        return Ok((report, Advice::default()));
    }
    if cases.is_empty() {
        return Err(problem.no_cases().into());
    }
    let duplicates = coverage::duplicates(&cases)?;
    let (solutions, _) = assignment.solutions(&workspace.root);
    let mut known_wrong = solutions.clone();
    known_wrong.retain(|solution| !solution.expectation.required.is_empty());
    let mut report = judge.grade_cases(&problem, &cases, true, &known_wrong);
    if !report.disputes.is_empty() {
        // Every candidate has a say in a dispute.
        let is_disputed = |case: &&Case| report.disputes.iter().any(|dispute| dispute.case == case.id);
        let disputed: Vec<Case> = cases.iter().filter(is_disputed).cloned().collect();
        report.disputes = judge.grade_cases(&problem, &disputed, false, &solutions).disputes;
    }
    match conflicts(workspace, &problem, &duplicates) {
        Ok(faults) => report.errors.extend(faults),
        Err(trouble) => report.add_trouble(trouble),
    }
    let ids = |group: &Vec<&Case>| group.iter().map(|case| case.id.to_string()).collect();
    let duplicates = duplicates.iter().map(ids).collect();
    Ok((report, Advice { duplicates, unreached: coverage::unreached(&problem, &cases) }))
}

/// The cases whose answer would be wrong on an earlier case with the same input, or the other way round.
fn conflicts(workspace: &Workspace, problem: &Problem, duplicates: &[Vec<&Case>]) -> Result<Faults, Trouble> {
    let mut faults = Faults::new();
    // A package's answer files are hints to its validator, and need not be right outputs themselves.
    let has_hints = problem.package.is_some() && matches!(problem.comparison, Comparison::Checker { .. });
    if duplicates.is_empty() || has_hints {
        return Ok(faults);
    }
    let standard = Standard::new(&workspace.engine, problem)?;
    for group in duplicates {
        let mut stated = group.iter().filter_map(|case| Some((case, case.expected.as_ref()?)));
        let Some((first, its_answer)) = stated.next() else { continue };
        for (case, answer) in stated.filter(|(case, _)| case.digest != first.digest) {
            let standard = standard.for_case(problem, case);
            let mut assessor = standard.assessor();
            let conflicts =
                [(its_answer, answer), (answer, its_answer)].into_iter().any(|(expected, actual)| {
                    let outcome = Outcome::of(Ending::Answered(actual.clone()));
                    assessor.assess(&case.input, Some(expected), &outcome).verdict == Verdict::WrongAnswer
                });
            if conflicts {
                let message = format!("`{}` has the input of `{}`, but another answer", case.id, first.id);
                let help = format!("correct this case, or the one at {}:{}", first.file, first.line);
                faults.push(case.fault(message).help(help));
            }
        }
    }
    Ok(faults)
}

fn last_line(report: &Report, advice: &[Advice]) -> String {
    let problems = || report.problems.iter();
    let disputes = problems().map(|problem| problem.disputes.len()).sum();
    let skipped = problems().filter(|problem| problem.skipped.is_some()).count();
    let notes = problems().zip(advice).map(|(problem, advice)| advice.count(problem)).sum();
    let facts = [
        (report.all_errors().count(), "error", ""),
        (disputes, "disputed case", ""),
        (report.count(Standing::Unexpected), "solution", " not as expected"),
        (report.count(Standing::NotGraded), "solution", " skipped"),
        (skipped, "problem", " skipped"),
        (report.problems.len() - skipped, "problem", ""),
        (problems().map(|problem| problem.cases.len()).sum(), "case", ""),
        (notes, "note", ""),
    ];
    let facts: String = facts
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, noun, tail)| format!(" · {}{tail}", text::plural(count, noun)))
        .collect();
    let style = if report.status() == Status::Passed { GOOD } else { BAD };
    paint(style.bold(), wording::status(report)) + &paint(PLAIN, &facts)
}
