//! Rust, through `rustc` alone.

mod glue;
mod items;
mod types;

use std::path::{Path, PathBuf};

use self::glue::{CALL_FILE, Glue};
use super::native::{self, EXECUTABLE, entry};
use super::{
    BuildError, Built, Facts, Job, Kit, Language, Launch, Missing, Probe, SOURCE_STEM, Toolchain, Workshop,
};
use crate::process::Command;
use crate::value::Signature;

const HARNESS: [(&str, &str); 6] = [
    ("lib.rs", include_str!("harness/lib.rs")),
    ("arguments.rs", include_str!("harness/arguments.rs")),
    ("crash.rs", include_str!("harness/crash.rs")),
    ("results.rs", include_str!("harness/results.rs")),
    ("system.rs", include_str!("harness/system.rs")),
    ("worker.rs", include_str!("harness/worker.rs")),
];
const EDITION: &str = "--edition=2021";

pub struct Rust;

impl Language for Rust {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "rust",
            title: "Rust",
            extensions: &["rs"],
            install: "install Rust from https://rustup.rs",
            out_of_memory: &["memory allocation of "],
            stack_overflow: &["has overflowed its stack"],
            ..Facts::USUAL
        }
    }

    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing> {
        let found = probe.main_command(&["rustc"])?;
        let sysroot = probe.ask(&found, &["--print", "sysroot"])?;
        let sysroot = Path::new(sysroot.lines().next().unwrap_or_default());
        let command = Some(sysroot.join("bin/rustc")).filter(|real| real.is_file()).unwrap_or(found);
        let version = probe.ask(&command, &["--version"])?.split(' ').take(2).collect::<Vec<_>>().join(" ");
        let mut toolchain =
            Toolchain { command, version, flags: probe.flags(&["-O", EDITION]), ..Toolchain::default() };
        toolchain.readable = vec![sysroot.join("bin"), sysroot.join("lib")];
        if let Ok(linker) = probe.find("cc") {
            toolchain.readable.extend(native::installed_with(probe, &linker));
            let folder = linker.parent().unwrap_or(&linker);
            let path = format!("{}:{}/bin:/usr/bin:/bin", folder.display(), sysroot.display());
            toolchain.details.insert("path".to_owned(), path);
            if native::links_statically(probe, &linker) {
                toolchain.details.insert("static".to_owned(), "yes".to_owned());
            }
        }
        Ok(toolchain)
    }

    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError> {
        match job.signature {
            Some(signature) => build_function(job.source, signature, shop),
            None => link(job.source, &[], shop),
        }
    }

    fn launch(&self, built: &Built, _kit: &Kit) -> Result<Launch, BuildError> {
        native::launch(built)
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        match signature {
            Some(signature) => format!("{} {{\n    todo!()\n}}\n", types::heading(signature)),
            None => "fn main() {\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n}\n"
                .to_owned(),
        }
    }

    fn read_signature(&self, source: &str) -> Result<Signature, String> {
        entry::read_signature(&items::functions(&items::tokenize(source)))
    }

    fn explain(&self, folder: &Path, failure: String) -> String {
        native::explain(folder, failure)
    }
}

fn build_function(source: &str, signature: &Signature, shop: &Workshop) -> Result<(), BuildError> {
    let tokens = items::tokenize(source);
    let functions = items::functions(&tokens);
    let glue = Glue { tokens: &tokens, functions: &functions };
    let wanted = types::heading(signature);
    let miscounts = |function: &items::Function| function.parameters.len() != signature.parameters.len();
    let rank = |function: &items::Function| {
        let owner = function.scope.owner;
        (miscounts(function), function.scope.modules.len(), owner.is_some(), owner != Some("Solution"))
    };
    let (chosen, mut refusal) = entry::choose(&functions, signature, &wanted, rank)?;
    if let Some(function) = chosen.filter(|function| !miscounts(function)) {
        let library = format!("--extern=verdikt_harness={}", harness(shop.kit)?.display());
        shop.write(CALL_FILE, glue.call(function, signature))?;
        match link(&glue.source(source, Some(function)), &[library], shop) {
            Err(BuildError::Rejected(text)) if text.contains(CALL_FILE) => {}
            Err(error @ BuildError::Rejected(_)) if shows_glue(&error.to_string()) => refusal = error,
            built => return built,
        }
    }
    // The source's own faults come first, in words that show nothing of the harness.
    shop.run(compiler(&glue.source(source, None), shop)?.args(["--crate-type=lib", "--emit=metadata"]))?;
    Err(refusal)
}

fn shows_glue(message: &str) -> bool {
    ["verdikt_call", "verdikt_harness", "fn _mai"].iter().any(|glue| message.contains(glue))
}

fn harness(kit: &Kit) -> Result<PathBuf, BuildError> {
    let folder = kit.support("harness", |shop| {
        HARNESS.iter().try_for_each(|(name, text)| shop.write(name, text))?;
        let command =
            Command::new(&kit.toolchain.command).args(["lib.rs", "-O", EDITION, "-Ccodegen-units=1"]);
        shop.run(command.args(["--crate-type=rlib", "--crate-name=verdikt_harness"])).map(drop)
    })?;
    Ok(folder.join("libverdikt_harness.rlib"))
}

/// Saves the source, and gives the command that checks or compiles it.
fn compiler(source: &str, shop: &Workshop) -> Result<Command, BuildError> {
    let toolchain = &shop.kit.toolchain;
    let file = format!("{SOURCE_STEM}.rs");
    shop.write(&file, source)?;
    let has_edition = toolchain.flags.iter().any(|flag| flag.starts_with("--edition"));
    let command = Command::new(&toolchain.command)
        .args([&file, "--crate-name=solution", "--cfg=ONLINE_JUDGE", "-Awarnings"])
        .args((!has_edition).then_some(EDITION))
        .args(&toolchain.flags);
    Ok(match toolchain.detail("path") {
        "" => command,
        path => command.env("PATH", path),
    })
}

fn link(source: &str, libraries: &[String], shop: &Workshop) -> Result<(), BuildError> {
    let command = compiler(source, shop)?.args(libraries).args(["--crate-type=bin", "-o", EXECUTABLE]);
    let command = command.args(["-Cdebuginfo=line-tables-only", "-Crelocation-model=static"]);
    let is_static = !shop.kit.toolchain.detail("static").is_empty();
    match shop.run(command.clone().args(is_static.then_some("-Ctarget-feature=+crt-static"))) {
        Err(BuildError::Rejected(text)) if text.contains("error: linking with") => {
            // One of the static libraries may be missing.
            shop.run(command)?
        }
        Err(BuildError::Rejected(text)) if text.starts_with("error: linker `") => {
            return Err(BuildError::Broken(text));
        }
        linked => linked?,
    };
    native::make_runnable(shop)
}
