//! One file a format, each a pure function of a [`Report`](crate::judge::Report).

pub mod json;
pub mod terminal;
pub mod wording;
