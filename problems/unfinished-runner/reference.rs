// Crosses off one finisher for each runner; the runner with none left dropped out.

use std::collections::HashMap;

fn solution(participant: &[String], completion: &[String]) -> String {
    let mut finishers: HashMap<&str, usize> = HashMap::new();
    for name in completion {
        *finishers.entry(name).or_default() += 1;
    }
    for name in participant {
        match finishers.get_mut(name.as_str()) {
            Some(count) if *count > 0 => *count -= 1,
            _ => return name.clone(),
        }
    }
    unreachable!("there is one more runner than there are finishers")
}
