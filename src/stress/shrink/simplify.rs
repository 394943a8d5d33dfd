//! Making what is left plain: maps of one symbol, numbers near zero, the first letters.

use std::collections::BTreeMap;

use super::Shrinker;
use crate::stress::node::{Atom, Node, atom_of_double, double_of_atom};
use crate::stress::shape::{Domain, Shape};

/// A map up to this size is filled with each of its two commonest symbols, and the plainer result stays.
const SMALL_MAP: usize = 400;
/// Up to this many atoms are moved one by one, and up to this many in pairs.
const MOST_MOVED: usize = 100;
const MOST_PAIRED: usize = 8;

#[derive(Clone, Copy)]
struct Place {
    parameter: usize,
    /// Among the parameter's atoms.
    position: usize,
}

impl Shrinker<'_> {
    pub(super) fn simplify(&mut self) {
        for (parameter, shape) in self.shapes.iter().enumerate() {
            if is_map(shape) {
                self.clear_map(parameter);
            } else {
                self.fill(parameter, shape.domain.simplest());
            }
        }
        self.move_atoms();
    }

    /// Which symbol is the floor is not known, so the one that can take over more of the map is taken for it.
    fn clear_map(&mut self, parameter: usize) {
        let atoms = self.nodes[parameter].atoms();
        let tally = |atoms: &[Atom], symbol: Atom| atoms.iter().filter(|atom| **atom == symbol).count();
        let shape = &self.shapes[parameter];
        let ranks = shape.domain.ranks();
        let mut symbols: Vec<Atom> = (ranks.min..=ranks.max).map(|rank| shape.domain.atom(rank)).collect();
        symbols.retain(|symbol| !shape.is_counted(*symbol));
        symbols.sort_by_key(|symbol| std::cmp::Reverse(tally(&atoms, *symbol)));
        symbols.truncate(if atoms.len() <= SMALL_MAP { 2 } else { 1 });

        let start = self.nodes.clone();
        let mut results = Vec::new();
        for symbol in symbols {
            self.attempt(start.clone());
            while self.fill(parameter, symbol) && atoms.len() <= SMALL_MAP {}
            results.push((tally(&self.nodes[parameter].atoms(), symbol), self.nodes.clone()));
        }
        if let Some((_, plainest)) = results.into_iter().max_by_key(|(filled, _)| *filled) {
            self.attempt(plainest);
        }
    }

    /// Sets ever smaller stretches of a parameter to `plain`, and says whether any stayed so.
    fn fill(&mut self, parameter: usize, plain: Atom) -> bool {
        let shape = &self.shapes[parameter];
        let is_open = |atom: Atom| atom != plain && !shape.is_counted(atom);
        let mut has_changed = false;
        let mut chunk = usize::MAX;
        while chunk > 0 && !self.is_over() {
            let atoms = self.nodes[parameter].atoms();
            let open: Vec<usize> = (0..atoms.len()).filter(|&position| is_open(atoms[position])).collect();
            chunk = chunk.min(open.len());
            let mut misses = 0;
            for stretch in open.chunks(chunk.max(1)) {
                if misses >= self.patience() || self.is_over() {
                    break;
                }
                let mut nodes = self.nodes.clone();
                let mut atoms = nodes[parameter].atoms_mut();
                stretch.iter().for_each(|&position| *atoms[position] = plain);
                let is_kept = self.attempt(nodes);
                has_changed |= is_kept;
                misses = if is_kept { 0 } else { misses + 1 };
            }
            chunk /= 2;
        }
        has_changed
    }

    /// Moves atoms toward the simplest: all at once, equal ones together, each alone, and in pairs.
    fn move_atoms(&mut self) {
        let mut alike: BTreeMap<Atom, Vec<Place>> = BTreeMap::new();
        for (parameter, shape) in self.shapes.iter().enumerate().filter(|(_, shape)| !is_map(shape)) {
            for (position, atom) in self.nodes[parameter].atoms().into_iter().enumerate() {
                if atom != shape.domain.simplest() && !shape.is_counted(atom) {
                    alike.entry(atom).or_default().push(Place { parameter, position });
                }
            }
        }
        let all: Vec<Place> = alike.values().flatten().copied().collect();
        while self.change(&all, |domain, atom| toward(domain, atom, distance(domain, atom).div_ceil(2))) {}
        for places in alike.values().filter(|places| places.len() > 1).take(MOST_MOVED) {
            self.approach(places);
        }
        if all.len() > MOST_MOVED {
            return;
        }
        all.iter().for_each(|place| self.approach(&[*place]));
        for (index, first) in all.iter().enumerate().filter(|_| all.len() <= MOST_PAIRED) {
            all[index + 1..].iter().for_each(|second| self.approach(&[*first, *second]));
        }
    }

    /// Moves `places` by equal steps, as far as they will go.
    fn approach(&mut self, places: &[Place]) {
        let Some(first) = places.first().filter(|_| !self.is_over()) else { return };
        let remaining = |shrinker: &Self| {
            let atom = shrinker.nodes[first.parameter].atoms()[first.position];
            distance(&shrinker.shapes[first.parameter].domain, atom)
        };
        // Whether an input fails need not be monotonic, so the very nearest values get a try of their own.
        for near in 0..3 {
            let step = remaining(self).saturating_sub(near);
            if step > 0 && self.change(places, |domain, atom| toward(domain, atom, step)) {
                break;
            }
        }
        let mut step = remaining(self) / 2;
        while step > 0 && !self.is_over() {
            if !self.change(places, |domain, atom| toward(domain, atom, step)) {
                step /= 2;
            }
        }
        for scale in [1.0, 10.0, 1000.0] {
            let rounded = |domain: &Domain, atom: Atom| match domain {
                Domain::Doubles { .. } => atom_of_double((double_of_atom(atom) * scale).round() / scale),
                _ => atom,
            };
            self.change(places, rounded);
        }
    }

    fn change(&mut self, places: &[Place], new: impl Fn(&Domain, Atom) -> Atom) -> bool {
        let mut nodes = self.nodes.clone();
        let mut atoms: Vec<Vec<&mut Atom>> = nodes.iter_mut().map(Node::atoms_mut).collect();
        for &Place { parameter, position } in places {
            let atom = &mut *atoms[parameter][position];
            *atom = new(&self.shapes[parameter].domain, *atom);
        }
        self.attempt(nodes)
    }
}

fn is_map(shape: &Shape) -> bool {
    shape.is_grid() && shape.domain.breadth() <= 8
}

/// Steps from `atom` to the simplest.
fn distance(domain: &Domain, atom: Atom) -> u64 {
    match domain {
        Domain::Whole(_) => atom.abs_diff(domain.simplest()),
        Domain::Doubles { .. } => {
            (double_of_atom(atom) - double_of_atom(domain.simplest())).abs().ceil() as u64
        }
        Domain::Letters(letters) => {
            letters.iter().position(|letter| *letter as Atom == atom).unwrap_or(letters.len()) as u64
        }
    }
}

fn toward(domain: &Domain, atom: Atom, steps: u64) -> Atom {
    let simplest = domain.simplest();
    let left = distance(domain, atom).saturating_sub(steps);
    match domain {
        _ if left == 0 => simplest,
        Domain::Whole(_) if atom < simplest => simplest.saturating_sub_unsigned(left),
        Domain::Whole(_) => simplest.saturating_add_unsigned(left),
        Domain::Doubles { .. } => {
            let offset = if atom < simplest { -(left as f64) } else { left as f64 };
            atom_of_double(double_of_atom(simplest) + offset)
        }
        Domain::Letters(_) => domain.atom(left as i64),
    }
}
