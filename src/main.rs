//! verdikt: a local online-judge-style grader.

mod atomic;
mod cache;
mod diagnostic;
mod language;
mod process;
mod text;
mod value;

fn main() {
    process::serve_if_asked();
}
