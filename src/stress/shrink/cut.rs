//! Dropping items, rows and columns, from one parameter or from several that belong together.

use std::collections::HashMap;
use std::ops::Range;

use super::Shrinker;
use crate::stress::node::{Atom, Node};
use crate::stress::shape::Shape;

/// Up to this many axes of one length are cut in every combination.
const MOST_COMBINED: usize = 4;
/// Inner lists of one parameter that are shortened one by one.
const MOST_INNER_LISTS: usize = 40;
/// Up to this length, a chunk is tried at every position.
const SHORT: usize = 16;
/// A counted symbol that occurs at most this often is moved out of the way of a cut.
const MOST_LANDMARKS: usize = 8;

/// All the lists at one depth of a parameter, or an integer that may be their length.
#[derive(Clone, Copy)]
struct Axis {
    parameter: usize,
    depth: usize,
}

impl Axis {
    fn length(self, nodes: &[Node]) -> usize {
        let mut longest = 0;
        nodes[self.parameter].each_at(self.depth, &mut |node| {
            let length = node.atom().map_or(node.items().len(), |number| number.try_into().unwrap_or(0));
            longest = longest.max(length);
        });
        longest
    }

    fn cut(self, shape: &Shape, nodes: &mut [Node], range: &Range<usize>) {
        let node = &mut nodes[self.parameter];
        if let Node::Atom(number) = node {
            *number -= range.len() as Atom;
        } else if shape.is_grid() {
            evacuate(shape, node, self.depth, range);
        }
        for list in node.lists_mut(self.depth) {
            list.drain(range.start.min(list.len())..range.end.min(list.len()));
        }
    }
}

impl Shrinker<'_> {
    /// Cuts until nothing more goes.
    pub(super) fn cut(&mut self) {
        while !self.is_over() && !self.is_smallest() {
            let before = self.size;
            self.cut_shared_values();
            self.cut_axes();
            self.cut_inner_lists();
            if self.size == before {
                break;
            }
        }
    }

    fn least(&self, axis: Axis) -> usize {
        self.shapes[axis.parameter].levels.get(axis.depth).map_or(0, |level| level.extent.span().min)
    }

    fn cut_axes(&mut self) {
        let shapes = self.shapes;
        for group in self.groups() {
            let least = group.iter().map(|&axis| self.least(axis)).max().unwrap_or(0);
            let length = group.iter().map(|axis| axis.length(&self.nodes)).min().unwrap_or(0);
            self.drop_chunks(length, least, |nodes, range| {
                group.iter().for_each(|axis| axis.cut(&shapes[axis.parameter], nodes, range));
            });
        }
    }

    /// Each axis alone, and with others that have its length, as parallel arrays and fitting matrices do.
    fn groups(&self) -> Vec<Vec<Axis>> {
        let axes_of = |(parameter, shape): (usize, &Shape)| {
            let depths = shape.levels.len().max(shape.holds_integers().into());
            (0..depths).map(move |depth| Axis { parameter, depth })
        };
        let mut axes: Vec<(usize, Axis)> = self
            .shapes
            .iter()
            .enumerate()
            .flat_map(axes_of)
            .map(|axis| (axis.length(&self.nodes), axis))
            .collect();
        axes.sort_by_key(|(length, _)| std::cmp::Reverse(*length));
        let mut groups: Vec<Vec<Axis>> = Vec::new();
        for alike in axes.chunk_by(|a, b| a.0 == b.0) {
            let alike: Vec<Axis> = alike.iter().map(|(_, axis)| *axis).collect();
            if alike.len() > MOST_COMBINED {
                groups.extend(alike.iter().map(|axis| vec![*axis]));
                let lacking_one = (0..alike.len()).map(|out| [&alike[..out], &alike[out + 1..]].concat());
                groups.extend(lacking_one.chain([alike.clone()]));
                continue;
            }
            for members in 1..1 << alike.len() {
                let chosen = alike.iter().enumerate().filter(|(index, _)| members >> index & 1 == 1);
                groups.push(chosen.map(|(_, axis)| *axis).collect());
            }
        }
        groups.retain(|group| group.iter().any(|axis| !self.shapes[axis.parameter].levels.is_empty()));
        groups
    }

    /// Drops items from one list and the same values from the others of its type.
    fn cut_shared_values(&mut self) {
        for (parameter, shape) in self.shapes.iter().enumerate() {
            let is_alike = |other: &usize| *other != parameter && self.shapes[*other].ty == shape.ty;
            let others: Vec<usize> = (0..self.shapes.len()).filter(is_alike).collect();
            if others.is_empty() || shape.levels.is_empty() || shape.is_grid() {
                continue;
            }
            let least = self.least(Axis { parameter, depth: 0 });
            self.drop_chunks(self.nodes[parameter].items().len(), least, |nodes, range| {
                let lists = nodes[parameter].lists_mut(0).into_iter();
                let dropped: Vec<Node> = lists.flat_map(|list| list.drain(range.clone())).collect();
                for &other in &others {
                    nodes[other].lists_mut(0).into_iter().for_each(|list| remove_once_each(list, &dropped));
                }
            });
        }
    }

    /// Shortens the rows of a ragged list, each with all its copies and then alone.
    fn cut_inner_lists(&mut self) {
        for (parameter, shape) in self.shapes.iter().enumerate() {
            for depth in (1..shape.levels.len()).filter(|depth| !shape.levels[depth - 1].rectangular) {
                let least = self.least(Axis { parameter, depth });
                let count = self.nodes[parameter].lists_mut(depth).len().min(MOST_INNER_LISTS);
                for (index, with_copies) in (0..count).flat_map(|index| [(index, true), (index, false)]) {
                    let length =
                        self.nodes[parameter].lists_mut(depth).get(index).map_or(0, |list| list.len());
                    self.drop_chunks(length, least, |nodes, range| {
                        let mut lists = nodes[parameter].lists_mut(depth);
                        let Some(list) = lists.get_mut(index).filter(|list| list.len() >= range.end) else {
                            return;
                        };
                        let old = list.clone();
                        list.drain(range.clone());
                        let new = list.clone();
                        if with_copies {
                            nodes.iter_mut().for_each(|node| replace(node, &old, &new));
                        }
                    });
                }
            }
        }
    }

    /// Tries ever smaller chunks of `length` positions, from the back to the front.
    fn drop_chunks(&mut self, mut length: usize, least: usize, cut: impl Fn(&mut [Node], &Range<usize>)) {
        let mut chunk = length.saturating_sub(least);
        while chunk > 0 {
            let mut end = length;
            let mut misses = 0;
            while end >= chunk && length >= least + chunk && !self.is_over() {
                let mut nodes = self.nodes.clone();
                cut(&mut nodes, &(end - chunk..end));
                if self.attempt(nodes) {
                    (length, end, misses) = (length - chunk, end - chunk, 0);
                    continue;
                }
                if end == chunk {
                    break;
                }
                misses += 1;
                let stride = if length <= SHORT { 1 } else { chunk };
                end = if misses < self.patience() { (end - stride).max(chunk) } else { chunk };
            }
            // A winding pattern survives only the loss of whole periods, so small chunks come in each size.
            let next = if chunk <= 4 { chunk - 1 } else { (chunk / 2).max(4) };
            chunk = next.min(length.saturating_sub(least));
        }
    }
}

