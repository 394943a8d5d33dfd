//! Go 1.19 and later: a static program that serves one case.

mod library;
mod outline;
mod traceback;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use library::Library;
use outline::Outline;

use super::native::{self, EXECUTABLE};
use super::{
    BuildError, Built, Facts, Isolation, Job, Kit, Language, Launch, Missing, Probe, SOURCE_STEM, Toolchain,
    Workshop, naming,
};
use crate::value::{Parameter, Signature, Type};

const OLDEST_MINOR_VERSION: u32 = 19;
const HEADROOM: u64 = 16 << 20;
const ARCHIVE: &str = "program.a";
const IMPORTS: &str = "importcfg";
/// Compiled after the user's files, so its `init` runs after theirs.
const GLUE: &str = "verdikt_zglue.go";

/// LeetCode imports these for a solution that uses them.
const IMPLICIT_IMPORTS: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt \
    index/suffixarray io maps math math/big math/bits math/cmplx math/rand os reflect regexp runtime/debug slices sort \
    strconv strings sync time unicode unicode/utf8 unsafe";
const KEYWORDS: &str = "break case chan const continue default defer else fallthrough for func go goto if import \
    interface map package range return select struct switch type var";

pub struct Go;

impl Language for Go {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "go",
            title: "Go",
            extensions: &["go"],
            install: "install Go 1.19 or later (`apt install golang-go`, or https://go.dev/dl/)",
            out_of_memory: &[
                "runtime: out of memory",
                "fatal error: out of memory",
                "runtime: cannot allocate memory",
            ],
            stack_overflow: &["goroutine stack exceeds", "fatal error: stack overflow"],
            last_words: &["fatal error: ", "panic: "],
            ..Facts::USUAL
        }
    }

    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing> {
        let program = probe.main_command(&["go"])?;
        // A `go.mod` near the working folder must not make it download another toolchain.
        let question =
            ["GOTOOLCHAIN=local", &program.to_string_lossy(), "env", "GOVERSION", "GOROOT", "GOTOOLDIR"];
        let answer = probe.ask(Path::new("env"), &question)?;
        let unusable =
            || Missing(format!("`{}` is not Go 1.{OLDEST_MINOR_VERSION} or later", program.display()));
        let [version, root, tools, ..] = answer.lines().collect::<Vec<_>>()[..] else {
            return Err(unusable());
        };
        let minor =
            version.split_once("go1.").and_then(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next());
        if minor.and_then(|minor| minor.parse::<u32>().ok()).is_none_or(|minor| minor < OLDEST_MINOR_VERSION)
        {
            return Err(unusable());
        }
        let own_command = Path::new(root).join("bin/go");
        Ok(Toolchain {
            command: if own_command.is_file() { own_command } else { program },
            version: version.replacen("go", "Go ", 1),
            flags: probe.flags(&[]),
            readable: vec![PathBuf::from(root), PathBuf::from(tools)],
            details: [("root", root), ("tools", tools)]
                .map(|(name, path)| (name.to_owned(), path.to_owned()))
                .into(),
        })
    }

    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError> {
        let outline = Outline::of(job.source);
        // With no entry point, the compiler still speaks first: a syntax error may be what hides it.
        let glue = job.signature.map(|signature| glue(&outline, signature)).transpose();
        let program_glue = format!("package main\n\nimport _ \"{}\"\n", library::STACK);
        shop.write(GLUE, glue.clone().ok().flatten().unwrap_or(program_glue))?;
        let mut library = Library::open(shop.kit)?;
        match (compile(job, &outline, &mut library, shop), glue) {
            (Err(BuildError::Rejected(errors)), Err(_)) if errors.contains("syntax error") => {
                return Err(BuildError::Rejected(errors));
            }
            (_, Err(why)) => return Err(BuildError::Rejected(why)),
            (compiled, Ok(_)) => compiled?,
        }
        let link = library.tool(&shop.kit.toolchain, "link");
        shop.run(link.args([
            "-importcfg",
            IMPORTS,
            "-buildmode=exe",
            "-s",
            "-w",
            "-o",
            EXECUTABLE,
            ARCHIVE,
        ]))?;
        Ok([ARCHIVE, IMPORTS].iter().try_for_each(|name| fs::remove_file(shop.folder.join(name)))?)
    }

    fn launch(&self, built: &Built, _kit: &Kit) -> Result<Launch, BuildError> {
        let launch = native::launch(built)?;
        // On more threads, the collector's idle work would count as the solution's time.
        let command = launch.command.env("GOMAXPROCS", "1").env("GOMEMLIMIT", built.memory.to_string());
        Ok(Launch { command, isolation: Isolation::Process, memory_headroom: HEADROOM, ..launch })
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        match signature {
            Some(signature) => {
                format!("{} {{\n\treturn {}\n}}\n", heading(signature), empty_value(&signature.result))
            }
            None => "package main\n\nfunc main() {\n}\n".to_owned(),
        }
    }

    fn read_signature(&self, source: &str) -> Result<Signature, String> {
        outline::read_signature(source)
    }

    fn explain(&self, _folder: &Path, failure: String) -> String {
        traceback::shorten(&failure)
    }
}

