//! Tests that drive the real binary and real toolchains.

mod add;
mod baseline;
mod check;
mod comparison;
mod confinement;
mod files;
mod formats;
mod habits;
mod html;
mod limits;
mod misbehaviour;
mod new;
mod packages;
mod processes;
mod reports;
mod resilience;
mod run;
mod shards;
mod shipped;
mod since;
mod source;
mod stdio;
mod support;
mod terminal;
mod values;
mod watch;
