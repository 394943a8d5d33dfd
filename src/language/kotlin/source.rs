//! Reading and writing Kotlin declarations.

use crate::language::lexer::{self, Dialect, Token, TripleQuotes};
use crate::language::managed::{self, Method, Vocabulary};
use crate::language::naming;
use crate::value::{Signature, Type};

const KEYWORDS: &str = "as break class continue do else false for fun if in interface is null object package return \
    super this throw true try typealias typeof val var when while";

const VOCABULARY: Vocabulary = Vocabulary {
    scalars: &[
        ("Int", Type::Int),
        ("Long", Type::Long),
        ("Double", Type::Double),
        ("Float", Type::Double),
        ("Boolean", Type::Bool),
        ("Char", Type::Char),
        ("String", Type::String),
    ],
    sequences: &["Array", "List", "MutableList", "ArrayList", "Collection"],
};

/// What LeetCode's solutions use without an import, by package. Whole packages are not imported,
/// because `java.util.*` would turn Kotlin's own `ArrayDeque` into Java's.
const IMPLICIT_NAMES: [(&str, &str); 4] = [
    (
        "java.util",
        "Arrays BitSet Collections Deque LinkedList NavigableMap NavigableSet Objects PriorityQueue Queue Random \
         SortedMap SortedSet Stack StringJoiner StringTokenizer TreeMap TreeSet Vector",
    ),
    ("java.util.stream", "Collectors IntStream"),
    ("java.math", "BigDecimal BigInteger"),
    (
        "kotlin.math",
        "PI abs absoluteValue ceil floor hypot ln log log10 log2 max min pow round roundToInt sign sqrt",
    ),
];

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    lexer::tokenize(
        source,
        Dialect { nested_comments: true, triple_quotes: TripleQuotes::Raw, ..Dialect::PLAIN },
    )
}

/// The source with an import for each well-known name that it uses, and neither declares nor imports.
/// No line moves.
pub fn with_implicit_imports(source: &str, tokens: &[Token]) -> String {
    let header = header_length(tokens);
    let imported = tokens[header..].iter().rposition(|token| token.is("import")).map_or(header, |last| {
        let start = header + last + 1;
        start + dotted_length(&tokens[start..])
    });
    let (imports, body) = (&tokens[header..imported], &tokens[imported..]);
    // Whatever a file gets from a package that it imports whole stays as it is.
    let has_foreign_star = imports.split(|token| token.is("import")).map(lexer::spell).any(|import| {
        let is_known = ["java.util.", "java.io.", "java.math.", "kotlin.math.", "kotlin.collections."]
            .iter()
            .any(|known| import.starts_with(known));
        import.contains('*') && !is_known
    });
    let is_whole = |package: &str| {
        imports
            .split(|token| token.is("import"))
            .any(|import| lexer::spell(import).starts_with(&format!("{package}.*")))
    };
    let is_wanted = |name: &&str| {
        let is_used = body
            .iter()
            .any(|token| token.is(name) || (token.text.contains("${") && token.text.contains(name)));
        is_used && !imports.iter().any(|token| token.is(name)) && !declares(body, name)
    };
    let names = IMPLICIT_NAMES
        .iter()
        .filter(|(package, _)| !has_foreign_star && !is_whole(package))
        .flat_map(|(package, names)| {
            names.split(' ').filter(is_wanted).map(move |name| format!("import {package}.{name};"))
        });
    let added: String = names.collect();
    match header.checked_sub(1).map(|last| tokens[last].span().end) {
        _ if added.is_empty() => source.to_owned(),
        None => format!("{added}{source}"),
        Some(end) => {
            let separator = if lexer::reads(tokens, header - 1, &[";"]) || tokens[header - 1].is(")") {
                " "
            } else {
                ";"
            };
            format!("{}{separator}{added}{}", &source[..end], &source[end..])
        }
    }
}

