//! Types and function signatures, as written in `problem.toml`.

use std::fmt;
use std::ops::Range;

use crate::text;

/// The deepest array type; it also bounds every recursion over values.
pub const MAX_DEPTH: usize = 32;

const RESERVED_NAMES: [&str; 2] = ["expected", "unchecked"];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Int,
    Long,
    Double,
    Bool,
    Char,
    String,
    Array(Box<Type>),
}

impl Type {
    const SCALARS: [(&str, Type); 6] = [
        ("int", Type::Int),
        ("long", Type::Long),
        ("double", Type::Double),
        ("bool", Type::Bool),
        ("char", Type::Char),
        ("string", Type::String),
    ];

    pub fn array_of(item: Type) -> Type {
        Type::Array(Box::new(item))
    }

    /// The type of an array's items.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Type::Array(item) => Some(item),
            _ => None,
        }
    }

    /// The type at the bottom of any nesting.
    pub fn scalar(&self) -> &Type {
        self.item().map_or(self, Type::scalar)
    }

    /// How many arrays deep this is.
    pub fn depth(&self) -> usize {
        self.item().map_or(0, |item| 1 + item.depth())
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Type::SCALARS.iter().find(|(_, ty)| ty == self.scalar());
        write!(f, "{}{}", name.map_or("", |(name, _)| name), "[]".repeat(self.depth()))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<String> =
            self.parameters.iter().map(|p| format!("{}: {}", p.name, p.ty)).collect();
        write!(f, "{}({}) -> {}", self.name, parameters.join(", "), self.result)
    }
}

#[derive(Debug)]
pub struct SignatureError {
    pub message: String,
    pub help: String,
    /// Bytes of the signature's text.
    pub span: Range<usize>,
}

impl Signature {
    pub fn parse(source: &str) -> Result<Signature, SignatureError> {
        Parser { source, position: 0 }.signature()
    }
}

struct Parser<'a> {
    source: &'a str,
    position: usize,
}

impl<'a> Parser<'a> {
    fn signature(&mut self) -> Result<Signature, SignatureError> {
        let name = self.word("the function's name")?;
        if name == "class" {
            return Err(self.unsupported(name, "design classes"));
        }
        self.expect("(")?;
        let mut parameters: Vec<Parameter> = Vec::new();
        while !self.take(")") {
            let parameter = self.parameter(&parameters)?;
            parameters.push(parameter);
            if !self.take(",") {
                self.expect(")")?;
                break;
            }
        }
        self.expect("->")?;
        let result = self.ty()?;
        if !self.rest().is_empty() {
            return Err(self.wanted("nothing after the result type"));
        }
        Ok(Signature { name: name.to_owned(), parameters, result })
    }

    fn parameter(&mut self, earlier: &[Parameter]) -> Result<Parameter, SignatureError> {
        let name = self.word("a parameter's name")?;
        let rename = "rename it here and in the cases; solutions may call it what they like";
        if RESERVED_NAMES.contains(&name) {
            return Err(self.at_word(name, format!("a parameter cannot be called `{name}`"), rename));
        }
        if earlier.iter().any(|parameter| parameter.name == name) {
            return Err(self.at_word(name, format!("two parameters are called `{name}`"), rename));
        }
        self.expect(":")?;
        Ok(Parameter { name: name.to_owned(), ty: self.ty()? })
    }

    fn ty(&mut self) -> Result<Type, SignatureError> {
        let word = self.word("a type")?;
        let mut ty = self.scalar(word)?;
        while self.take("[") {
            self.expect("]")?;
            if ty.depth() == MAX_DEPTH {
                let message = format!("arrays nest at most {MAX_DEPTH} deep");
                return Err(self.at_word("]", message, "use a flatter type"));
            }
            ty = Type::array_of(ty);
        }
        Ok(ty)
    }

