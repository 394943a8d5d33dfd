//! One folder a language: how to find its toolchain, build a solution and start it.

mod c;
mod cpp;
mod csharp;
pub mod declared;
mod go;
mod java;
mod javascript;
mod jvm;
mod kit;
mod kotlin;
mod lexer;
mod managed;
mod naming;
mod native;
mod python;
mod registry;
mod rust;
mod toolchain;
mod uncalled;

use std::path::Path;
use std::time::Duration;

pub use kit::{BuildError, BuildLimits, Kit, Workshop};
pub use registry::ALL;
pub use toolchain::{Choice, Missing, Probe, Toolchain};

use crate::process::Command;
use crate::value::Signature;

/// A language stores the user's source as `SOURCE_STEM.extension`, with its lines unmoved. That name,
/// with any folder before it, becomes the user's own path in every message.
pub const SOURCE_STEM: &str = "verdikt_solution";

pub trait Language: Sync {
    fn facts(&self) -> &Facts;

    /// Finds the toolchain. The answer is cached until a file that the probe found or watched changes.
    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing>;

    /// Leaves in the workshop's folder all that [`Language::launch`] needs. The folder then moves
    /// into the cache, so nothing in it may hold its path.
    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError>;

    /// How to start what was built.
    fn launch(&self, built: &Built, kit: &Kit) -> Result<Launch, BuildError>;

    /// An empty solution in the form that the sites use; with no signature, an empty program.
    fn starter(&self, signature: Option<&Signature>) -> String;

    /// The signature that a typed solution declares, or why it cannot be told.
    fn read_signature(&self, _source: &str) -> Result<Signature, String> {
        Err(format!("{} declares no types", self.facts().title))
    }

    /// Rewrites a failure's text, for instance from addresses to lines. `folder` holds the build.
    fn explain(&self, _folder: &Path, failure: String) -> String {
        failure
    }
}

/// What is fixed about a language.
pub struct Facts {
    /// As in reports and `verdikt.toml`: `cpp`.
    pub name: &'static str,
    /// As people write it: `C++`.
    pub title: &'static str,
    /// Lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// Finishes "to grade it, …".
    pub install: &'static str,
    /// Whether 3.0 is a fine `int`.
    pub whole_floats: bool,
    /// Whether a returned array has no length, so that requests must carry the expected shape.
    pub needs_shape: bool,
    /// The compiler's CPU limit, unless `verdikt.toml` sets one.
    pub compile_time: Duration,
    /// What the runtime prints when it dies of these causes.
    pub out_of_memory: &'static [&'static str],
    pub stack_overflow: &'static [&'static str],
    /// How the line begins with which the runtime gives up. Listing a deep stack after it can take seconds.
    pub last_words: &'static [&'static str],
}

impl Facts {
    /// For `..Facts::USUAL`.
    pub const USUAL: Facts = Facts {
        name: "",
        title: "",
        extensions: &[],
        install: "",
        whole_floats: false,
        needs_shape: false,
        compile_time: Duration::from_secs(30),
        out_of_memory: &[],
        stack_overflow: &[],
        last_words: &[],
    };
}

/// One thing to build.
pub struct Job<'a> {
    /// Decoded, with LF line ends.
    pub source: &'a str,
    /// With none, the source is a whole program that reads standard input and takes arguments.
    pub signature: Option<&'a Signature>,
    /// A program's other files, such as headers, already in the workshop under these relative names.
    pub companions: &'a [String],
}

/// A finished build, about to be started.
pub struct Built<'a> {
    /// Read-only. The working folder is an empty scratch folder elsewhere.
    pub folder: &'a Path,
    pub signature: Option<&'a Signature>,
    /// The memory limit in bytes, for heap and stack flags. `RLIMIT_STACK` is set from it already.
    pub memory: u64,
}

#[derive(Clone)]
pub struct Launch {
    /// A program's own arguments are appended to it.
    pub command: Command,
    pub isolation: Isolation,
    /// Resident bytes that the runtime needs for itself, on top of the memory limit.
    pub memory_headroom: u64,
    /// Whether one request to the kernel for more than the limit ends the solution as over the memory
    /// limit. Stacks and `MAP_NORESERVE` or `PROT_NONE` reservations never do.
    pub caps_allocations: bool,
    /// Bytes of global arrays, which count against the limit before anything runs.
    pub static_memory: u64,
    /// For a whole program: whether its runtime says when start-up is over; see `docs/harness.md`.
    pub announces_start: bool,
}

impl Launch {
    pub fn new(command: Command, isolation: Isolation) -> Launch {
        Launch {
            command,
            isolation,
            memory_headroom: 0,
            caps_allocations: true,
            static_memory: 0,
            announces_start: false,
        }
    }

    /// For an interpreter or virtual machine, which needs `memory_headroom` and takes time to start.
    pub fn on_runtime(command: Command, isolation: Isolation, memory_headroom: u64) -> Launch {
        Launch { memory_headroom, announces_start: true, ..Launch::new(command, isolation) }
    }
}

/// How each case gets fresh state; see `docs/harness.md`. Whole programs always get a new process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Isolation {
    Fork,
    Reload,
    Process,
}
