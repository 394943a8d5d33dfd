//! What the languages that compile to machine code share.

pub mod compiler;
pub mod declarations;
pub mod entry;
mod executable;
mod installation;
pub mod source;
mod symbols;

pub use executable::{EXECUTABLE, explain, launch, make_runnable};
pub use installation::{installed_with, links_statically};
