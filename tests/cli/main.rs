//! Tests that drive the real binary and real toolchains.

mod comparison;
mod confinement;
mod habits;
mod html;
mod limits;
mod misbehaviour;
mod packages;
mod processes;
mod reports;
mod resilience;
mod run;
mod shipped;
mod source;
mod stdio;
mod support;
mod terminal;
mod values;
