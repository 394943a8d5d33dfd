//! Choosing a solution's entry point among its functions, and saying why none will do.

use crate::language::{BuildError, naming};
use crate::value::{Parameter, Signature, Type};

const FUNCTIONS_LISTED: usize = 8;

/// A function that a source defines.
pub trait Function {
    fn name(&self) -> &str;
    /// Its declaration, as written.
    fn heading(&self) -> String;
    /// Whether it is a public method of `Solution`.
    fn is_offered(&self) -> bool;
    fn returns_nothing(&self) -> bool;
    /// The words of its parameters' and result's types.
    fn type_words(&self) -> Vec<&str>;
    /// The parameters and the result that it declares.
    fn declared(&self) -> Result<(Vec<Parameter>, Type), String>;
}

/// The functions that go by the signature's name, the likeliest first. `rank` puts the least first.
pub fn named<'f, F: Function, R: Ord>(
    functions: &'f [F],
    signature: &Signature,
    rank: impl Fn(&F) -> R,
) -> Vec<&'f F> {
    let spellings = naming::spellings(&signature.name);
    let spelling = |function: &F| spellings.iter().position(|name| name == function.name());
    let differs = |function: &F| {
        let wanted = signature.parameters.iter().map(|parameter| &parameter.ty);
        !function
            .declared()
            .is_ok_and(|(declared, _)| declared.iter().map(|parameter| &parameter.ty).eq(wanted))
    };
    let mut named: Vec<&F> = functions.iter().filter(|function| spelling(function).is_some()).collect();
    named.sort_by_key(|function| {
        (function.returns_nothing(), spelling(function), rank(function), differs(function))
    });
    named
}

/// Why no harness could call this function, whatever the signature.
pub fn unsupported(function: &impl Function) -> Option<&'static str> {
    let words = function.type_words();
    if words.contains(&"ListNode") {
        Some("linked lists are not supported")
    } else if words.contains(&"TreeNode") {
        Some("trees are not supported")
    } else if function.returns_nothing() {
        Some("in-place results are not supported: the function must return its answer")
    } else {
        None
    }
}

/// The compile error for a source in which no function has the signature's name.
pub fn missing(functions: &[impl Function], signature: &Signature, wanted: &str) -> BuildError {
    let mut found: Vec<String> = functions.iter().take(FUNCTIONS_LISTED).map(Function::heading).collect();
    match functions.len() {
        0 => found.push("no functions".to_owned()),
        count if count > FUNCTIONS_LISTED => found.push(format!("and {} more", count - FUNCTIONS_LISTED)),
        _ => {}
    }
    refusal(&format!("there is no function called `{}`", signature.name), &found.join("\n         "), wanted)
}

/// The compile error for a function of the right name that cannot be called.
pub fn unusable(function: &impl Function, wanted: &str) -> BuildError {
    let misfit = format!("`{}` does not fit the problem's signature", function.name());
    refusal(unsupported(function).unwrap_or(&misfit), &function.heading(), wanted)
}

fn refusal(why: &str, found: &str, wanted: &str) -> BuildError {
    BuildError::Rejected(format!("{why}\n  found  {found}\n  wanted {wanted}"))
}

/// The signature of the function called `solution`, else of the one that `is_offered`.
pub fn read_signature(functions: &[impl Function]) -> Result<Signature, String> {
    let called_solution = functions.iter().find(|function| function.name().eq_ignore_ascii_case("solution"));
    let offered: Vec<_> = functions.iter().filter(|function| function.is_offered()).collect();
    let function = match (called_solution, &offered[..]) {
        (Some(function), _) | (None, &[function]) => function,
        (None, []) => {
            return Err("it has no function called `solution`, nor a public method of `Solution`".to_owned());
        }
        (None, several) => {
            let names: Vec<String> =
                several.iter().map(|function| format!("`{}`", function.name())).collect();
            return Err(format!("any of {} could be its entry point", names.join(", ")));
        }
    };
    if let Some(why) = unsupported(function) {
        return Err(why.to_owned());
    }
    let (parameters, result) = function.declared()?;
    Ok(Signature { name: function.name().to_owned(), parameters, result })
}

pub fn unknown_type(written: &str) -> String {
    format!("`{written}` is not one of int, long, double, bool, char, string and their arrays")
}

/// A signature's type as the Rust and C++ harnesses name it, within the module `path`.
pub fn marker(ty: &Type, path: &str) -> String {
    match ty {
        Type::Int | Type::Long => format!("{path}::Integer"),
        Type::Double => format!("{path}::Real"),
        Type::Bool => format!("{path}::Truth"),
        Type::Char => format!("{path}::Character"),
        Type::String => format!("{path}::Text"),
        Type::Array(item) => format!("{path}::Array<{}>", marker(item, path)),
    }
}

/// A parameter's name for a starter, changed if it is one of the space-separated `keywords`.
pub fn identifier(name: &str, keywords: &str) -> String {
    if keywords.split(' ').any(|keyword| keyword == name) { format!("{name}_") } else { name.to_owned() }
}
