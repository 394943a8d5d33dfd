// The finishers must be the runners less one.

use std::collections::HashMap;

fn validate(participant: &[String], completion: &[String]) -> String {
    if completion.len() + 1 != participant.len() {
        return format!(
            "completion must be one name shorter than participant, but their lengths are {} and {}",
            completion.len(),
            participant.len()
        );
    }
    let mut running: HashMap<&str, usize> = HashMap::new();
    for name in participant {
        *running.entry(name).or_default() += 1;
    }
    for name in completion {
        match running.get_mut(name.as_str()) {
            Some(count) if *count > 0 => *count -= 1,
            _ => return format!("{name:?} is in completion more often than in participant"),
        }
    }
    String::new()
}
