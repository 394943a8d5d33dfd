// Accepts any right pair. The expected answer only says whether there is one.

fn check(numbers: &[i32], target: i32, expected: &[i32], actual: &[i32]) -> bool {
    if expected.is_empty() {
        return actual.is_empty();
    }
    let &[first, second] = actual else {
        return false;
    };
    match (value_at(numbers, first), value_at(numbers, second)) {
        (Some(left), Some(right)) => first != second && left + right == i64::from(target),
        _ => false,
    }
}

fn value_at(numbers: &[i32], position: i32) -> Option<i64> {
    let index = usize::try_from(position).ok()?;
    numbers.get(index).copied().map(i64::from)
}
