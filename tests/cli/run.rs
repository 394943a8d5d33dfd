//! `verdikt run`: selection, expected verdicts, disputes, exit codes and the JSON report.

use serde_json::json;

use crate::support::{Run, Tree};

const PROBLEM: &str = "signature = 'solution(n: int) -> int'\nlimits.time = '100ms'";
const RIGHT: &str = "fn solution(n: i32) -> i32 { 2 * n }";
const WRONG_FROM_THREE: &str = "fn solution(n: i32) -> i32 { if n < 3 { 2 * n } else { 0 } }";
const SLOW_FROM_TWO: &str = "fn solution(n: i32) -> i32 { while std::hint::black_box(n) > 1 {} 2 * n }";
const CRASH: &str = "fn solution(_: i32) -> i32 { panic!() }";

fn doubling() -> Tree {
    let cases: String =
        (1..=6).map(|n| format!("[[case]]\nname = 'n{n}'\nn = {n}\nexpected = {}\n", 2 * n)).collect();
    Tree::with_problem(PROBLEM, &cases)
}

fn with_reference(source: &str, cases: &str) -> Tree {
    let tree = Tree::with_problem(&format!("reference = 'reference.rs'\n{PROBLEM}"), cases);
    tree.write("problems/p/reference.rs", source);
    tree
}

#[test]
fn the_report_has_the_promised_keys() {
    let tree = doubling();
    tree.submit("mine.rs", WRONG_FROM_THREE);
    let run = tree.grade(&[]).exits(1);
    let report = run.report();
    assert_eq!(
        [&report["format"], &report["passed"], &report["complete"], &report["problems"][0]["id"]],
        [&json!(1), &json!(false), &json!(true), &json!("p")]
    );
    let solution = run.solution("mine.rs");
    let promised = json!({"path": "submissions/p/mine.rs", "language": "rust", "role": "candidate", "verdict": "wrong_answer", "expected_verdict": "accepted", "as_expected": false});
    let case = &solution["cases"][2];
    let promised_of_case = json!({"id": "cases#n3", "verdict": "wrong_answer", "expected": 6, "actual": 0});
    for (entry, promised) in [(solution, promised), (case, promised_of_case)] {
        promised.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&entry[key], value, "{key}"));
    }
    assert!(["cpu_us", "wall_us", "memory_kib"].iter().all(|key| case[key].as_u64() > Some(0)), "{case}");
    assert_eq!(case["digest"].as_str().unwrap().len(), 16);
}

#[test]
fn folders_say_how_a_solution_must_end() {
    for (name, source, code, words) in [
        ("alice/fine.RS", RIGHT, 0, "accepted"),
        ("wrong_answer/a.rs", WRONG_FROM_THREE, 0, "wrong, as expected"),
        ("wrong_answer/a.rs", RIGHT, 1, "passes every case"),
        ("wrong_answer/a.rs", CRASH, 1, "no case ends that way"),
        ("bob/run_time_error/a.rs", CRASH, 0, "run-time error, as expected"),
        ("rejected/a.rs", CRASH, 0, "as expected"),
        ("rejected/a.rs", "fn solution(", 1, "compile error"),
        ("compile_error/a.rs", "fn solution(", 0, "as expected"),
    ] {
        let tree = doubling();
        tree.submit(name, source);
        tree.run(&[]).exits(code).says(words);
    }
}

#[test]
fn part_of_the_cases_does_not_decide_a_known_wrong_solution() {
    let tree = doubling();
    tree.submit("wrong_answer/a.rs", WRONG_FROM_THREE);
    let run = tree.grade(&["--case", "n[12]"]).exits(0);
    assert_eq!(run.solution("a.rs")["standing"], "undecided");
    assert_eq!(
        (&run.report()["complete"], &run.report()["incomplete"]),
        (&json!(false), &json!(["selection"]))
    );
    tree.run(&["--case", "n1", "--case", "n7"]).exits(2).says("`n7` matches no case");
}

