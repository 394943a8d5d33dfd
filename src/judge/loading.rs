//! Getting a problem ready to be graded.

use super::{Judge, Trouble, Validator};
use crate::problem::{self, Case, Problem};

impl Judge<'_> {
    /// A problem with all its cases, which have passed the constraints and the validator.
    pub fn load(&self, id: &str) -> Result<(Problem, Vec<Case>), Trouble> {
        let problem = Problem::load(self.root, id)?;
        let cases = problem::cases::load(self.root, &problem)?;
        if let Some(validator) = Validator::new(self.engine, &problem)? {
            validator.refuse_invalid(&cases)?;
        }
        Ok((problem, cases))
    }
}
