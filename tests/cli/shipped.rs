//! The shipped problems: the maze's reference against another method, and every submission in both modes.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{REPOSITORY, Tree, has_language};

const FAR: i32 = 1_000_000;

/// By Floyd and Warshall's all-pairs distances, which share nothing with a breadth-first search.
fn escape_time(cells: &[u8], width: usize) -> i32 {
    let count = cells.len();
    let touch = |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width) == 1;
    let step = |a: usize, b: usize| if touch(a, b) && cells[a] != b'X' && cells[b] != b'X' { 1 } else { FAR };
    let mut distance: Vec<i32> = (0..count * count).map(|pair| step(pair / count, pair % count)).collect();
    for via in 0..count {
        for pair in 0..count * count {
            distance[pair] = distance[pair]
                .min(distance[pair / count * count + via] + distance[via * count + pair % count]);
        }
    }
    let [start, lever, exit] = b"SLE".map(|symbol| cells.iter().position(|cell| *cell == symbol).unwrap());
    Some(distance[start * count + lever] + distance[lever * count + exit])
        .filter(|time| *time < FAR)
        .unwrap_or(-1)
}

fn mazes() -> impl Strategy<Value = (Vec<u8>, usize)> {
    (5..9usize, 5..9usize, 0..50usize).prop_flat_map(|(height, width, wall_percent)| {
        let mut cells = b"SLE".to_vec();
        cells.resize(3 + height * width * wall_percent / 100, b'X');
        cells.resize(height * width, b'O');
        (Just(cells).prop_shuffle(), Just(width))
    })
}

#[test]
fn the_maze_reference_agrees_with_all_pairs_distances() {
    let mut seeded = TestRunner::deterministic();
    let mut cases = String::new();
    for _ in 0..300 {
        let (cells, width) = mazes().new_tree(&mut seeded).unwrap().current();
        let rows: Vec<_> = cells.chunks(width).map(String::from_utf8_lossy).collect();
        writeln!(cases, "[[case]]\nmaps = {rows:?}\nexpected = {}", escape_time(&cells, width)).unwrap();
    }
    assert!((30..270).contains(&cases.matches("= -1").count()), "both kinds of answer must be common");
    let tree = Tree::with_shipped("maze-escape");
    tree.write("problems/maze-escape/random.toml", cases);
    tree.run(&["--case", "random"]).exits(0).says("300/300");
}

#[test]
fn the_shipped_tree_is_as_expected_warm_and_fresh() {
    let tree = Tree::new();
    let warm = tree.grade(&["--root", REPOSITORY]).exits(0);
    assert_eq!(warm.case_verdicts(), tree.grade(&["--root", REPOSITORY, "--fresh"]).exits(0).case_verdicts());
    for language in ["rust", "c", "cpp", "go", "python", "javascript", "java", "kotlin", "csharp"] {
        let is_accepted_maze = |solution: &serde_json::Value| {
            solution["language"] == language
                && solution["verdict"] == "accepted"
                && solution["path"].as_str().unwrap().starts_with("submissions/maze-escape")
        };
        assert!(!has_language(language) || warm.solutions().any(is_accepted_maze), "{language}");
    }
}