/// How many tokens the file's annotations and package declaration take.
fn header_length(tokens: &[Token]) -> usize {
    let mut index = 0;
    while lexer::reads(tokens, index, &["@", "file", ":"]) {
        index += 3 + dotted_length(&tokens[index + 3..]);
        index = lexer::closing(tokens, index).map_or(index, |close| close + 1);
    }
    if lexer::reads(tokens, index, &["package"]) {
        index += 1 + dotted_length(&tokens[index + 1..]);
        index += usize::from(lexer::reads(tokens, index, &[";"]));
    }
    index
}

/// How many tokens a name such as ``a.`b c`.d as e`` takes.
fn dotted_length(tokens: &[Token]) -> usize {
    let mut index = 0;
    while index < tokens.len() {
        let quoted =
            tokens[index + 1..].iter().position(|token| token.is("`")).filter(|_| tokens[index].is("`"));
        index += quoted.map_or(1, |inside| inside + 2);
        if !tokens.get(index).is_some_and(|token| token.is(".") || token.is("as")) {
            break;
        }
        index += 1;
    }
    index
}

/// An explicit import would hide a class, function or property of the file's own.
fn declares(tokens: &[Token], name: &str) -> bool {
    let classes = managed::class_at(tokens, &[]);
    let is_top_level = |index: usize| classes[index].is_none();
    let declares_at = |index: usize| {
        let head = tokens[index + 1..].iter().take_while(|token| !["(", ":", "=", "{"].contains(&token.text));
        ["fun", "val", "var", "typealias"].contains(&tokens[index].text)
            && head.into_iter().any(|token| token.is(name))
    };
    managed::declares(tokens, name)
        || (0..tokens.len()).any(|index| is_top_level(index) && declares_at(index))
}

/// Each function, with how many parameters it has counting those with defaults.
fn functions<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<(Method<'t, 'a>, usize)> {
    let classes = managed::class_at(tokens, &["class", "object", "interface"]);
    let function_at = |index: usize| {
        if classes[index] == Some("") || !tokens[index].is("fun") || !lexer::reads(tokens, index + 2, &["("])
        {
            return None;
        }
        let close = lexer::closing(tokens, index + 2)?;
        let after = &tokens[close + 1..];
        let end = after.iter().position(|token| token.is("{") || token.is("=")).unwrap_or(after.len());
        let all = lexer::split_commas(&tokens[index + 3..close]);
        let has_default = |parameter: &&&[Token]| parameter.iter().any(|token| token.is("="));
        let required = all.len() - all.iter().rev().take_while(has_default).count();
        let mut modifiers = tokens[..index].iter().rev().take_while(|token| {
            ["private", "protected", "tailrec", "inline", "open", "final", "override"].contains(&token.text)
        });
        let method = Method {
            name: tokens[index + 1].text,
            class: classes[index],
            is_public: !modifiers.any(|token| token.is("private") || token.is("protected")),
            parameters: all[..required].iter().filter_map(|tokens| parameter(tokens)).collect(),
            result: if lexer::reads(after, 0, &[":"]) { &after[1..end] } else { &[] },
        };
        Some((method, all.len()))
    };
    (0..tokens.len()).filter_map(function_at).collect()
}