fn source_name() -> String {
    format!("{SOURCE_STEM}.go")
}

/// Compiles the source; for a function, again with the implicit imports that the compiler found missing.
fn compile(job: &Job, outline: &Outline, library: &mut Library, shop: &Workshop) -> Result<(), BuildError> {
    let toolchain = &shop.kit.toolchain;
    let mut files = vec![source_name()];
    add_imports(&files[0], job.source, library, shop.kit)?;
    for name in job.companions.iter().filter(|name| name.ends_with(".go") && !name.contains('/')) {
        add_imports(name, &fs::read_to_string(shop.folder.join(name))?, library, shop.kit)?;
        files.push(format!("./{name}"));
    }
    files.push(GLUE.to_owned());
    let mut attempt = |implicit: &BTreeSet<&str>| {
        implicit.iter().try_for_each(|package| library.add(shop.kit, package))?;
        shop.write(&files[0], as_main_package(job.source, outline, implicit))?;
        shop.write(IMPORTS, library.import_configuration())?;
        let command = (library.tool(toolchain, "compile"))
            .args([
                "-p",
                "main",
                "-complete",
                "-e",
                "-dwarf=false",
                "-pack",
                "-importcfg",
                IMPORTS,
                "-o",
                ARCHIVE,
            ])
            .arg("-trimpath")
            .arg(shop.folder);
        shop.run(command.args(&toolchain.flags).args(&files)).map(drop)
    };
    // Only so many errors are kept, so one round may not name every package.
    let mut implicit = BTreeSet::new();
    loop {
        let compiled = attempt(&implicit);
        let known = implicit.len();
        if let (Err(BuildError::Rejected(errors)), Some(_)) = (&compiled, job.signature) {
            implicit.extend(missing_imports(errors, toolchain));
        }
        if implicit.len() == known {
            return compiled;
        }
    }
}

fn add_imports(file: &str, source: &str, library: &mut Library, kit: &Kit) -> Result<(), BuildError> {
    for (package, offset) in Outline::of(source).imports() {
        if !library::is_standard(&kit.toolchain, package) {
            let line = 1 + source[..offset].matches('\n').count();
            let why = format!(
                "{file}:{line}: \"{package}\" is not in the standard library of {}",
                kit.toolchain.version
            );
            return Err(BuildError::Rejected(why));
        }
        library.add(kit, package)?;
    }
    Ok(())
}

fn missing_imports(errors: &str, toolchain: &Toolchain) -> BTreeSet<&'static str> {
    let undefined: BTreeSet<&str> =
        errors.lines().filter_map(|line| Some(line.split_once(": undefined: ")?.1)).collect();
    let is_missing = |package: &&str| package.rsplit('/').next().is_some_and(|name| undefined.contains(name));
    IMPLICIT_IMPORTS
        .split(' ')
        .filter(is_missing)
        .filter(|package| library::is_standard(toolchain, package))
        .collect()
}

