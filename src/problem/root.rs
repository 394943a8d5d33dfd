//! The folder that holds `problems/` and `submissions/`.

use std::path::{Path, PathBuf};

use super::{Faults, Settings};
use crate::diagnostic::Diagnostic;
use crate::text;

pub struct Root {
    /// Canonical.
    pub path: PathBuf,
    pub settings: Settings,
}

impl Root {
    /// `chosen`, else the nearest folder at or above the current one that has `problems/`.
    pub fn find(chosen: Option<&Path>) -> Result<Root, Faults> {
        let start = chosen.unwrap_or(Path::new("."));
        let start = start.canonicalize().map_err(|error| {
            vec![
                Diagnostic::new(format!("cannot open the folder {}: {error}", start.display()))
                    .help("check --root"),
            ]
        })?;
        let reach = if chosen.is_some() { 1 } else { usize::MAX };
        let Some(path) = start.ancestors().take(reach).find(|folder| folder.join("problems").is_dir()) else {
            let place = if chosen.is_some() { "in" } else { "in or above" };
            let message = format!("there is no `problems` folder {place} {}", start.display());
            return Err(vec![
                Diagnostic::new(message).help("run `verdikt init` to start one, or pass --root DIR"),
            ]);
        };
        Ok(Root { settings: Settings::load(path)?, path: path.to_owned() })
    }

    pub fn problems(&self) -> PathBuf {
        self.path.join("problems")
    }

    pub fn submissions(&self) -> PathBuf {
        self.path.join("submissions")
    }

    /// A path as reports show it: relative to the root where it is inside.
    pub fn show(&self, path: &Path) -> String {
        text::path_text(path.strip_prefix(&self.path).unwrap_or(path))
    }
}
