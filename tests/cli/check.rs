//! `verdikt check`.

use crate::support::{Tree, has_language};

const SIGNATURE: &str = "signature = 'f(n: int) -> int'\n";

fn cases(pairs: &[(i32, i32)]) -> String {
    pairs.iter().map(|(n, expected)| format!("[[case]]\nn = {n}\nexpected = {expected}\n")).collect()
}

#[test]
fn duplicates_and_unreached_bounds_are_advice() {
    let settings = "signature = 'f(rows: string[], k: int[]) -> int'
        input.rows = { length = [1, 9], count = { a = [0, 2] }, item = { length = [2, 3], alphabet = 'abc' } }
        input.k.range = [-5, 5]";
    let case = "[[case]]\nrows = ['ab', 'abb']\nk = [-5, 4]\nexpected = 1\n";
    let invalid = "[[case]]\nrows = ['c']\nk = [9]\nexpected = 1\nunchecked = true\n";
    let run = Tree::with_problem(settings, &[case, invalid, case].concat()).run(&["check"]).exits(0);
    let notes: Vec<&str> = run.stdout.lines().filter_map(|line| line.strip_prefix("  !  ")).collect();
    let wanted = [
        "same input: cases#1, cases#3",
        "the length of rows is never 1; the least is 2",
        "the length of rows is never 9; the most is 2",
        "the count of \"a\" in rows is never 0; the least is 2",
        "rows[] never has these characters: \"c\"",
        "k[] is never 5; the most is 4",
    ];
    assert_eq!(notes, wanted);
}

#[test]
fn the_faults_of_every_problem_come_in_one_run() {
    let tree = Tree::with_problem(SIGNATURE, &cases(&[(1, 1), (1, 2)]));
    tree.write("problems/broken/problem.toml", "titel = 'x'");
    tree.write("problems/empty/problem.toml", "");
    tree.write("problems/open/problem.toml", SIGNATURE);
    tree.write("problems/open/a.toml", "n = 1");
    tree.write("problems/sound/problem.toml", "signature = 'f(n: int) -> int[]'\ncompare.unordered = true");
    tree.write("problems/sound/a.toml", "n = 1\nexpected = [1, 2]");
    tree.write("problems/sound/b.toml", "n = 1\nexpected = [2, 1]");
    let run = tree.run(&["check"]).exits(2).says("ERROR · 4 errors");
    let run =
        run.says("`cases#2` has the input of `cases#1`, but another answer").says("problems/p/cases.toml:4");
    run.says("did you mean `title`?").says("has no cases").says("states no answer");
    tree.run(&["check", "sound"]).exits(0).says("same input: a, b");
    tree.run(&["check", "sond"]).exits(2).says("did you mean `sound`?");
}

#[test]
fn it_says_which_cases_catch_each_known_wrong_solution() {
    if !has_language("python") {
        return;
    }
    let tree =
        Tree::with_problem(&format!("{SIGNATURE}reference = 'r.py'"), &cases(&[(0, 0), (2, 4), (-3, 9)]));
    tree.write("problems/p/r.py", "def f(n):\n    return n * n\n");
    tree.submit("not_its_business.py", "def f(n):\n    return -1\n");
    tree.submit("wrong_answer/doubles.py", "def f(n):\n    return n + n\n");
    tree.submit("rejected/same.py", "def f(n):\n    return n\n");
    let run = tree.run(&["check"]).exits(0).never_says("not_its_business");
    run.says("caught by only one case: cases#3").says("caught by 2 cases: cases#2, cases#3");

    tree.write("problems/p/cases.toml", cases(&[(0, 0), (2, 4)]));
    tree.run(&["check", "p"]).exits(1).says("caught by no case").says("add a case that catches it");
    tree.write("problems/p/cases.toml", cases(&[(2, 4), (-3, 8)]));
    tree.run(&["check", "-q"]).exits(1).says("disputed: cases#2");
}

#[test]
fn every_candidate_has_a_say_in_a_dispute() {
    let tree = Tree::with_problem(
        "signature = 'solution(n: int) -> int'\nreference = 'r.rs'",
        "n = 1\nexpected = 2",
    );
    for file in ["problems/p/r.rs", "submissions/p/a.rs"] {
        tree.write(file, "fn solution(n: i32) -> i32 { n }");
    }
    let run = tree.run(&["check"]).exits(1).says("0 candidates side with `expected`, 1 with the reference");
    run.says("disagrees with 1 stated answer");
}
