//! Tests that drive the real binary and real toolchains.

mod habits;
mod support;