fn parameter<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(&'a str, &'t [Token<'a>])> {
    let colon = tokens.iter().position(|token| token.is(":"))?;
    Some((tokens[..colon].iter().rfind(|token| token.is_word())?.text, &tokens[colon + 1..]))
}

/// The last line of the harness's contract: the parameter counts of those functions with the
/// signature's name whose further parameters all have defaults.
pub fn defaulted_counts(tokens: &[Token], signature: &Signature) -> String {
    let spellings = naming::spellings(&signature.name);
    let suits = |method: &Method| {
        spellings.iter().any(|name| name == method.name)
            && method.parameters.len() <= signature.parameters.len()
    };
    let functions = functions(tokens);
    let counts = functions.iter().filter(|(method, _)| suits(method)).map(|(_, count)| count.to_string());
    counts.collect::<Vec<_>>().join(" ")
}

pub fn read_signature(source: &str) -> Result<Signature, String> {
    let tokens = tokens(source);
    let methods: Vec<Method> = functions(&tokens).into_iter().map(|(method, _)| method).collect();
    managed::signature_of(&methods, &VOCABULARY)
}

/// `fun solution(maps: Array<String>): Int`
pub fn declaration(signature: &Signature) -> String {
    let parameters: Vec<String> = signature
        .parameters
        .iter()
        .map(|parameter| {
            format!("{}: {}", managed::identifier(&parameter.name, KEYWORDS), type_name(&parameter.ty))
        })
        .collect();
    let name = naming::camel_case(&signature.name);
    format!("fun {name}({}): {}", parameters.join(", "), type_name(&signature.result))
}

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else {
        return "fun main() {\n    val input = System.`in`.bufferedReader()\n}\n".to_owned();
    };
    let empty = match &signature.result {
        Type::Int | Type::Long => "0".to_owned(),
        Type::Double => "0.0".to_owned(),
        Type::Bool => "false".to_owned(),
        Type::Char => "' '".to_owned(),
        Type::String => "\"\"".to_owned(),
        Type::Array(item) if is_primitive(item) => format!("{}Array(0)", type_name(item)),
        Type::Array(_) => "arrayOf()".to_owned(),
    };
    format!("class Solution {{\n    {} {{\n        return {empty}\n    }}\n}}\n", declaration(signature))
}

fn is_primitive(ty: &Type) -> bool {
    !matches!(ty, Type::String | Type::Array(_))
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Array(item) if is_primitive(item) => format!("{}Array", type_name(item)),
        Type::Array(item) => format!("Array<{}>", type_name(item)),
        Type::Bool => "Boolean".to_owned(),
        scalar => naming::pascal_case(&scalar.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signatures_are_read_from_declarations_only() {
        for (source, read) in [
            (
                "/* /* */ fun solution(a: Int): Int */ fun solution(a: Array<out IntArray>, n: Int = 0): List<String> = f()",
                "solution(a: int[][]) -> string[]",
            ),
            (
                "data class P(val x: Int)\nclass Solution { private tailrec fun g(): Int = 1\n fun twoSum(n: Long): Char { fun h() {} } }",
                "twoSum(n: long) -> char",
            ),
            ("class Solution { fun solution(n: Int) = n }", "`solution` does not declare its result's type"),
            ("class Solution { fun f(head: ListNode?): Int {} }", "linked lists and trees are not supported"),
        ] {
            assert_eq!(read_signature(source).map_or_else(|why| why, |found| found.to_string()), read);
        }
    }

    #[test]
    fn a_starter_declares_its_signature() {
        let signature =
            Signature::parse("twoSum(a: long[][], b: bool, c: char[], d: double) -> string[]").unwrap();
        assert_eq!(read_signature(&starter(Some(&signature))), Ok(signature));
    }

    #[test]
    fn only_names_that_a_file_lacks_are_imported() {
        for (source, completed) in [
            ("val s = Stack<Int>()", "import java.util.Stack;val s = Stack<Int>()"),
            ("package a.`1 b`\nval n = abs(1)", "package a.`1 b`;import kotlin.math.abs;\nval n = abs(1)"),
            ("class Stack\nval s = Stack()", ""),
            ("fun Int.pow(n: Int) = 1\nval n = 2.pow(3)", ""),
            ("import java.lang.Math.max\nval n = max(1, 2)", ""),
            ("import java.lang.Math.*\nval n = round(1.5)", ""),
            ("// Stack\nval s = \"Queue\"", ""),
        ] {
            let completed = if completed.is_empty() { source } else { completed };
            assert_eq!(with_implicit_imports(source, &tokens(source)), completed);
        }
    }
}