#[test]
fn cases_after_the_third_time_out_are_skipped_whatever_the_jobs() {
    let tree = doubling();
    tree.submit("a.rs", SLOW_FROM_TWO);
    tree.submit("time_limit_exceeded/a.rs", SLOW_FROM_TWO);
    let initials = |run: &Run| -> Vec<String> {
        run.case_verdicts()
            .values()
            .map(|verdicts| verdicts.iter().map(|verdict| &verdict[..1]).collect())
            .collect()
    };
    for jobs in ["1", "5"] {
        assert_eq!(initials(&tree.grade(&["-j", jobs]).exits(1)), ["atttss", "atssss"]);
    }
    assert_eq!(initials(&tree.grade(&["--all"])), ["attttt", "attttt"]);
}

#[test]
fn fail_fast_never_accepts_what_it_cut_short() {
    let tree = doubling();
    tree.submit("a.rs", WRONG_FROM_THREE);
    tree.submit("b.rs", RIGHT);
    let run = tree.grade(&["--fail-fast", "-j", "1"]).exits(1);
    run.verdict_is("a.rs", "wrong_answer");
    run.verdict_is("b.rs", "skipped");
    assert_eq!(run.report()["incomplete"], json!(["fail_fast"]));
}

#[test]
fn the_reference_answers_where_a_case_does_not() {
    let tree = with_reference(RIGHT, "n = 4");
    tree.submit("a.rs", WRONG_FROM_THREE);
    assert_eq!(tree.grade(&[]).exits(1).solution("a.rs")["cases"][0]["expected"], 8);

    tree.submit("a.rs", RIGHT);
    tree.write("problems/p/reference.rs", CRASH);
    tree.grade(&[]).exits(2).says("the reference gave none").verdict_is("a.rs", "skipped");
    tree.write("problems/p/problem.toml", PROBLEM);
    tree.run(&[]).exits(2).says("problems/p/cases.toml:1").says("has no `reference`");
}

#[test]
fn a_dispute_fails_the_run_and_counts_the_sides() {
    let tree = with_reference(RIGHT, "n = 4\nexpected = 0");
    tree.submit("a.rs", RIGHT);
    tree.submit("b.rs", RIGHT);
    tree.submit("c.rs", WRONG_FROM_THREE);
    let run = tree
        .grade(&[])
        .exits(1)
        .says("disputed")
        .says("1 candidate sides with `expected`, 2 with the reference");
    run.verdict_is("a.rs", "wrong_answer");
    run.verdict_is("c.rs", "accepted");
}

#[test]
fn grading_nothing_is_never_a_pass() {
    Tree::new().run(&["--root", "."]).exits(2).says("verdikt init");
    let tree = doubling();
    tree.run(&[]).exits(2).says("nothing was graded");
    tree.submit("a.swift", "");
    tree.run(&[]).exits(2).says("nothing was graded");
    tree.submit("b.rs", RIGHT);
    for passed_over in ["notes.md", "b.rs~", ".b.rs.swp", "#b.rs#", "b.rs.bak"] {
        tree.submit(passed_over, "");
    }
    assert_eq!(tree.grade(&[]).exits(0).says("1 skipped").solutions().count(), 2);
    tree.run(&["--strict"]).exits(2);
    tree.run(&["submissions/p/a.swift"]).exits(2);
    std::fs::remove_file(tree.path("problems/p/cases.toml")).unwrap();
    tree.run(&[]).exits(2).says("no cases");
}

#[test]
fn a_missing_toolchain_is_skipped_with_how_to_install_it() {
    let tree = doubling();
    tree.submit("a.rs", RIGHT);
    tree.submit("b.java", "");
    tree.write("verdikt.toml", "language.java.command = 'no-such-javac'");
    assert!(tree.grade(&[]).exits(0).verdict_is("b.java", "skipped").contains("to grade Java, install"));
    tree.run(&["--strict"]).exits(2).says("no-such-javac");
}

