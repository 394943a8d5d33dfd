//! C, through GCC or Clang.

mod function;

use std::path::Path;

use self::function::Function;
use super::lexer::Token;
use super::native::compiler::{self, Family};
use super::native::source::Source;
use super::native::{self, declarations, entry};
use super::{BuildError, Built, Facts, Job, Kit, Language, Launch, Missing, Probe, Toolchain, Workshop};
use crate::value::{Signature, Type};

const FAMILY: Family = Family {
    commands: &["gcc", "clang", "cc"],
    usual_flags: &["-O2", "-std=gnu17"],
    // The newest compilers refuse what the sites' only warn of.
    needed_flags: &[
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=int-conversion",
    ],
    extensions: &["c"],
    runtime: &[
        ("adapt.h", include_str!("adapt.h")),
        ("heap.h", include_str!("heap.h")),
        ("implicit.h", include_str!("implicit.h")),
        ("arguments.c", include_str!("arguments.c")),
        ("heap.c", include_str!("heap.c")),
        ("results.c", include_str!("results.c")),
        ("streams.c", include_str!("streams.c")),
    ],
};
/// See `heap.h`.
const ALLOCATORS: &[&str] = &["malloc", "calloc", "realloc", "free"];

pub struct C;

impl Language for C {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "c",
            title: "C",
            extensions: FAMILY.extensions,
            install: "install gcc or clang",
            needs_shape: true,
            out_of_memory: compiler::OUT_OF_MEMORY,
            stack_overflow: compiler::STACK_OVERFLOW,
            ..Facts::USUAL
        }
    }

    fn locate(&self, probe: &mut Probe) -> Result<Toolchain, Missing> {
        FAMILY.locate(probe)
    }

    fn build(&self, job: &Job, shop: &Workshop) -> Result<(), BuildError> {
        let tokens = declarations::tokenize(job.source);
        match job.signature {
            Some(signature) => build_function(job.source, &tokens, signature, shop),
            None => FAMILY.build_program(job, &inline_flags(&tokens), &[], shop),
        }
    }

    fn launch(&self, built: &Built, _kit: &Kit) -> Result<Launch, BuildError> {
        native::launch(built)
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n".to_owned();
        };
        let (heading, result) = (function::heading(signature), function::spell(&signature.result));
        let empty = if result.ends_with('*') { "NULL" } else { "0" };
        format!(
            "#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n\n\
             {heading} {{\n    {result} answer = {empty};\n    return answer;\n}}\n"
        )
    }

    fn read_signature(&self, source: &str) -> Result<Signature, String> {
        entry::read_signature(&functions(&declarations::code(&declarations::tokenize(source))))
    }

    fn explain(&self, folder: &Path, failure: String) -> String {
        native::explain(folder, failure)
    }
}

fn functions<'a>(code: &'a [Token<'a>]) -> Vec<Function<'a>> {
    declarations::functions(code).into_iter().filter(|function| function.has_body).map(Function).collect()
}

/// A bare `inline` defines no function in standard C, so a call that is not inlined would not link.
/// The older rule mends that, but would break the standard's `extern inline`.
fn inline_flags(tokens: &[Token]) -> Vec<String> {
    let knows_the_rule = tokens.windows(2).any(|pair| pair[0].is("extern") && pair[1].is("inline"));
    Vec::from_iter((!knows_the_rule).then(|| "-fgnu89-inline".to_owned()))
}

fn build_function(
    text: &str,
    tokens: &[Token],
    signature: &Signature,
    shop: &Workshop,
) -> Result<(), BuildError> {
    let code = declarations::code(tokens);
    let functions = functions(&code);
    let rank = |function: &Function| function.glue(signature).is_none();
    let (chosen, refusal) = entry::choose(&functions, signature, &function::heading(signature), rank)?;
    let runtime = FAMILY.runtime(shop.kit)?;
    let flags = |is_implicit: bool| {
        let mut flags = inline_flags(tokens);
        for header in ["adapt.h"].into_iter().chain(is_implicit.then_some("implicit.h")) {
            flags.extend(["-include".to_owned(), runtime.join(header).display().to_string()]);
        }
        Ok(flags)
    };
    let glue = chosen.and_then(|function| function.glue(signature));
    let is_leetcode = signature.name != "solution";
    Source { family: &FAMILY, text, tokens, is_leetcode, flags: &flags }.compile(
        glue.as_deref(),
        refusal,
        shop,
    )?;
    let returns_pointer = matches!(signature.result, Type::String | Type::Array(_));
    FAMILY.link_worker(if returns_pointer { ALLOCATORS } else { &[] }, shop)
}
