//! Holding a run against an earlier one, and joining shards.
//!
//! Both gates bring the earlier run into a [`record::Record`]: `baseline` reads one, and `since` grades
//! the old version to get one. `compare` then applies the same rules to either.

mod answers;
mod baseline;
mod compare;
mod gaps;
mod git;
mod inventory;
mod merge;
mod moves;
mod plan;
mod record;
mod since;
mod slowdown;
mod stopwatch;
mod stored;

use std::time::Instant;

pub use baseline::Baseline;
pub use inventory::tree_digest;
pub use merge::merge;
pub use plan::narrow;
pub use since::Since;

use crate::judge::{Judge, Options, Progress, Report, Trouble};
use crate::problem::{Root, Selection};
use crate::solver::Engine;

/// What it takes to run the code of one tree.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub root: &'a Root,
    pub engine: &'a Engine,
    pub options: &'a Options,
    pub progress: &'a dyn Progress,
}

impl<'a> Bench<'a> {
    pub fn judge(&self) -> Judge<'a> {
        Judge::new(self.root, self.engine, self.options, self.progress)
    }
}

/// A gate that is ready to be applied.
pub enum Check {
    Baseline(Baseline),
    Since(Box<Since>),
}

impl Check {
    /// What is to be graded, if that is not simply what was named.
    pub fn changed(&self) -> Option<&Selection> {
        match self {
            Check::Baseline(_) => None,
            Check::Since(since) => Some(since.changed()),
        }
    }

    pub fn commit(&self) -> Option<&str> {
        match self {
            Check::Baseline(_) => None,
            Check::Since(since) => Some(since.commit()),
        }
    }

    /// Gates and concludes the report of `selection`.
    pub fn apply(&self, bench: &Bench, selection: &Selection, mut report: Report) -> Result<Report, Trouble> {
        let started = Instant::now();
        match self {
            Check::Baseline(baseline) => baseline.apply(bench, selection, &mut report),
            Check::Since(since) => since.apply(bench, &mut report)?,
        }
        report.wall_us += started.elapsed().as_micros() as u64;
        report.conclude();
        Ok(report)
    }
}
