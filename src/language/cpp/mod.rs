//! C++, through GCC or Clang.

mod function;
mod headers;

use std::path::Path;

use self::function::Function;
use super::lexer::Token;
use super::native::compiler::{self, Family};
use super::native::source::{self, Source};
use super::native::{self, declarations, entry};
use super::{BuildError, Built, Facts, Job, Kit, Language, Launch, Missing, Probe, Toolchain, Workshop};
use crate::value::Signature;

const FAMILY: Family = Family {
    commands: &["g++", "clang++", "c++"],
    usual_flags: &["-O2", "-std=gnu++20"],
    // Without the check, a function that ends with no `return` runs on into whatever follows it.
    needed_flags: &["-fsanitize=return", "-Wno-register"],
    extensions: &["cpp", "cc", "cxx", "c++"],
    runtime: &[
        ("adapt.hpp", include_str!("adapt.hpp")),
        ("implicit.hpp", include_str!("implicit.hpp")),
        ("fallback/bits/stdc++.h", include_str!("stdc++.h")),
        ("streams.cpp", include_str!("streams.cpp")),
    ],
};

/// The standard of Programmers, under which a global called `ranges` or `span` does not clash with `std`.
const OLDER_STANDARD: &str = "-std=gnu++17";

pub struct Cpp;

impl Language for Cpp {
    fn facts(&self) -> &Facts {
        &Facts {
            name: "cpp",
            title: "C++",
            extensions: FAMILY.extensions,
            install: "install g++ or clang++",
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
        if let Some(signature) = job.signature {
            return build_function(job.source, &tokens, signature, shop);
        }
        let everything =
            if headers::opens_with_everything(&tokens) { headers::everything(shop.kit)? } else { Vec::new() };
        FAMILY.build_program(job, &everything, &headers::search_flags(shop.kit)?, shop)
    }

    fn launch(&self, built: &Built, _kit: &Kit) -> Result<Launch, BuildError> {
        native::launch(built)
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "#include <iostream>\n\nusing namespace std;\n\nint main() {\n    return 0;\n}\n"
                .to_owned();
        };
        let (heading, result) = (function::heading(signature), function::spell(&signature.result, ""));
        format!(
            "#include <string>\n#include <vector>\n\nusing namespace std;\n\n\
             {heading} {{\n    {result} answer{{}};\n    return answer;\n}}\n"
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
    declarations::functions(code).into_iter().map(Function).collect()
}

fn build_function(
    text: &str,
    tokens: &[Token],
    signature: &Signature,
    shop: &Workshop,
) -> Result<(), BuildError> {
    let code = declarations::code(tokens);
    let functions = functions(&code);
    let wanted = function::heading(signature);
    let count = signature.parameters.len();
    let rank = |function: &Function| {
        let (scope, is_public) = (&function.0.scope, function.0.is_public);
        (!function.takes(count), !is_public, scope.path.len(), scope.path.last() != Some(&"Solution"))
    };
    let (chosen, refusal) = entry::choose(&functions, signature, &wanted, rank)?;
    let runtime = FAMILY.runtime(shop.kit)?;
    let has_includes = source::directives(tokens).any(|line| line.starts_with("include"));
    let is_leetcode = functions.iter().any(|function| function.0.scope.path.last() == Some(&"Solution"));
    let flags = |is_implicit: bool, is_older: bool| {
        let mut flags = headers::search_flags(shop.kit)?;
        if is_older {
            flags.push(OLDER_STANDARD.to_owned());
            flags.extend(is_implicit.then(|| "-includebits/stdc++.h".to_owned()));
        } else if is_implicit || headers::opens_with_everything(tokens) {
            flags.extend(headers::everything(shop.kit)?);
        }
        let uses_std = is_implicit && (is_leetcode || !has_includes);
        for header in ["adapt.hpp"].into_iter().chain(uses_std.then_some("implicit.hpp")) {
            flags.extend(["-include".to_owned(), runtime.join(header).display().to_string()]);
        }
        flags.extend(
            chosen.filter(|function| !function.0.is_public).map(|_| "-fno-access-control".to_owned()),
        );
        Ok(flags)
    };
    let glue =
        chosen.filter(|function| function.takes(count)).map(|function| function.glue(signature, &functions));
    let compile = |is_older: bool| {
        let flags = |is_implicit: bool| flags(is_implicit, is_older);
        let source = Source { family: &FAMILY, text, tokens, is_leetcode, flags: &flags };
        source.compile(glue.as_deref(), refusal.clone(), shop)
    };
    compile(false).or_else(|error| {
        let is_usual = shop.kit.toolchain.flags == FAMILY.usual_flags;
        if is_usual && error.to_string().contains("ambiguous") {
            compile(true).map_err(|_| error)
        } else {
            Err(error)
        }
    })?;
    FAMILY.link_worker(&[], shop)
}
