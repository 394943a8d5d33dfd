//! What a problem's cases repeat, and which corners of its constraints they leave untried.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::io;

use rayon::prelude::*;

use super::constraints::{Bounds, Constraint, Length, NumberRange, extent, occurrences};
use super::{Case, Problem, cases};
use crate::value::{Input, Value};

/// The groups of cases that share an input, in case order.
pub fn duplicates(cases: &[Case]) -> io::Result<Vec<Vec<&Case>>> {
    let digests: Vec<_> =
        cases.par_iter().map(|case| cases::digest(&case.input, None)).collect::<Result<_, _>>()?;
    let mut groups: Vec<Vec<&Case>> = Vec::new();
    let mut positions = HashMap::new();
    for (case, digest) in cases.iter().zip(digests) {
        let position = *positions.entry(digest).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.push(case),
            None => groups.push(vec![case]),
        }
    }
    groups.retain(|group| group.len() > 1);
    Ok(groups)
}

/// The first case that has this input.
pub fn case_with<'a>(cases: &'a [Case], input: &Input) -> Option<&'a Case> {
    let (size, digest) = (input.size(), cases::digest(input, None).ok()?);
    let mut alike = cases.iter().filter(|case| case.input.size() == size);
    alike.find(|case| cases::digest(&case.input, None).is_ok_and(|other| other == digest))
}

/// A sentence for each bound of the constraints that no valid case reaches.
pub fn unreached(problem: &Problem, cases: &[Case]) -> Vec<String> {
    let parameters = problem.signature.iter().flat_map(|signature| &signature.parameters);
    let mut gaps = Gaps(Vec::new());
    for (index, (parameter, rules)) in parameters.zip(&problem.constraints.0).enumerate() {
        let arguments = cases.iter().filter(|case| !case.unchecked).filter_map(|case| match &case.input {
            Input::Arguments(values) => values.get(index),
            Input::Stdin(_) => None,
        });
        gaps.level(&parameter.name, rules, &arguments.collect::<Vec<_>>());
    }
    gaps.0
}

struct Gaps(Vec<String>);

impl Gaps {
    /// `values` are all that the cases have at one depth of one parameter.
    fn level(&mut self, name: &str, rules: &Constraint, values: &[&Value]) {
        let all = || values.iter().copied();
        if let Some(Length::Within(bounds)) = rules.length {
            self.ends(&format!("the length of {name}"), bounds, all().filter_map(extent));
        }
        match rules.range {
            Some(NumberRange::Integers(bounds)) => self.ends(name, bounds, all().filter_map(integer)),
            Some(NumberRange::Doubles(bounds)) => self.ends(name, bounds, all().filter_map(double)),
            None => {}
        }
        for (symbol, bounds) in &rules.counts {
            let counts = all().map(|value| occurrences(symbol, value));
            self.ends(&format!("the count of {symbol} in {name}"), *bounds, counts);
        }
        if let Some(alphabet) = &rules.alphabet {
            let used: HashSet<char> = all().filter_map(Value::as_str).flat_map(str::chars).collect();
            let unused: String = alphabet.iter().filter(|character| !used.contains(character)).collect();
            if !unused.is_empty() {
                self.0.push(format!("{name} never has these characters: {}", Value::String(unused)));
            }
        }
        if let Some(item) = &rules.item {
            self.level(
                &format!("{name}[]"),
                item,
                &all().filter_map(Value::items).flatten().collect::<Vec<_>>(),
            );
        }
    }

    fn ends<T: Copy + PartialOrd + Debug>(
        &mut self,
        subject: &str,
        bounds: Bounds<T>,
        found: impl Iterator<Item = T>,
    ) {
        let widen = |seen: Bounds<T>, next: Bounds<T>| Bounds {
            min: if next.min < seen.min { next.min } else { seen.min },
            max: if next.max > seen.max { next.max } else { seen.max },
        };
        let Some(seen) = found.map(|value| Bounds { min: value, max: value }).reduce(widen) else { return };
        if seen.min > bounds.min {
            self.0.push(format!("{subject} is never {:?}; the least is {:?}", bounds.min, seen.min));
        }
        if seen.max < bounds.max {
            self.0.push(format!("{subject} is never {:?}; the most is {:?}", bounds.max, seen.max));
        }
    }
}

fn integer(value: &Value) -> Option<i64> {
    if let Value::Int(number) = value { Some(*number) } else { None }
}

fn double(value: &Value) -> Option<f64> {
    if let Value::Double(number) = value { Some(*number) } else { None }
}
