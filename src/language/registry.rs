//! The list of built-in languages.

use super::Language;

pub static ALL: &[&dyn Language] = &[&super::python::Python];

pub fn by_name(name: &str) -> Option<&'static dyn Language> {
    let is_named = |language: &&dyn Language| {
        let facts = language.facts();
        [facts.name, facts.title].iter().chain(facts.extensions).any(|known| known.eq_ignore_ascii_case(name))
    };
    ALL.iter().copied().find(is_named)
}

pub fn by_extension(extension: &str) -> Option<&'static dyn Language> {
    let extension = extension.to_lowercase();
    ALL.iter().copied().find(|language| language.facts().extensions.contains(&extension.as_str()))
}