    fn scalar(&self, word: &str) -> Result<Type, SignatureError> {
        let lower = word.to_lowercase();
        if let Some((_, ty)) = Type::SCALARS.iter().find(|(name, _)| *name == lower) {
            return Ok(ty.clone());
        }
        let likely = match lower.as_str() {
            "listnode" => return Err(self.unsupported(word, "linked lists")),
            "treenode" | "node" => return Err(self.unsupported(word, "trees")),
            "void" | "none" | "unit" => return Err(self.unsupported(word, "in-place results")),
            "float" | "f64" => Some("double"),
            "str" => Some("string"),
            "boolean" => Some("bool"),
            "integer" | "i32" | "number" => Some("int"),
            "i64" | "int64" => Some("long"),
            other => text::closest(other, Type::SCALARS.iter().map(|(name, _)| *name)),
        };
        let help = match likely {
            Some(name) => format!("did you mean `{name}`?"),
            None => "the types are int, long, double, bool, char, string and T[]".to_owned(),
        };
        Err(self.at_word(word, format!("unknown type `{word}`"), &help))
    }

    fn rest(&mut self) -> &'a str {
        let rest = self.source[self.position..].trim_start();
        self.position = self.source.len() - rest.len();
        rest
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        if found {
            self.position += token.len();
        }
        found
    }

    fn expect(&mut self, token: &str) -> Result<(), SignatureError> {
        if self.take(token) { Ok(()) } else { Err(self.wanted(&format!("`{token}`"))) }
    }

    fn word(&mut self, what: &str) -> Result<&'a str, SignatureError> {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        if end == 0 || rest.starts_with(char::is_numeric) {
            return Err(self.wanted(what));
        }
        self.position += end;
        Ok(&rest[..end])
    }

    fn wanted(&mut self, what: &str) -> SignatureError {
        let next = self.rest().chars().next().map_or(0, char::len_utf8);
        SignatureError {
            message: format!("the signature needs {what} here"),
            help: "write it like `solution(rows: string[], limit: int) -> int`".to_owned(),
            span: self.position..self.position + next,
        }
    }

    fn unsupported(&self, word: &str, what: &str) -> SignatureError {
        let help = "restate the problem over arrays, with a function that returns its answer";
        self.at_word(word, format!("{what} are not supported"), help)
    }

    /// An error at `word`, which was just read.
    fn at_word(&self, word: &str, message: String, help: &str) -> SignatureError {
        let span = self.position - word.len()..self.position;
        SignatureError { message, help: help.to_owned(), span }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::value::arbitrary;

    #[test]
    fn faults_are_named() {
        for (source, message) in [
            ("f(a: strng) -> int", "unknown type `strng`"),
            ("f(a: ListNode) -> int", "linked lists are not supported"),
            ("f(a: TreeNode) -> int", "trees are not supported"),
            ("f(a: int[]) -> void", "in-place results are not supported"),
            ("class LRUCache", "design classes are not supported"),
            ("f(expected: int) -> int", "a parameter cannot be called `expected`"),
            ("f(a: int, a: int) -> int", "two parameters are called `a`"),
            ("f(a: int)", "the signature needs `->` here"),
        ] {
            assert_eq!(Signature::parse(source).unwrap_err().message, message);
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded())]

        #[test]
        fn errors_point_inside_any_text(source in r"(f\(|a|: |int|\[|\]|\)|,| -> |미|\PC){0,14}") {
            if let Err(error) = Signature::parse(&source) {
                prop_assert!(source.get(error.span).is_some());
            }
        }

        #[test]
        fn signatures_round_trip(
            types in prop::collection::vec(arbitrary::ty(), 0..4),
            result in arbitrary::ty(),
        ) {
            let named = |(index, ty)| Parameter { name: format!("p{index}"), ty };
            let parameters = types.into_iter().enumerate().map(named).collect();
            let signature = Signature { name: "solve".to_owned(), parameters, result };
            prop_assert_eq!(Signature::parse(&signature.to_string()).unwrap(), signature);
        }
    }
}
