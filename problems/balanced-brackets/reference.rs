// The depth must never drop below zero, and must end at zero.

fn solution(s: &str) -> bool {
    let mut depth = 0;
    for bracket in s.chars() {
        depth += if bracket == '(' { 1 } else { -1 };
        if depth < 0 {
            return false;
        }
    }
    depth == 0
}
