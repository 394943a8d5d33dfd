//! Making a failing input as small and as plain as it can be while it still fails.
//!
//! The work is bounded by a count of effort, so that a seed gives the same result on any machine that
//! is fast enough, and by the probe's clock. The best input so far is always in hand.

mod cut;
mod simplify;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::invent::Inventor;
use super::node::Node;
use super::random::Random;
use super::shape::{self, Shape};
use crate::value::{Input, Value};

/// Scalars and characters over all attempts at changing an input, each of which also costs `OVERHEAD`.
const MOST_EFFORT: u64 = 6_000_000;
const OVERHEAD: u64 = 1000;
/// The sizes at which new inputs are tried, with how many of each.
const SMALL_DRAWS: [(usize, usize); 4] = [(1, 120), (2, 30), (3, 20), (4, 20)];
const LARGER_SIZES: [usize; 10] = [6, 8, 12, 16, 22, 30, 40, 55, 75, 99];
const LARGEST_WORTH_DRAWING: usize = 40;
const USUAL_DRAWS: usize = 40;
/// For a mistake that may show on the smallest inputs, but seldom.
const STUBBORN_DRAWS: usize = 1500;
const STUBBORN_SIZE: u64 = 100;
/// An input up to this size is changed at random to get it out of a dead end.
const WANDERING_SIZE: u64 = 200;
const WANDERING_ROUNDS: usize = 25;
const WANDERING_EFFORT: u64 = MOST_EFFORT / 6;
const CHANGES_IN_A_ROUND: u64 = 20;
const ROUNDS: usize = 3;

pub trait Probe {
    /// Whether the input passes the validator and fails in the way being shrunk.
    fn fails(&mut self, input: &Input) -> bool;
    /// A new valid input.
    fn draw(&mut self, random: &mut Random, size: usize) -> Option<Input>;
    fn random(&self) -> Random;
    fn is_drawing_costly(&self) -> bool;
    fn is_over(&self) -> bool;
}

/// The latest input of which `probe` said that it fails, if any. `found` was drawn at `size`.
/// With no inventor, nothing is known of the input's structure, and only new, smaller ones are tried.
pub fn shrink(
    inventor: Option<&Inventor>,
    found: &Input,
    size: usize,
    probe: &mut dyn Probe,
) -> Option<Input> {
    let mut shrinker = Shrinker {
        inventor,
        shapes: inventor.map_or(&[], |inventor| &inventor.shapes),
        random: probe.random(),
        probe,
        best: None,
        nodes: Vec::new(),
        size: found.size(),
        effort: 0,
        tried: HashSet::new(),
        hasher: RandomState::new(),
    };
    shrinker.nodes = shrinker.nodes_of(found);
    shrinker.start_smaller(size);
    if inventor.is_some() {
        shrinker.rework();
    }
    shrinker.best
}

