// Passes over a closing bracket that has nothing to close.

fn solution(s: String) -> bool {
    let mut stack = Vec::new();
    for bracket in s.chars() {
        if bracket == '(' {
            stack.push(bracket);
        } else {
            stack.pop();
        }
    }
    stack.is_empty()
}
