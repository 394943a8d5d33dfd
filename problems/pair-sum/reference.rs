// Looks up each value's partner among the values before it.

use std::collections::HashMap;

pub fn pair_sum(numbers: &[i32], target: i32) -> Vec<i32> {
    let mut positions = HashMap::new();
    for (position, &number) in (0..).zip(numbers) {
        if let Some(&partner) = positions.get(&(target - number)) {
            return vec![partner, position];
        }
        positions.insert(number, position);
    }
    Vec::new()
}