/// The source under a package clause of ours. A line directive keeps every position as the user wrote it.
fn as_main_package(source: &str, outline: &Outline, implicit: &BTreeSet<&str>) -> String {
    let mut body = source.to_owned();
    if let Some(clause) = outline.package_clause() {
        let blank: String = source[clause.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
        body.replace_range(clause, &blank);
    }
    let imports: String = implicit.iter().map(|package| format!("import \"{package}\"\n")).collect();
    format!("package main\n{imports}//line {}:1:1\n{body}", source_name())
}

/// The file that hands the entry point to the harness, or why there is none.
fn glue(outline: &Outline, signature: &Signature) -> Result<String, String> {
    let wanted = heading(signature);
    let declarations = entry_point(outline, &signature.name)
        .map_err(|why| format!("{why}\nThe signature wanted is:\n{wanted}"))?;
    let has_main =
        outline.functions().iter().any(|found| found.receiver.is_none() && found.function.name == "main");
    let list = |part: fn(&Parameter) -> String| {
        signature
            .parameters
            .iter()
            .map(|parameter| format!("`{}`", part(parameter)))
            .collect::<Vec<_>>()
            .join(", ")
    };
    Ok(format!(
        "package main\n\nimport verdikt_harness \"{harness}\"\n\n{main}func init() {{\n{declarations}\n\
         \tverdikt_harness.Serve(verdikt_entry, verdikt_harness.Problem{{\n\
         \t\tFile: `{file}`, Wanted: `{wanted}`, Result: `{result}`,\n\
         \t\tNames: verdikt_harness.Words{{{names}}}, Types: verdikt_harness.Words{{{types}}},\n\t}})\n}}\n",
        harness = library::HARNESS,
        main = if has_main { "" } else { "func main() {}\n\n" },
        file = source_name(),
        result = signature.result,
        names = list(|parameter| parameter.name.clone()),
        types = list(|parameter| parameter.ty.to_string()),
    ))
}

/// Statements that put the entry point in `verdikt_entry`.
fn entry_point(outline: &Outline, name: &str) -> Result<String, String> {
    let names = naming::spellings(name);
    let functions = outline.functions();
    let named =
        names.iter().flat_map(|name| functions.iter().filter(move |found| found.function.name == name));
    let Some(found) = named.min_by_key(|found| found.receiver.is_some()) else {
        if let Some(variable) = names.iter().find(|name| outline.has_variable(name)) {
            return Ok(format!("\tverdikt_entry := {variable}"));
        }
        let defined: Vec<String> =
            functions.iter().map(|found| format!("`{}`", found.function.name)).collect();
        let defined = if defined.is_empty() { "no functions".to_owned() } else { defined.join(", ") };
        return Err(format!("no function `{name}` was found; the file has {defined}"));
    };
    let name = found.function.name;
    for (node, kind) in [("ListNode", "linked lists"), ("TreeNode", "trees")] {
        if found.heading.iter().any(|token| token.is(node)) {
            return Err(format!("`{name}` uses {node}, and {kind} are not supported"));
        }
    }
    match found.receiver {
        _ if found.heading[0].is("[") => {
            Err(format!("`{name}` has type parameters, so its types cannot be told"))
        }
        Some(ty) => Ok(format!("\tvar verdikt_receiver {ty}\n\tverdikt_entry := verdikt_receiver.{name}")),
        None => Ok(format!("\tverdikt_entry := {name}")),
    }
}

fn heading(signature: &Signature) -> String {
    let parameters = signature.parameters.iter().map(|parameter| {
        format!("{} {}", naming::identifier(&parameter.name, KEYWORDS), type_name(&parameter.ty))
    });
    format!(
        "func {}({}) {}",
        signature.name,
        parameters.collect::<Vec<_>>().join(", "),
        type_name(&signature.result)
    )
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Int => "int".to_owned(),
        Type::Long => "int64".to_owned(),
        Type::Double => "float64".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char => "rune".to_owned(),
        Type::String => "string".to_owned(),
        Type::Array(item) => format!("[]{}", type_name(item)),
    }
}

fn empty_value(ty: &Type) -> &'static str {
    match ty {
        Type::Int | Type::Long | Type::Double => "0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String => "\"\"",
        Type::Array(_) => "nil",
    }
}
