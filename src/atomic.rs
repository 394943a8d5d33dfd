//! Writing files so that a reader, or an interrupt, never meets half of one.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{NamedTempFile, TempDir};

use crate::process;

pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_with(path, |out| out.write_all(contents))
}

/// Replaces a file with what `write` produces. A link is followed, and a device or pipe is written to.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fill(&File::create(path)?, write);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    process::uninterrupted(|| {
        let draft = draft_beside(&target)?;
        fill(draft.as_file(), write)?;
        Ok(draft.persist(&target).map(drop)?)
    })
}

/// Writes a new file, or fails with `AlreadyExists`.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    process::uninterrupted(|| {
        let mut draft = draft_beside(path)?;
        draft.write_all(contents)?;
        Ok(draft.persist_noclobber(path).map(drop)?)
    })
}

/// Fails now if [`replace`] would fail later for want of a writable folder.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() => Ok(()),
        _ => process::uninterrupted(|| draft_beside(path).map(drop)),
    }
}

/// A folder that goes away when dropped, and on an interrupt.
pub fn temporary_folder() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("verdikt-").tempdir()?;
    let path = folder.path().to_owned();
    process::on_interrupt(move || drop(fs::remove_dir_all(path)));
    Ok(folder)
}

/// Hidden, so that one left by SIGKILL is never read as a case.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    tempfile::Builder::new()
        .prefix(".verdikt-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    write(&mut out)?;
    out.flush()
}
