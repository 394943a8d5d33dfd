//! `verdikt run`.

use std::path::PathBuf;

use clap::Args;

use super::Global;
use super::console::Console;
use super::outputs::Outputs;
use super::progress::Bar;
use super::workspace::{Machine, Workspace};
use crate::judge::model::Status;
use crate::judge::{CaseFilter, Judge, Options, Report, Trouble};
use crate::problem::Selection;
use crate::process;

#[derive(Args, Clone)]
pub struct Arguments {
    /// Problems, solution files, or folders of either [default: everything]
    #[arg(value_name = "PROBLEM|FILE")]
    names: Vec<PathBuf>,
    /// Run only the cases whose id, file or name matches; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Stop at the first result that is not as expected
    #[arg(long)]
    fail_fast: bool,
    /// Run every case, even after three time-outs
    #[arg(long)]
    all: bool,
    /// Start a new process for every case
    #[arg(long)]
    fresh: bool,
    /// Treat a skipped solution as an error
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    outputs: Outputs,
}

impl Arguments {
    fn options(&self) -> Options {
        Options {
            cases: CaseFilter::new(&self.cases),
            fail_fast: self.fail_fast,
            all: self.all,
            fresh: self.fresh,
            strict: self.strict,
            keeps_inputs: self.outputs.need_inputs(),
        }
    }

    /// The flags without which a failure might not happen again.
    fn rerun_flags(&self) -> String {
        let factor = self.machine.time_factor;
        let flags = [
            self.fresh.then(|| " --fresh".to_owned()),
            (factor != 1.0).then(|| format!(" --time-factor {factor}")),
        ];
        flags.into_iter().flatten().collect()
    }
}

pub fn main(arguments: &Arguments, global: &Global, console: &Console) -> Result<Status, Trouble> {
    let mut console = arguments.outputs.prepare(console)?;
    console.view.rerun_flags += &arguments.rerun_flags();
    let report = match Workspace::open(global, &arguments.machine, &console) {
        Ok(workspace) => {
            let selection = Selection::named(&workspace.root, &arguments.names);
            Judge::new(&workspace.root, &workspace.engine, &arguments.options(), &Bar::new(&console))
                .grade(&selection)
        }
        // An earlier run's report must not be left to speak for this one.
        Err(Trouble::Faults(errors)) => Report { errors, ..Report::new(Vec::new(), process::guards()) },
        Err(broken) => return Err(broken),
    };
    arguments.outputs.deliver(&report, &console)
}
