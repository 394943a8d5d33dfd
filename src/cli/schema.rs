//! `verdikt schema`.

use clap::{Args, ValueEnum};

use super::console::Console;
use crate::judge::model::Status;
use crate::judge::{Report, Trouble};
use crate::problem::Manifest;

#[derive(Args)]
pub struct Arguments {
    subject: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// What --json writes
    Report,
    /// problem.toml
    Problem,
}

pub fn main(arguments: &Arguments, console: &Console) -> Result<Status, Trouble> {
    let (mut schema, title) = match arguments.subject {
        Subject::Report => (schemars::schema_for!(Report), "verdikt report"),
        Subject::Problem => (schemars::schema_for!(Manifest), "verdikt problem.toml"),
    };
    schema.insert("title".to_owned(), title.into());
    console.say(&format!("{:#}\n", schema.as_value()));
    Ok(Status::Passed)
}
