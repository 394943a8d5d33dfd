//! Timing two versions of a solution in turn, with nothing else of ours running.

use std::time::{Duration, Instant};

use super::Bench;
use super::gaps::Loaded;
use super::slowdown::{self, Finding, Pair};
use crate::judge::Trouble;
use crate::judge::model::SlowdownRule;
use crate::problem::{Case, Source};
use crate::solver::{Ending, Session, Solver, Task, Unavailable};

/// After this long on one solution, the fewest rounds that can convict it will do.
const PATIENCE: Duration = Duration::from_secs(60);

/// One version of a solution.
pub struct Entrant<'a> {
    pub bench: &'a Bench<'a>,
    pub loaded: &'a Loaded,
    pub source: &'a Source,
}

impl<'a> Entrant<'a> {
    pub fn solver(&self) -> Result<Solver<'a>, Unavailable> {
        let problem = &self.loaded.problem;
        self.bench.engine.solver(self.source, problem.signature.as_ref(), &problem.limits)
    }
}

pub fn race(old: &Entrant, new: &Entrant, cases: &[&Case], rule: SlowdownRule) -> Result<Finding, Trouble> {
    let unavailable = |why| Trouble::unavailable("solution to be timed", new.source, why);
    let (old_solver, new_solver) = (old.solver().map_err(unavailable)?, new.solver().map_err(unavailable)?);
    let Bench { options, progress, .. } = new.bench;
    progress.started(&format!("timing {}", new.source.shown));
    let started = Instant::now();
    let mut rounds: Vec<Vec<Pair>> = Vec::new();
    loop {
        progress.planned(cases.len());
        // New workers, since a process can be lucky or unlucky for life.
        let (mut old, mut new) = (old_solver.session(options.fresh), new_solver.session(options.fresh));
        let mut round = Vec::with_capacity(cases.len());
        for (index, case) in cases.iter().enumerate() {
            // Neither is always the one that finds the caches warm.
            round.push(match (index + rounds.len()) % 2 {
                0 => Pair { old: cpu_us(&mut old, case)?, new: cpu_us(&mut new, case)? },
                _ => Pair { new: cpu_us(&mut new, case)?, old: cpu_us(&mut old, case)? },
            });
            progress.advanced(1);
        }
        rounds.push(round);
        if let Some(finding) = slowdown::decide(&rounds, rule, started.elapsed() > PATIENCE) {
            return Ok(finding);
        }
    }
}

fn cpu_us(session: &mut Session, case: &Case) -> Result<u64, Trouble> {
    let outcome = session.solve(Task { expected: case.expected.as_ref(), ..Task::new(&case.input) });
    match outcome.ending {
        Ending::Broken(why) => Err(Trouble::Broken(why)),
        _ => Ok(outcome.usage.cpu.as_nanos().div_ceil(1000) as u64),
    }
}
