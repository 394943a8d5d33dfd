//! Timing whole processes in turn, so that a change in the machine's load falls on all alike.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Seconds, in ascending order.
pub struct Times(Vec<f64>);

impl Times {
    pub fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }
}

/// The median, and half the range as a share of it.
impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spread = 50.0 * (self.0[self.0.len() - 1] - self.0[0]) / self.median();
        write!(f, "{:.*} s ±{spread:.0}%", if self.median() < 1.0 { 3 } else { 2 }, self.median())
    }
}

/// Runs a command, which must succeed: a wrong answer is no result.
pub fn seconds(command: &mut Command) -> f64 {
    let started = Instant::now();
    let output = command.stdin(Stdio::null()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let seconds = started.elapsed().as_secs_f64();
    assert!(
        output.status.success(),
        "{command:?}:\n{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    seconds
}

/// Each contender makes its command anew for every round.
pub fn in_turn(rounds: usize, contenders: &[&dyn Fn() -> Command]) -> Vec<Times> {
    let mut times: Vec<Times> = contenders.iter().map(|_| Times(Vec::new())).collect();
    for _ in 0..rounds {
        contenders
            .iter()
            .zip(&mut times)
            .for_each(|(contender, times)| times.0.push(seconds(&mut contender())));
    }
    times.iter_mut().for_each(|times| times.0.sort_by(f64::total_cmp));
    times
}

/// The highest resident size in MiB, and the most open files and child processes, seen while it runs.
pub fn footprint(command: &mut Command) -> [usize; 3] {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let folder = format!("/proc/{}", child.id());
    let listing = |name: &str| std::fs::read_dir(format!("{folder}/{name}")).into_iter().flatten().flatten();
    let read = |path: String| std::fs::read_to_string(path).unwrap_or_default();
    let mut most = [0; 3];
    while child.try_wait().unwrap().is_none() {
        let status = read(format!("{folder}/status"));
        let kib = status
            .split("VmHWM:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse::<usize>().ok());
        let children = listing("task")
            .map(|task| read(format!("{}/children", task.path().display())).split_whitespace().count());
        let now = [kib.unwrap_or(0) / 1024, listing("fd").count(), children.sum()];
        most = [0, 1, 2].map(|index| most[index].max(now[index]));
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "{command:?}");
    most
}
