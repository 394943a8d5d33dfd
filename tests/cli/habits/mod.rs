//! Solutions as people write them, a file a language.

mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rows;