#[test]
fn a_file_finds_its_problem() {
    let tree = doubling();
    let outside = Tree::new();
    outside.write("p/mine.rs", RIGHT);
    outside.write("mine.rs", RIGHT);
    let [in_folder, loose] = ["p/mine.rs", "mine.rs"].map(|file| outside.path(file).display().to_string());
    assert_eq!(tree.grade(&[&loose]).exits(0).solution("mine.rs")["path"], loose);

    tree.write("problems/group/q/problem.toml", "broken =");
    tree.run(&[&loose]).exits(2).says("cannot tell which problem");
    tree.run(&[&in_folder]).exits(0);
    tree.run(&["p", &loose]).exits(0);
    tree.run(&["problems/p/", &loose]).exits(0);
    tree.run(&["pp", &loose]).exits(2).says("did you mean `p`?");

    tree.submit("a.rs", RIGHT);
    Run::of(tree.command(&["a.rs"]).current_dir(tree.path("submissions/p"))).exits(0);
    tree.grade(&[]).exits(2).says("problems/group/q/problem.toml:1").verdict_is("a.rs", "accepted");
}

#[test]
fn korean_paths_work_composed_or_not() {
    let (composed, decomposed) = (
        "미로\u{2005}탈출",
        "\u{1106}\u{1175}\u{1105}\u{1169}\u{2005}\u{1110}\u{1161}\u{11af}\u{110e}\u{116e}\u{11af}",
    );
    let tree = Tree::new();
    tree.write(&format!("내 폴더/problems/{decomposed}/problem.toml"), PROBLEM);
    tree.write(&format!("내 폴더/problems/{decomposed}/예제.toml"), "n = 1\nexpected = 2");
    tree.write(&format!("내 폴더/submissions/{composed}/풀이 1.rs"), RIGHT);
    let file = format!("submissions/{decomposed}/풀이 1.rs");
    for names in [&[][..], &[composed], &[decomposed, "--case", "예제"], &[&file]] {
        let mut command = tree.command(&[&["--root", "내 폴더"], names].concat());
        Run::of(command.env("VERDIKT_CACHE_DIR", tree.path("캐시 폴더")))
            .exits(0)
            .says("1 solution as expected");
    }
}

#[test]
fn init_writes_a_tree_that_passes_and_never_overwrites() {
    let tree = Tree::new();
    tree.run(&["init"]).exits(0);
    tree.run(&["maze-escape", "submissions/maze-escape/two_bfs.rs"]).exits(0);
    tree.write("problems/maze-escape/statement.md", "mine");
    tree.run(&["init"]).exits(0).says("Wrote 0 files");
    assert_eq!(tree.read("problems/maze-escape/statement.md"), "mine");
}

#[test]
fn a_report_never_replaces_a_solution_or_a_case() {
    let tree = doubling();
    tree.submit("a.rs", RIGHT);
    for (flag, file) in [("--json", "submissions/p/a.rs"), ("--html", "problems/p/cases.toml")] {
        let before = tree.read(file);
        tree.run(&["p", flag, file]).exits(2).says("would overwrite");
        assert_eq!(tree.read(file), before);
    }
}

#[test]
fn names_of_one_length_are_not_drawn_as_a_grid() {
    let cases = "names = ['ant', 'ant', 'bee']\nboard = ['oxo', 'xox', 'oxo']\nexpected = 1";
    let tree = Tree::with_problem("signature = 'solution(names: string[], board: string[]) -> int'", cases);
    tree.submit("a.rs", "fn solution(_: Vec<String>, _: Vec<String>) -> i32 { 0 }");
    tree.run(&[]).exits(1).says(r#"["ant", "ant", "bee"]"#).says("x o x");
}

#[test]
fn near_misses_get_a_hint() {
    let tree = doubling();
    tree.submit("Wrong-Answer/a.rs", WRONG_FROM_THREE);
    tree.run(&[]).exits(1).says("must be spelt wrong_answer/");
    tree.run(&["chek"]).exits(2).says("`verdikt check`");
    tree.write("problems/p/more/deep/one.toml", "n = 1\nexpected = 2");
    for folder in ["more", "more/deep/", "deep/*"] {
        tree.run(&["--case", folder]).exits(0).says("1 case chosen");
    }
}