fn remove_once_each(list: &mut Vec<Node>, values: &[Node]) {
    let mut wanted: HashMap<Node, usize> = HashMap::new();
    values.iter().for_each(|value| *wanted.entry(value.clone()).or_default() += 1);
    list.retain(|item| match wanted.get_mut(item) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    });
}

fn replace(node: &mut Node, old: &[Node], new: &[Node]) {
    match node {
        Node::List(items) if items == old => *items = new.to_vec(),
        Node::List(items) => items.iter_mut().for_each(|item| replace(item, old, new)),
        Node::Atom(_) => {}
    }
}

/// Moves the counted symbols in the rows (at depth 0) or columns about to be cut to the nearest cell that stays.
fn evacuate(shape: &Shape, grid: &mut Node, depth: usize, doomed: &Range<usize>) {
    let columns = grid.items().first().map_or(1, |row| row.items().len()).max(1);
    let place = |cell: usize| [cell / columns, cell % columns];
    let mut cells = grid.atoms_mut();
    for (symbol, _) in shape.levels[0].counts.iter().filter(|(_, amount)| amount.min > 0) {
        let holders: Vec<usize> = (0..cells.len()).filter(|&cell| *cells[cell] == *symbol).collect();
        if holders.len() > MOST_LANDMARKS {
            continue;
        }
        for from in holders.into_iter().filter(|&cell| doomed.contains(&place(cell)[depth])) {
            let borders = [doomed.start.wrapping_sub(1), doomed.end];
            let is_free =
                |cell: &usize| borders.contains(&place(*cell)[depth]) && !shape.is_counted(*cells[*cell]);
            let distance = |cell: &usize| {
                place(*cell).into_iter().zip(place(from)).map(|(a, b)| a.abs_diff(b)).sum::<usize>()
            };
            if let Some(to) = (0..cells.len()).filter(is_free).min_by_key(distance) {
                *cells[to] = *symbol;
            }
        }
    }
}
