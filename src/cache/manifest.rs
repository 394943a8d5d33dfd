//! The record of what an entry holds. Its lock marks the entry as in use, and its time the last use.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

const NAME: &str = ".manifest";
const OWNER_EXECUTES: u32 = 0o100;

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    size: u64,
    hash: String,
}

impl Manifest {
    pub fn open(folder: &Path) -> io::Result<File> {
        File::open(folder.join(NAME))
    }

    /// Finishes a new entry, and gives its lock.
    pub fn seal(folder: &Path) -> io::Result<File> {
        for file in contents(folder) {
            let file = file?;
            // A confined linker cannot change a mode itself.
            let mut magic = [0; 4];
            if file.file_type().is_file()
                && File::open(file.path())?.read_exact(&mut magic).is_ok()
                && magic == *b"\x7fELF"
            {
                fs::set_permissions(file.path(), Permissions::from_mode(0o755))?;
            }
        }
        fs::write(folder.join(NAME), serde_json::to_vec(&Manifest::of(folder)?)?)?;
        let lock = Manifest::open(folder)?;
        let _ = lock.lock_shared();
        Ok(lock)
    }

    /// The entry's lock, if the entry is there and whole.
    pub fn verify(folder: &Path) -> Option<File> {
        let lock = Manifest::open(folder).ok()?;
        let _ = lock.lock_shared();
        let _ = lock.set_modified(SystemTime::now());
        (Manifest::read(&lock)? == Manifest::of(folder).ok()?).then_some(lock)
    }

    pub fn last_use_and_size(folder: &Path) -> Option<(SystemTime, u64)> {
        let file = Manifest::open(folder).ok()?;
        Some((file.metadata().ok()?.modified().ok()?, Manifest::read(&file)?.size))
    }

    fn read(file: &File) -> Option<Manifest> {
        serde_json::from_reader(io::BufReader::new(file)).ok()
    }

    fn of(folder: &Path) -> io::Result<Manifest> {
        let mut hasher = blake3::Hasher::new();
        let mut size = 0;
        for file in contents(folder) {
            let file = file?;
            let metadata = file.metadata()?;
            hasher.update(file.path().strip_prefix(folder).unwrap_or(file.path()).as_os_str().as_bytes());
            if metadata.is_file() {
                size += metadata.len();
                hasher.update(&metadata.len().to_le_bytes());
                hasher.update(&(metadata.permissions().mode() & OWNER_EXECUTES).to_le_bytes());
                hasher.update_reader(File::open(file.path())?)?;
            }
        }
        // A size of nothing is how trimming knows an unreadable entry.
        Ok(Manifest { size: size.max(1), hash: hasher.finalize().to_string() })
    }
}

fn contents(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|file| file.file_name() != NAME)
}
