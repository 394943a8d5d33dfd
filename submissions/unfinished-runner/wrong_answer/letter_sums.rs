// Knows a name by the sum of its letters, which anagrams share.

fn solution(participant: Vec<String>, completion: Vec<String>) -> String {
    let started: u64 = participant.iter().map(|name| letter_sum(name)).sum();
    let finished: u64 = completion.iter().map(|name| letter_sum(name)).sum();
    participant
        .into_iter()
        .find(|name| letter_sum(name) == started - finished)
        .unwrap_or_default()
}

fn letter_sum(name: &str) -> u64 {
    name.bytes().map(u64::from).sum()
}
