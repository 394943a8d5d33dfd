//! How reliably the gate and `stress` notice what they should, and nothing else.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use serde_json::Value;

use crate::arena::{self, PROBLEM, REPOSITORY};
use crate::timing::seconds;
use crate::{Bench, heading};

const CALLED_TWICE: &str =
    "once = solution\n\n\ndef solution(maps):\n    once(maps)\n    return once(maps)\n";
const SEEDS: u32 = 5;

impl Bench {
    /// `--since` on harmless and on costly edits, while another core is kept busy.
    pub fn gate(&self) {
        let arena = &self.arena;
        seconds(&mut arena.verdikt("", &["init", "gate"]));
        let identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
        for step in [&["init"][..], &["add", "."], &["commit", "-m", "Start"]] {
            seconds(arena.in_clean_environment("git", "gate").args(identity).args(step));
        }
        heading(&["Edit", "Language", "Alarms", "New time over old"]);
        let is_done = AtomicBool::new(false);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
            let trials = scope.spawn(|| {
                for (title, _, file) in &self.languages {
                    let comment = if *title == "Python" { "# A comment.\n" } else { "// A comment.\n" };
                    println!("| A comment | {title} | {} |", self.alarms(file, comment, 50));
                    // Elsewhere a second call is compiled already, or the whole is under the noise floor.
                    if *title == "Python" {
                        println!("| Solves twice | {title} | {} |", self.alarms(file, CALLED_TWICE, 20));
                    }
                }
            });
            let ended = trials.join();
            is_done.store(true, Relaxed);
            ended.unwrap();
        });
    }

    fn alarms(&self, file: &str, addition: &str, runs: usize) -> String {
        let path = format!("gate/submissions/{PROBLEM}/{file}");
        self.arena.write(&path, &(arena::solution(file) + addition));
        let (mut alarms, mut ratios) = (0, Vec::new());
        for _ in 0..runs {
            let output = self.arena.grade("gate", &["--since", "HEAD", "--json", "-"]).output().unwrap();
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let time = |key: &str| report["gate"]["timings"][0][key].as_f64().expect("it was timed");
            alarms += usize::from(!output.status.success());
            ratios.push(time("new_cpu_us") / time("old_cpu_us"));
        }
        self.arena.write(&path, &arena::solution(file));
        ratios.sort_by(f64::total_cmp);
        format!("{alarms} of {runs} | {:.2} to {:.2}", ratios[0], ratios[runs - 1])
    }

    /// Each subtly wrong maze solution alone, with no cases and the default time.
    pub fn stress(&self) {
        let arena = &self.arena;
        arena.write_problem(&format!("stress/problems/{PROBLEM}"), &[]);
        fs::remove_file(arena.path(&format!("stress/problems/{PROBLEM}/cases.toml"))).unwrap();
        let folder = fs::read_dir(format!("{REPOSITORY}/tests/data/subtle-maze")).unwrap();
        let files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        heading(&["Mistakes that show on", "Solutions", "Refuted", "Shrunk to 5×5", "Slowest"]);
        for (prefix, kind) in [("small_", "5×5"), ("large_", "Large or winding mazes")] {
            let files =
                files.iter().filter(|file| file.file_name().unwrap().to_string_lossy().starts_with(prefix));
            let (mut hunts, mut refuted, mut smallest, mut slowest) = (0, 0, 0, 0f64);
            for (file, seed) in files.flat_map(|file| (1..=SEEDS).map(move |seed| (file, seed))) {
                let arguments = ["stress", PROBLEM, "-j", "2", "--seed", &seed.to_string()];
                let started = Instant::now();
                let output = arena.verdikt("stress", &arguments).arg(file).output().unwrap();
                slowest = slowest.max(started.elapsed().as_secs_f64());
                let printed = String::from_utf8_lossy(&output.stdout);
                hunts += 1;
                refuted += u32::from(printed.contains(&format!("of seed {seed}")));
                smallest += u32::from(printed.lines().any(|line| line.ends_with(" 5×5")));
            }
            println!("| {kind} | {} | {refuted} of {hunts} | {smallest} | {slowest:.1} s |", hunts / SEEDS);
        }
    }
}
