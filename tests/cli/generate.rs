//! `verdikt gen`: distinct cases, the same for a seed, that never replace a file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{Tree, has_language};

fn without_cases(problem: &str) -> Tree {
    let tree = Tree::with_shipped(problem);
    fs::remove_dir_all(tree.path(&format!("problems/{problem}/cases"))).unwrap();
    tree
}

/// The text of each file that seed 7 gave, by name.
fn generated(tree: &Tree, problem: &str) -> BTreeMap<String, String> {
    let folder = format!("problems/{problem}/cases/generated/seed-7");
    let names = fs::read_dir(tree.path(&folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), tree.read(&format!("{folder}/{name}")))).collect()
}

#[test]
fn a_seed_gives_the_same_files_from_the_smallest_to_the_largest() {
    if !has_language("rust") {
        return;
    }
    let generate = |tree: &Tree, jobs| {
        tree.run(&["gen", "maze-escape", "--count", "40", "--seed", "7", "-j", jobs])
            .exits(0)
            .says("Wrote 40 cases");
        generated(tree, "maze-escape")
    };
    let tree = without_cases("maze-escape");
    let first = generate(&tree, "1");
    assert_eq!(first, generate(&without_cases("maze-escape"), "3"));

    let both = generate(&tree, "2");
    assert!(first.iter().all(|(name, text)| both[name] == *text));
    let run = tree.grade(&[]).exits(0);
    let cases = run.report()["problems"][0]["cases"].as_array().unwrap();
    let digests: BTreeSet<_> = cases.iter().map(|case| case["digest"].as_str()).collect();
    let sizes: BTreeSet<_> = cases.iter().map(|case| case["size"].as_u64().unwrap()).collect();
    assert_eq!((digests.len(), sizes.first(), sizes.last()), (80, Some(&25), Some(&10_000)));
    assert!(cases.iter().all(|case| case["states_answer"] == true));
}

#[test]
fn a_generator_gives_valid_cases_for_functions_and_for_programs() {
    if !has_language("rust") {
        return;
    }
    for problem in ["matrix-product", "range-sums"] {
        let tree = without_cases(problem);
        tree.run(&["gen", problem, "--count", "5", "--seed", "7"]).exits(0);
        let run = tree.grade(&[]).exits(0);
        assert_eq!(run.solution("reference.rs")["cases"].as_array().unwrap().len(), 5);
    }
}

#[test]
fn too_few_inputs_and_a_failing_reference_are_told() {
    if !has_language("python") {
        return;
    }
    let manifest =
        "signature = \"solution(n: int) -> int\"\nreference = \"reference.py\"\ninput.n.range = [1, 3]\n";
    let tree = Tree::with_problem(manifest, "n = 2\nexpected = 2\n");
    let generate = || tree.run(&["gen", "p", "--count", "10", "--seed", "7"]);
    tree.write("problems/p/reference.py", "def solution(n):\n    return n // 0\n");
    generate().exits(2).says("the reference fails");
    tree.write("problems/p/reference.py", "def solution(n):\n    return n\n");
    generate().exits(0).says("Wrote 2 cases").says("fewer than the 10");
    assert_eq!(generated(&tree, "p").len(), 2);
}
