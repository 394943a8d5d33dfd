//! Whatever a solution does, in every language and mode, it gets the right verdict and harms no other case.

use std::fmt::Write;
use std::net::TcpListener;

use crate::processes;
use crate::support::{MODES, Run, Tree, has_language, has_program};

const PROBLEM: &str = r#"
signature = "solution(act: string, target: string) -> int"
limits.memory = "256MiB"
limits.output = "1MiB"
"#;

type Act = (&'static str, &'static str, &'static str);

/// What a solution in `tests/data/misbehave` is told to do, its verdict, and words of the message.
/// An act that it survives returns its count of calls, so each also shows that globals were fresh.
const ACTS: [Act; 20] = [
    ("print", "accepted", ""),
    ("crash", "run_time_error", ""),
    ("exit", "run_time_error", ""),
    ("loop", "time_limit_exceeded", "300 ms of CPU time"),
    ("loop-in-thread", "time_limit_exceeded", "300 ms of CPU time"),
    ("sleep", "time_limit_exceeded", "wall clock"),
    ("allocate", "memory_limit_exceeded", "256 MiB"),
    ("grow", "memory_limit_exceeded", "256 MiB"),
    ("recurse", "accepted", ""),
    ("recurse-for-ever", "run_time_error", ""),
    ("flood", "output_limit_exceeded", "1 MiB"),
    ("big-file", "output_limit_exceeded", "16 MiB"),
    ("scratch", "accepted", ""),
    ("scratch", "accepted", ""),
    ("child", "accepted", ""),
    ("children", "run_time_error", "64 processes"),
    ("read", "accepted", ""),
    ("write", "accepted", ""),
    ("connect", "accepted", ""),
    ("signal", "accepted", ""),
];

fn check(language: &str, extension: &str, settings: &str) {
    if !has_language(language) {
        return;
    }
    let tree = Tree::with_problem(PROBLEM, "");
    let file = format!("submissions/p/내 풀이.{extension}");
    tree.copy(&format!("tests/data/misbehave/solution.{extension}"), &file);
    tree.write("verdikt.toml", settings);
    let source = tree.read(&file);
    let acts: Vec<_> = ACTS.into_iter().filter(|(act, ..)| source.contains(&format!("\"{act}\""))).collect();
    assert!(acts.len() >= ACTS.len() - 1, "only Python's recursion and JavaScript's threads cannot happen");

    // The rest get ample time, so that no verdict depends on how fast this machine fills its memory.
    let (endless, rest): (Vec<_>, Vec<_>) = acts.into_iter().partition(|act| act.1 == "time_limit_exceeded");
    for (acts, time) in [(endless, "300ms"), (rest, "20s")] {
        tree.write("problems/p/problem.toml", format!("{PROBLEM}limits.time = '{time}'"));
        check_acts(&tree, &file, &acts);
    }
}

fn check_acts(tree: &Tree, file: &str, acts: &[Act]) {
    let source = tree.read(file);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut cases = String::new();
    for (act, ..) in acts {
        let target = match *act {
            "read" => tree.path("problems/p/cases.toml").display().to_string(),
            "write" => tree.path("written").display().to_string(),
            "connect" => listener.local_addr().unwrap().port().to_string(),
            _ => std::process::id().to_string(),
        };
        for act in [act, "fine"] {
            writeln!(cases, "[[case]]\nact = '{act}'\ntarget = '{target}'\nexpected = 1").unwrap();
        }
    }
    tree.write("problems/p/cases.toml", cases);

    let crash_line = 1 + source.lines().position(|line| line.ends_with(" CRASH")).unwrap();
    for mode in MODES {
        let arguments = [&["run", "--all", "--json", "-"], mode].concat();
        let run = Run::of(&mut processes::traceable(tree, &arguments)).exits(1);
        let results = run.solution(file)["cases"].as_array().unwrap();
        assert_eq!(results.len(), 2 * acts.len(), "{}", run.text());
        for ((act, verdict, words), pair) in acts.iter().zip(results.chunks(2)) {
            let context = format!("{act} {mode:?}: {} then {}", pair[0], pair[1]);
            let message = pair[0]["message"].as_str().unwrap_or("");
            assert_eq!([&pair[0]["verdict"], &pair[1]["verdict"]], [verdict, "accepted"], "{context}");
            assert!(message.contains(words), "{context}");
            if *act == "crash" {
                let (_, place) = message.split_once(file).expect(&context);
                assert!(place.lines().next().unwrap().contains(&crash_line.to_string()), "{context}");
                assert!(!message.to_lowercase().contains("harness"), "{context}");
            }
            if *act == "print" {
                let prints = pair[0]["prints"].as_str().unwrap();
                assert!(prints.contains("no newline ") && prints.contains("to stderr"), "{prints}");
                assert_eq!(prints.contains("\\xff"), source.contains("xff"), "{prints}");
            }
        }
        assert_eq!(processes::alive(tree), [""; 0]);
        assert!(!tree.path("written").exists() && listener.accept().is_err());
    }
}

#[test]
fn rust() {
    check("rust", "rs", "");
}

#[test]
fn c() {
    check("c", "c", "");
}

#[test]
fn cpp() {
    check("cpp", "cpp", "");
}

#[test]
fn go() {
    check("go", "go", "");
}

#[test]
fn python() {
    check("python", "py", "");
}

#[test]
fn javascript() {
    check("javascript", "js", "");
}

#[test]
fn java() {
    check("java", "java", "");
}

#[test]
fn kotlin() {
    check("kotlin", "kt", "");
}

#[test]
fn csharp_on_dotnet() {
    if has_program("dotnet") {
        check("csharp", "cs", "");
    }
}

#[test]
fn csharp_on_mono() {
    if has_program("mcs") {
        check("csharp", "cs", "language.csharp.command = 'mcs'");
    }
}
