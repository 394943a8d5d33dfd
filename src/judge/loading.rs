//! Getting a problem ready to be graded.

use super::{Judge, Trouble, Validator, timing, validator};
use crate::language::Missing;
use crate::problem::package::Tool;
use crate::problem::{self, Case, Package, Problem};

impl Judge<'_> {
    /// A problem with all its cases, which have passed the constraints and the validators.
    /// A package that is not supported has no cases, and [`Problem::unsupported`] says why.
    pub fn load(&self, id: &str) -> Result<(Problem, Vec<Case>), Trouble> {
        let mut problem = Problem::load(self.root, id)?;
        if let Some(package) = &mut problem.package {
            self.drop_unavailable_tools(package);
        }
        let cases = problem::cases::load(self.root, &problem)?;
        if let Some(validator) = Validator::new(self.engine, &problem)? {
            validator.refuse_invalid(&cases)?;
        }
        let Some(package) = problem.package.as_ref().filter(|_| !cases.is_empty()) else {
            return Ok((problem, cases));
        };
        for tool in &package.input_validators {
            validator::refuse_invalid_data(self.engine, &problem, package, tool, &cases)?;
        }
        if let Some(inference) = package.inference {
            let (limit, note) = timing::infer(self, &problem, package, inference, &cases)?;
            problem.limits.time = limit;
            problem.package.iter_mut().for_each(|package| package.notes.insert(0, note.clone()));
        }
        Ok((problem, cases))
    }

    /// A missing toolchain is to a package what an unsupported language is.
    fn drop_unavailable_tools(&self, package: &mut Package) {
        let lack = |tool: &Tool| {
            let language = tool.source.language?;
            let Missing(why) = self.engine.kit(language).err()?;
            Some(format!("{why}; {}", language.facts().install))
        };
        if package.unsupported.is_none() {
            let why = package.output_validators.iter().find_map(lack);
            package.unsupported =
                why.map(|why| format!("the package's output validator cannot be run: {why}"));
        }
        package.input_validators.retain(|tool| {
            let note = lack(tool).map(|why| format!("skipped the input validator {}: {why}", tool.name));
            package.notes.extend(note.clone());
            note.is_none()
        });
    }
}
