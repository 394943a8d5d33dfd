//! Landlock: which files a process may touch, and that it signals and traces only its own kind.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
    RulesetStatus, Scope, path_beneath_rules,
};

use crate::process::Spec;

/// The newest rules that we ask for; an older kernel enforces those that it knows.
const WANTED: ABI = ABI::V6;
const ASK_VERSION: libc::c_uint = 1;

static VERSION: LazyLock<libc::c_long> = LazyLock::new(|| {
    // SAFETY: with this flag the call reads no memory and only returns a number.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0usize, ASK_VERSION) }
});

pub fn is_available() -> bool {
    *VERSION >= 1
}

pub fn scopes_signals() -> bool {
    *VERSION >= 6
}

pub fn ruleset(spec: &Spec, scratch: &Path) -> Result<RulesetCreated, RulesetError> {
    let writable = [scratch, Path::new("/dev/null")].into_iter().chain(spec.work_folder.as_deref());
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(&spec.readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(WANTED) & !devices))
}

pub fn enforce(ruleset: RulesetCreated) -> io::Result<()> {
    match ruleset.restrict_self().map_err(io::Error::other)?.ruleset {
        RulesetStatus::NotEnforced => Err(io::Error::from_raw_os_error(libc::EOPNOTSUPP)),
        _ => Ok(()),
    }
}
