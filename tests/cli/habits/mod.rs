//! Solutions as people write them, a file a language.

mod go;
mod javascript;
mod python;
mod rows;
