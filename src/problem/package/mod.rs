//! ICPC problem packages, read in place.

pub const FILE_NAME: &str = "problem.yaml";

/// What a package says beyond what any problem can. Nothing may be written into its folder.
pub struct Package {}
