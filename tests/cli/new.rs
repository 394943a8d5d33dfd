//! `verdikt new`.

use crate::support::{Tree, has_language};

#[test]
fn a_typed_solution_becomes_a_problem_that_grades() {
    if !has_language("python") {
        return;
    }
    let tree = Tree::new();
    let source = "def solution(words: list[str], k: int) -> str:\r\n    return words[k]\r\n";
    tree.write("mine.PY", source);
    tree.run(&["new", "set/미로", "--from", "mine.PY", "--starter", "py"])
        .exits(0)
        .says("verdikt add set/미로");
    assert_eq!(tree.read("problems/set/미로/reference.py"), source);
    assert!(
        tree.read("problems/set/미로/statement.md").contains("solution(words: string[], k: int) -> string")
    );
    assert!(tree.read("submissions/set/미로/solution.py").contains("def solution("));
    tree.run(&["add", "set/미로", "first", "words=[a,b]", "k=1"]).exits(0).says("expected = \"b\"");
    let run = tree.grade(&[]).exits(1);
    run.verdict_is("reference.py", "accepted");
    assert_ne!(run.solution("solution.py")["verdict"], "compile_error");
}

#[test]
fn the_example_constraints_are_valid_once_uncommented() {
    let tree = Tree::new();
    let signature = "f(a: long, 격자: string[], c: char[][], d: double[], e: bool, g: bool[]) -> int";
    tree.run(&["--root", "fresh", "new", "p", "--signature", signature]).exits(0);
    let manifest = tree.read("fresh/problems/p/problem.toml");
    let (settings, constraints) = manifest.split_at(manifest.find("# [input").unwrap());
    tree.write("fresh/problems/p/problem.toml", format!("{settings}{}", constraints.replace("# ", "")));
    let add =
        ["add", "--root=fresh", "p", "x", "격자=[ab]", "c=[[a]]", "d=[1]", "e=true", "g=[true]", "result=1"];
    tree.run(&[&add[..], &["a=-1"]].concat()).exits(2).says("`range` allows 0 to 1000");
    tree.run(&[&add[..], &["a=1"]].concat()).exits(0);
}

#[test]
fn without_a_signature_solutions_read_standard_input() {
    let tree = Tree::new();
    tree.write("main.py", "print(input())\n");
    for arguments in [&["new", "plain"][..], &["new", "echo", "--from", "main.py", "--stdin"]] {
        tree.run(arguments).exits(0).says("standard input");
        let manifest: toml::Table =
            tree.read(&format!("problems/{}/problem.toml", arguments[1])).parse().unwrap();
        assert!(!manifest.contains_key("signature"));
    }
    tree.run(&["add", "plain", "x", "input=1", "--expected=1"]).exits(0);
}

#[test]
fn an_error_writes_nothing_and_overwrites_nothing() {
    let tree = Tree::new();
    tree.write("untyped.py", "def solution(a):\n    return a\n");
    tree.write("mine.swift", "");
    tree.write("submissions", "a file where a folder is needed");
    for (arguments, words) in [
        (&["p", "--signature", "f(a: strng) -> int"][..], "--signature:1:6"),
        (&["p", "--from", "untyped.py"], "add --signature"),
        (&["p", "--from", "absent.py"], "absent.py"),
        (&["p", "--from", "mine.swift"], "no supported language"),
        (&["p", "--starter", "pyton"], "did you mean `python`?"),
        (&["p", "--starter", "python"], "cannot write"),
        (&["../p"], "cannot name a problem"),
        (&[".p"], "hidden"),
    ] {
        tree.run(&[&["new"], arguments].concat()).exits(2).says(words);
        assert_eq!(tree.path("").read_dir().unwrap().count(), 3, "{arguments:?}");
    }
    tree.write("problems/p/statement.md", "mine");
    tree.run(&["new", "p"]).exits(2).says("problems/p/statement.md");
    assert!(!tree.path("problems/p/problem.toml").exists());
    tree.write("problems/p/problem.toml", "# mine");
    tree.run(&["new", "p"]).exits(2).says("already a problem");
    assert_eq!(tree.read("problems/p/statement.md") + &tree.read("problems/p/problem.toml"), "mine# mine");
}
