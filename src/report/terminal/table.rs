//! A problem's heading and its table of solutions.

use super::View;
use super::style::{BAD, BOLD, CAUTION, DIM, GOOD, PLAIN, Page, paint};
use crate::judge::model::{CaseResult, ProblemReport, Role, SolutionReport, Standing};
use crate::report::wording;
use crate::text;
use crate::verdict::Verdict;

const FIRST_NUMBER_COLUMN: usize = 3;

pub fn draw(page: &mut Page, problem: &ProblemReport, view: &View) {
    let chosen = if problem.all_cases { "" } else { " chosen" };
    let facts = format!(
        " · {}{chosen} · {} · {}",
        text::plural(problem.cases.len(), "case"),
        wording::micros(problem.time_limit_us),
        text::bytes(problem.memory_limit_kib.saturating_mul(1024))
    );
    page.line(format!("{}{}", paint(BOLD, &problem.id), paint(DIM, &facts)));
    page.line("");
    let header = ["", "solution", "verdict", "passed", "total", "slowest", "× ref", "memory"]
        .map(|title| paint(DIM, title));
    let mut solutions: Vec<&SolutionReport> = problem.solutions.iter().collect();
    solutions.sort_by_key(|solution| (solution.role != Role::Reference, !solution.expectation.is_accepted()));
    let rows: Vec<Vec<String>> =
        [header.into()].into_iter().chain(solutions.iter().map(|solution| row(problem, solution))).collect();
    page.table(&rows, |column| column >= FIRST_NUMBER_COLUMN);
    for solution in solutions {
        let name = wording::short_name(problem, solution);
        if let Some(note) = &solution.note {
            page.line(format!("     {}", paint(DIM, &format!("{name}: {note}"))));
        }
        if view.verbose && !solution.cases.is_empty() {
            page.line("");
            page.line(format!("  {}", paint(BOLD, name)));
            draw_cases(page, &solution.cases, view);
        }
    }
}

fn row(problem: &ProblemReport, solution: &SolutionReport) -> Vec<String> {
    let (mark, style) = match solution.standing {
        Standing::AsExpected if solution.role == Role::Reference => (" ", GOOD),
        Standing::AsExpected => ("✓", GOOD),
        Standing::Unexpected => ("✗", BAD),
        Standing::Undecided => ("?", CAUTION),
        Standing::NotGraded => ("-", CAUTION),
    };
    let is_known_wrong = solution.as_expected && !solution.expectation.is_accepted();
    let is_disputed = solution.role == Role::Reference
        && solution.verdict == Verdict::WrongAnswer
        && !problem.disputes.is_empty();
    let verdict = if is_disputed { "disputed".to_owned() } else { wording::verdict(solution) };
    let mut row = vec![
        paint(style, mark),
        paint(PLAIN, wording::short_name(problem, solution)),
        paint(if is_known_wrong { DIM } else { style }, &verdict),
    ];
    if !is_known_wrong && solution.cases.iter().any(|case| case.verdict != Verdict::Skipped) {
        let approximate = if solution.memory_is_approximate { "~" } else { "" };
        row.extend([
            format!("{}/{}", solution.passed(), solution.cases.len()),
            text::duration(solution.total_cpu()),
            text::duration(solution.slowest_cpu()),
            problem.reference().map_or(String::new(), |reference| ratio(solution, reference)),
            format!("{approximate}{}", text::bytes(solution.peak_memory())),
        ]);
    }
    row
}

/// Over the cases that both ran.
fn ratio(solution: &SolutionReport, reference: &SolutionReport) -> String {
    let both = solution
        .cases
        .iter()
        .zip(&reference.cases)
        .filter(|(ours, theirs)| ours.cpu_us > 0 && theirs.cpu_us > 0);
    match both.fold((0, 0), |(ours, theirs), (a, b)| (ours + a.cpu_us, theirs + b.cpu_us)) {
        (_, 0) => String::new(),
        (ours, theirs) => format!("{:.*}", usize::from(ours < 10 * theirs), ours as f64 / theirs as f64),
    }
}

fn draw_cases(page: &mut Page, cases: &[CaseResult], view: &View) {
    let row = |case: &CaseResult| {
        let style = match case.verdict {
            Verdict::Accepted => GOOD,
            Verdict::Skipped => DIM,
            _ => BAD,
        };
        let prints = text::clip(&text::escape(case.prints.trim_end()), view.columns / 2);
        let memory = text::bytes(case.memory_kib.saturating_mul(1024));
        vec![
            " ".to_owned(),
            paint(PLAIN, &case.id),
            paint(style, case.verdict.label()),
            wording::micros(case.cpu_us),
            memory,
            paint(DIM, &prints),
        ]
    };
    page.table(&cases.iter().map(row).collect::<Vec<_>>(), |column| matches!(column, 3 | 4));
}
