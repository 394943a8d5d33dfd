//! The report flags, and writing each report where it was asked for.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use crate::atomic;
use crate::diagnostic::Diagnostic;
use crate::judge::model::Status;
use crate::judge::{Report, Trouble};
use crate::report::{json, terminal};

type Format = fn(&Report, &mut dyn Write) -> io::Result<()>;

#[derive(Args, Clone)]
#[command(next_help_heading = "Reports (FILE may be - for standard output)")]
pub struct Outputs {
    /// Write the report as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

impl Outputs {
    fn wanted(&self) -> impl Iterator<Item = (&Path, Format)> {
        let formats: [(&Option<PathBuf>, Format); 1] = [(&self.json, json::write)];
        formats.into_iter().filter_map(|(path, format)| Some((path.as_deref()?, format)))
    }

    /// Whether some report can show any case's input.
    pub fn need_inputs(&self) -> bool {
        self.json.is_some()
    }

    /// Fails now, rather than after the run, if a report cannot be written. Gives the console to use.
    pub fn prepare(&self, console: &Console) -> Result<Console, Trouble> {
        let paths: Vec<&Path> = self.wanted().map(|(path, _)| path).collect();
        for (index, path) in paths.iter().enumerate() {
            if paths[..index].contains(path) {
                return Err(Diagnostic::new(format!("two reports go to `{}`", path.display()))
                    .help("give each its own file")
                    .into());
            }
            if !is_stdout(path) {
                atomic::check_writable(path).map_err(|error| unwritable(path, &error))?;
            }
        }
        Ok(if paths.into_iter().any(is_stdout) { console.beside_a_report() } else { console.clone() })
    }

    /// Shows the report and writes its files.
    pub fn deliver(&self, report: &Report, console: &Console) -> Result<Status, Trouble> {
        console.say(&terminal::body(report, &console.view));
        console.complain(&terminal::problems(report));
        console.say(&terminal::last_line(report));
        for (path, format) in self.wanted() {
            let written = if is_stdout(path) {
                let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
                format(report, &mut out).and_then(|()| out.flush())
            } else {
                atomic::replace_with(path, |out| format(report, out))
            };
            if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
                return Err(Trouble::Broken(unwritable(path, &error).message));
            }
        }
        Ok(report.status())
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write the report {}: {error}", path.display()))
        .help("choose a file in a writable folder")
}
