//! Asking git for an old version of the tree, without writing to the repository.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use walkdir::WalkDir;

use crate::diagnostic::Diagnostic;

/// These would make git write beside our own index, leave files out of it, or run the user's hooks.
const OVERRIDES: [&str; 5] = [
    "core.splitIndex=false",
    "core.sparseCheckout=false",
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "submodule.recurse=false",
];
/// A hook sets these for the top of the work tree, and we run git elsewhere.
const HOOK_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

pub struct Repository {
    root: PathBuf,
    /// The root's path from the top of the work tree.
    prefix: PathBuf,
}

impl Repository {
    pub fn around(root: &Path) -> Result<Repository, Diagnostic> {
        let prefix = output(git(root).args(["rev-parse", "--show-prefix"])).map_err(|why| {
            Diagnostic::new(format!(
                "--since needs git, and a git repository around {}\n{why}",
                root.display()
            ))
            .help("run it in a clone, or start one with `git init`; --baseline REPORT needs no git")
        })?;
        let prefix = OsStr::from_bytes(prefix.strip_suffix(b"\n").unwrap_or(&prefix));
        Ok(Repository { root: root.to_owned(), prefix: prefix.into() })
    }

    /// The full name of the commit that `revision` means.
    pub fn commit(&self, revision: &str) -> Result<String, Diagnostic> {
        let ask = |arguments: &[&str]| {
            let answer = output(git(&self.root).arg("rev-parse").args(arguments)).ok()?;
            Some(String::from_utf8_lossy(&answer).trim().to_owned())
        };
        let found = ask(&["--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]);
        found.filter(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit())).ok_or_else(|| {
            if ask(&["--is-shallow-repository"]).as_deref() == Some("true") {
                return Diagnostic::new(format!(
                    "this is a shallow clone, and it lacks the revision `{revision}`"
                ))
                .help(
                    "run `git fetch --unshallow`; on GitHub Actions give the checkout `fetch-depth: 0`, \
                     and on GitLab set `GIT_DEPTH: 0`",
                );
            }
            Diagnostic::new(format!("git knows no revision `{revision}`"))
                .help("name one commit, branch or tag, such as HEAD or origin/main; `git fetch` may bring it")
        })
    }

    /// The files and folders under the root that git is told to ignore.
    pub fn ignored(&self) -> Result<Vec<PathBuf>, Diagnostic> {
        if output(git(&self.root).args(["check-ignore", "--quiet", "problems"])).is_ok() {
            return Err(Diagnostic::new("git ignores this tree, so --since could see no change in it")
                .help("commit problems/ and submissions/, or use --baseline REPORT"));
        }
        let flags = ["-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let listed = output(git(&self.root).arg("ls-files").args(flags))
            .map_err(|why| Diagnostic::new(format!("git could not list the tree\n{why}")))?;
        let names = listed.split(|byte| *byte == 0).filter(|name| !name.is_empty());
        Ok(names.map(|name| self.root.join(OsStr::from_bytes(name))).collect())
    }

    /// Writes the root as `commit` has it into the empty `folder`, and gives its place there.
    pub fn export(&self, commit: &str, folder: &Path) -> Result<PathBuf, Diagnostic> {
        let run = |from: &Path, arguments: &[&OsStr]| {
            output(git(from).env("GIT_INDEX_FILE", folder.join("index")).args(arguments)).map_err(|why| {
                Diagnostic::new(format!("git could not give the files of {commit}\n{why}"))
                    .help("fetch that commit in full, and see that the temporary folder has room")
            })
        };
        let mut destination = OsString::from("--prefix=");
        destination.push(folder.join("tree/"));
        let checkout = ["checkout-index".as_ref(), "--all".as_ref(), "--force".as_ref(), &*destination];
        run(&self.root, &["read-tree".as_ref(), commit.as_ref()])?;
        run(&self.root, &checkout)?;
        let old_root = folder.join("tree").join(&self.prefix);
        // The rest of a large repository is needed only when a link leads there.
        let depth = self.prefix.components().count();
        if let Some(top) = self.root.ancestors().nth(depth).filter(|_| depth > 0 && has_loose_link(&old_root))
        {
            run(top, &checkout)?;
        }
        Ok(old_root.components().collect())
    }
}

fn has_loose_link(folder: &Path) -> bool {
    WalkDir::new(folder).into_iter().flatten().any(|entry| entry.path_is_symlink() && !entry.path().exists())
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null()).env("GIT_OPTIONAL_LOCKS", "0");
    for variable in HOOK_VARIABLES {
        command.env_remove(variable);
    }
    command.args(OVERRIDES.iter().flat_map(|setting| ["-c", setting]));
    command
}

/// What a command prints, or its complaint.
fn output(command: &mut Command) -> Result<Vec<u8>, String> {
    let output = command.output().map_err(|error| format!("git cannot be run: {error}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
}
