//! What a gate says besides its regressions, which are findings.

use crate::judge::model::{ChangeKind, Gate, GateKind, Timing};
use crate::report::wording;
use crate::text;

pub struct List<'a> {
    pub title: &'static str,
    /// A solution or problem, and what holds for it.
    pub items: Vec<(&'a str, String)>,
}

pub fn headline(gate: &Gate) -> String {
    let outcome = match gate.regressions().count() {
        _ if gate.nothing_changed => "Nothing changed".to_owned(),
        0 => "No regressions".to_owned(),
        count => text::plural(count, "regression"),
    };
    match gate.kind {
        GateKind::Baseline => format!("{outcome} against {}", gate.against),
        GateKind::Since => format!("{outcome} since {}", gate.against),
    }
}

pub fn notes(gate: &Gate) -> Vec<String> {
    let note = gate.slowdown.map_or("Times from a baseline never fail the gate.".to_owned(), |rule| {
        format!(
            "A slowdown fails the gate past {}× the old CPU time; growth of up to {} is noise.",
            rule.max_slowdown,
            wording::micros(rule.noise_floor_us)
        )
    });
    if gate.timings.is_empty() { Vec::new() } else { vec![note] }
}

/// Those that are not empty.
pub fn lists(gate: &Gate) -> Vec<List<'_>> {
    let kinds = [
        ("Known failures", ChangeKind::Known),
        ("Fixed", ChangeKind::Fixed),
        ("Added", ChangeKind::Added),
        ("Removed", ChangeKind::Removed),
    ];
    let changes = kinds.map(|(title, kind)| {
        let changes = gate.changes.iter().filter(|change| change.kind == kind);
        List { title, items: changes.map(|change| (change.subject(), change.message.clone())).collect() }
    });
    let mut timings: Vec<&Timing> = gate.timings.iter().collect();
    timings.sort_by(|a, b| growth(b).total_cmp(&growth(a)));
    let items = timings.into_iter().map(|timing| (timing.solution.as_str(), then_and_now(timing))).collect();
    let lists = changes.into_iter().chain([List { title: "CPU time, then and now", items }]);
    lists.filter(|list| !list.items.is_empty()).collect()
}

fn growth(timing: &Timing) -> f64 {
    timing.new_cpu_us as f64 / timing.old_cpu_us.max(1) as f64
}

fn then_and_now(timing: &Timing) -> String {
    let [old, new] = [timing.old_cpu_us, timing.new_cpu_us].map(wording::micros);
    format!("{old}, now {new} ({:.2}×) on {}", growth(timing), text::plural(timing.cases, "case"))
}
