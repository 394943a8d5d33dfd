//! Java: compiled through the JDK's compiler API, and run by the shared JVM harness.

mod source;

use std::path::{Path, PathBuf};

use super::jvm::{self, jdk};
use super::{
    BuildError, Built, Facts, Job, Kit, Language, Launch, Missing, Probe, SOURCE_STEM, Toolchain, Workshop,
    managed,
};
use crate::process::Command;
use crate::value::Signature;

/// What LeetCode imports for every solution.
const IMPLICIT_PACKAGES: [&str; 8] = [
    "java.io",
    "java.math",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.regex",
    "java.util.stream",
];

/// Inline concatenation spares each copy of a solution the linking of a call site for every `+`.
const NEEDED_FLAGS: [&str; 7] =
    ["-d", "classes", "-proc:none", "-implicit:none", "-XDstringConcat=inline", "-cp", "classes"];

pub struct Java;

impl Language for Java {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "java",
            title: "Java",
            extensions: &["java"],
            install: "install a JDK, version 11 or later (`apt install default-jdk-headless`)",
            out_of_memory: jvm::OUT_OF_MEMORY,
            stack_overflow: jvm::STACK_OVERFLOW,
            ..Facts::USUAL
        }
    }

    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing> {
        let javac = probe.main_command(&["javac"])?;
        Ok(Toolchain { flags: probe.flags(&["-g", "-nowarn"]), ..jdk::locate(probe, &javac)? })
    }

    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError> {
        let jar = harness(shop.kit)?;
        let archive = jvm::archive(shop.kit, "compiler", &jar, |shop, record| {
            let rehearsal = Job { source: jvm::REHEARSAL, signature: None, companions: &[] };
            compile(&rehearsal, true, shop, compiler_vm(shop).arg(record), &jar)
        })?;
        if let Some(signature) = job.signature {
            shop.write("contract", managed::contract(signature, &source::declaration(signature)))?;
        }
        compile(job, job.signature.is_some(), shop, compiler_vm(shop).args(archive), &jar)
    }

    fn launch(&self, built: &Built, kit: &Kit) -> Result<Launch, BuildError> {
        jvm::launch(built, kit, &harness(kit)?, None)
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        source::starter(signature)
    }

    fn read_signature(&self, source: &str) -> Result<Signature, String> {
        source::read_signature(source)
    }
}

fn harness(kit: &Kit) -> Result<PathBuf, BuildError> {
    jvm::harness(kit, &[("Compiler.java", include_str!("Compiler.java"))])
}

fn compiler_vm(shop: &Workshop) -> Command {
    jdk::java_for_tool(&shop.kit.toolchain, shop.limits.memory)
}

fn compile(
    job: &Job,
    is_function: bool,
    shop: &Workshop,
    java: Command,
    jar: &Path,
) -> Result<(), BuildError> {
    let tokens = source::tokens(job.source);
    let mut files = vec![format!("{SOURCE_STEM}.java")];
    shop.write(&files[0], jvm::with_loadable_package(job.source, &tokens))?;
    files.extend(job.companions.iter().filter(|name| name.to_lowercase().ends_with(".java")).cloned());
    let mut packages = if is_function { IMPLICIT_PACKAGES.to_vec() } else { Vec::new() };
    if is_function && tokens.iter().any(|token| token.is("Pair")) && !managed::declares(&tokens, "Pair") {
        shop.write("Pair.java", include_str!("Pair.java"))?;
        files.push("Pair.java".to_owned());
        packages.push("javafx.util");
    }
    let imports: String = packages.iter().map(|package| format!("import {package}.*;")).collect();
    let offset = job.source[..source::imports_offset(&tokens)].encode_utf16().count();
    let has_imports = tokens.iter().any(|token| token.is("import"));
    let command = java
        .arg("-cp")
        .arg(jar)
        .args(["verdikt.Compiler", if is_function { "function" } else { "program" }])
        .args([imports.as_str(), &offset.to_string(), if has_imports { "if-needed" } else { "always" }])
        .args(files)
        .arg("--")
        .args(&shop.kit.toolchain.flags)
        .args(NEEDED_FLAGS);
    shop.run(command).map(drop).map_err(|error| managed::explain_nodes(error, &tokens))
}
