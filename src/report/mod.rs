//! One file a format, each a pure function of a [`Report`](crate::judge::Report).

mod findings;
pub mod github;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod terminal;
pub mod wording;
