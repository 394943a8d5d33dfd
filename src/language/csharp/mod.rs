//! C#, on the .NET SDK or on Mono, with one harness for both.
//!
//! A build holds `solution.dll` with its symbols, and the `contract` if it is a function.

mod runtime;
mod source;

use std::path::PathBuf;

use runtime::{Runtime, Target};

use super::{
    BuildError, Built, Facts, Isolation, Job, Kit, Language, Launch, Missing, Probe, SOURCE_STEM, Toolchain,
    Workshop, managed,
};
use crate::value::Signature;

/// The runtime's own code and data, and the copies of the solution that it has loaded.
const HEADROOM: u64 = 96 << 20;

const HARNESS: [(&str, &str); 13] = [
    ("Build.cs", include_str!("harness/Build.cs")),
    ("Candidate.cs", include_str!("harness/Candidate.cs")),
    ("Clock.cs", include_str!("harness/Clock.cs")),
    ("Decoder.cs", include_str!("harness/Decoder.cs")),
    ("Encoder.cs", include_str!("harness/Encoder.cs")),
    ("EntryPoint.cs", include_str!("harness/EntryPoint.cs")),
    ("Failure.cs", include_str!("harness/Failure.cs")),
    ("Native.cs", include_str!("harness/Native.cs")),
    ("SharedState.cs", include_str!("harness/SharedState.cs")),
    ("Slot.cs", include_str!("harness/Slot.cs")),
    ("SolutionThread.cs", include_str!("harness/SolutionThread.cs")),
    ("WholeProgram.cs", include_str!("harness/WholeProgram.cs")),
    ("Worker.cs", include_str!("harness/Worker.cs")),
];

/// The compilers' codes for a name or an extension method that a `using` could supply.
const MISSING_NAME: [&str; 9] =
    ["CS0103", "CS0246", "CS0305", "CS0308", "CS1061", "CS1501", "CS1929", "CS1935", "CS7036"];
/// Top-level statements need an executable.
const NOT_A_LIBRARY: &str = "CS8805";

pub struct CSharp;

impl Language for CSharp {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "csharp",
            title: "C#",
            extensions: &["cs"],
            install: "install the .NET SDK, or Mono (`apt install mono-mcs mono-runtime`)",
            out_of_memory: &[
                "OutOfMemoryException",
                "Out of memory.",
                "could not allocate",
                "Could not allocate",
            ],
            stack_overflow: &["Stack overflow", "StackOverflowException"],
            last_words: &["Stack overflow."],
            ..Facts::USUAL
        }
    }

    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing> {
        runtime::locate(probe)
    }

    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError> {
        let tokens = source::tokens(job.source);
        let file = format!("{SOURCE_STEM}.cs");
        let companions = job.companions.iter().filter(|name| name.to_lowercase().ends_with(".cs"));
        let compile = |with_usings: bool, target: Target| {
            shop.write(
                &file,
                if with_usings { source::with_implicit_usings(job.source) } else { job.source.to_owned() },
            )?;
            // The flag marks the assembly, and a marked one gets a process for each case.
            let allow_unsafe = tokens.iter().any(|token| token.is("unsafe")).then_some("-unsafe");
            let compiler = Runtime::of(shop.kit).compiler(shop, target, "solution.dll")?;
            shop.run(
                compiler
                    .args(&shop.kit.toolchain.flags)
                    .args(allow_unsafe)
                    .arg(&file)
                    .args(companions.clone()),
            )
        };
        // A file that compiles with its own usings is left alone: one more could make a name ambiguous.
        let mut with_usings = !source::has_usings(&tokens);
        let mut target = if job.signature.is_some() { Target::Library } else { Target::Program };
        while let Err(error) = compile(with_usings, target) {
            let says = |code: &str| matches!(&error, BuildError::Rejected(message) if message.contains(code));
            if target == Target::Library && says(NOT_A_LIBRARY) {
                target = Target::Program;
            } else if !with_usings && MISSING_NAME.into_iter().any(says) {
                with_usings = true;
            } else {
                return Err(managed::explain_nodes(error, &tokens));
            }
        }
        match job.signature {
            Some(signature) => {
                shop.write("contract", managed::contract(signature, &source::declaration(signature)))
            }
            None => Ok(()),
        }
    }

    fn launch(&self, built: &Built, kit: &Kit) -> Result<Launch, BuildError> {
        let runtime = Runtime::of(kit);
        let (mode, isolation) = match built.signature {
            Some(_) => ("function", Isolation::Reload),
            None => ("program", Isolation::Process),
        };
        let command = runtime
            .start(kit, &harness(kit)?, built.memory)
            .arg(mode)
            .arg(built.folder)
            .args([runtime.stack(built.memory), built.memory].map(|bytes| bytes.to_string()));
        Ok(Launch { caps_allocations: false, ..Launch::on_runtime(command, isolation, HEADROOM) })
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        source::starter(signature)
    }

    fn read_signature(&self, source: &str) -> Result<Signature, String> {
        source::read_signature(source)
    }
}

fn harness(kit: &Kit) -> Result<PathBuf, BuildError> {
    let folder = kit.support("harness", |shop| {
        let runtime = Runtime::of(kit);
        HARNESS.iter().try_for_each(|(name, source)| shop.write(name, source))?;
        let compiler = runtime.compiler(shop, Target::Program, "harness.dll")?;
        shop.run(compiler.arg("-optimize+").args(HARNESS.map(|(name, _)| name)))?;
        runtime.configure(shop, "harness")
    })?;
    Ok(folder.join("harness.dll"))
}
