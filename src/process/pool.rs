//! The grader's wardens: hired on demand, reused, and dismissed before it exits.

use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::warden;

const WANTED_DESCRIPTORS: u64 = 8192;

struct Pool {
    idle: Vec<Warden>,
    all: Vec<(Arc<UnixStream>, std::process::Child)>,
    dismissed: bool,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { idle: Vec::new(), all: Vec::new(), dismissed: false });

fn pool() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Warden {
    pub socket: Arc<UnixStream>,
    pub pid: i32,
    pub scratch: PathBuf,
}

impl Warden {
    pub fn hire() -> io::Result<Warden> {
        let mut pool = pool();
        if pool.dismissed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Some(warden) = pool.idle.pop() {
            return Ok(warden);
        }
        if pool.all.is_empty() {
            make_room_for_descriptors();
        }
        let scratch = tempfile::Builder::new().prefix("verdikt-").tempdir().map_err(|error| {
            io::Error::other(format!(
                "cannot make a scratch folder ({error}); set TMPDIR to a writable folder"
            ))
        })?;
        let (ours, theirs) = UnixStream::pair()?;
        let process = Command::new(own_program()?)
            .arg(warden::ARGUMENT)
            .arg(std::path::absolute(scratch.path())?)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let warden = Warden { socket: Arc::new(ours), pid: process.id() as i32, scratch: scratch.keep() };
        pool.all.push((Arc::clone(&warden.socket), process));
        Ok(warden)
    }

    /// Hands back a warden that has no child and an empty scratch folder.
    pub fn release(self) {
        pool().idle.push(self);
    }

    /// Lets go of a warden whose state is unknown.
    pub fn dismiss(self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// Each worker takes about ten, which on a large machine passes the usual soft limit of 1,024.
fn make_room_for_descriptors() {
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(WANTED_DESCRIPTORS);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
}

/// This very binary, even if an upgrade replaces its file during a long run.
fn own_program() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    Ok(if path.exists() { path } else { PathBuf::from("/proc/self/exe") })
}

/// Ends every warden, and so every solution and compiler, and waits until they are gone.
pub fn dismiss_wardens() {
    let mut pool = pool();
    pool.dismissed = true;
    for (socket, _) in &pool.all {
        let _ = socket.shutdown(Shutdown::Both);
    }
    for (_, mut process) in pool.all.drain(..) {
        let _ = process.wait();
    }
}
