//! The one folder that a solution may write to.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

use super::limits::MAX_FILES;

pub fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

pub fn is_over(folder: &Path, byte_limit: u64) -> bool {
    let mut bytes = 0;
    WalkDir::new(folder).min_depth(1).into_iter().flatten().enumerate().any(|(index, entry)| {
        bytes += entry.metadata().ok().filter(fs::Metadata::is_file).map_or(0, |file| file.len());
        index >= MAX_FILES || bytes > byte_limit
    })
}

pub fn empty(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            fs::remove_file(entry.path())?;
        } else if fs::remove_dir_all(entry.path()).is_err() {
            // It may have been made without the permissions that removing needs.
            fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
            empty(&entry.path())?;
            fs::remove_dir(entry.path())?;
        }
    }
    Ok(())
}