struct Shrinker<'a> {
    inventor: Option<&'a Inventor<'a>>,
    shapes: &'a [Shape],
    probe: &'a mut dyn Probe,
    random: Random,
    best: Option<Input>,
    /// The best input, one for each shape.
    nodes: Vec<Node>,
    size: u64,
    effort: u64,
    /// Hashes of the changed inputs that did not fail.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl Shrinker<'_> {
    /// Draws new inputs of growing size, until one fails or they are no longer smaller.
    fn start_smaller(&mut self, found_at: usize) {
        let found_size = self.size;
        for (size, count) in SMALL_DRAWS {
            self.redraw(size, count);
        }
        // Cutting is the quicker way down from the largest sizes, where it can be had.
        let largest = if self.inventor.is_some() { found_at.min(LARGEST_WORTH_DRAWING) } else { found_at };
        for size in LARGER_SIZES.into_iter().filter(|size| *size < largest).chain([largest]) {
            if self.size < found_size || self.redraw(size, USUAL_DRAWS) < USUAL_DRAWS / 8 {
                break;
            }
        }
    }

    fn rework(&mut self) {
        self.settle();
        let settled = self.size;
        if self.size <= WANDERING_SIZE {
            self.wander();
        }
        if self.size <= STUBBORN_SIZE && !self.probe.is_drawing_costly() {
            self.redraw(1, STUBBORN_DRAWS);
        }
        if self.size < settled {
            self.settle();
        }
    }

    /// Cuts and simplifies in turn, since each makes way for the other.
    fn settle(&mut self) {
        self.cut();
        for _ in 0..ROUNDS {
            self.simplify();
            let before = self.size;
            self.cut();
            if self.size == before {
                break;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.effort > MOST_EFFORT || self.probe.is_over()
    }

    /// Whether every list is as short as it may be.
    fn is_smallest(&self) -> bool {
        let is_shortest = |(shape, node): (&Shape, &Node)| {
            let mut is_shortest = true;
            for (depth, level) in shape.levels.iter().enumerate() {
                node.each_at(depth, &mut |list| is_shortest &= list.items().len() <= level.extent.span().min);
            }
            is_shortest
        };
        self.inventor.is_some() && self.shapes.iter().zip(&self.nodes).all(is_shortest)
    }

    /// Tries new inputs that are smaller than the best, and says how many were.
    fn redraw(&mut self, size: usize, count: usize) -> usize {
        let count = if self.probe.is_drawing_costly() { count.min(USUAL_DRAWS) } else { count };
        let mut smaller = 0;
        for _ in 0..count {
            if self.is_over() || self.is_smallest() {
                break;
            }
            let Some(input) =
                self.probe.draw(&mut self.random, size).filter(|input| input.size() < self.size)
            else {
                continue;
            };
            smaller += 1;
            if self.probe.fails(&input) {
                self.adopt(self.nodes_of(&input), input);
            }
        }
        smaller
    }

    /// Swaps and copies atoms while the input still fails, since another of its size may be easier to cut.
    fn wander(&mut self) {
        let (start, size) = (self.nodes.clone(), self.size);
        // Some effort is left for going back, or for simplifying what was gained.
        let most_effort = (self.effort + WANDERING_EFFORT).min(MOST_EFFORT - WANDERING_EFFORT);
        for _ in 0..WANDERING_ROUNDS {
            if self.effort > most_effort || self.is_over() || self.is_smallest() {
                break;
            }
            for _ in 0..self.size.min(CHANGES_IN_A_ROUND) {
                let mut nodes = self.nodes.clone();
                let mut atoms = nodes[self.random.below(self.shapes.len())].atoms_mut();
                if atoms.len() > 1 {
                    let (from, to) = (self.random.below(atoms.len()), self.random.below(atoms.len()));
                    let moved = *atoms[from];
                    let displaced = std::mem::replace(atoms[to], moved);
                    if self.random.chance(70) {
                        *atoms[from] = displaced;
                    }
                    self.attempt(nodes);
                }
            }
            self.cut();
        }
        if self.size == size {
            self.attempt(start);
        }
    }

    /// Makes `nodes` the best, if they are valid and still fail.
    fn attempt(&mut self, mut nodes: Vec<Node>) -> bool {
        if self.is_over() {
            return false;
        }
        self.shapes.iter().zip(&mut nodes).for_each(|(shape, node)| shape.sort(node));
        let arguments = shape::to_values(self.shapes, &nodes);
        self.effort += arguments.iter().map(Value::size).sum::<u64>() + OVERHEAD;
        let hash = self.hasher.hash_one(&nodes);
        if nodes == self.nodes || self.tried.contains(&hash) {
            return false;
        }
        let is_allowed = self.inventor.is_some_and(|inventor| inventor.objection(&arguments).is_none());
        let input = Input::Arguments(arguments);
        if is_allowed && self.probe.fails(&input) {
            self.adopt(nodes, input);
            return true;
        }
        self.tried.insert(hash);
        false
    }

    fn adopt(&mut self, nodes: Vec<Node>, input: Input) {
        (self.nodes, self.size) = (nodes, input.size());
        self.best = Some(input);
    }

    fn nodes_of(&self, input: &Input) -> Vec<Node> {
        let Input::Arguments(values) = input else { return Vec::new() };
        self.shapes.iter().zip(values).map(|(shape, value)| Node::of_value(value, &shape.ty)).collect()
    }

    /// Misses in a row after which a pass moves on. Each costs more on a larger input.
    fn patience(&self) -> u64 {
        (40_000 / self.size.max(1)).max(6)
    }
}
