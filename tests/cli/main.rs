//! Tests that drive the real binary and real toolchains.

mod support;
