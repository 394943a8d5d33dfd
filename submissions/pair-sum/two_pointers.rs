// Sorts the positions by value and closes in from both ends.

impl Solution {
    pub fn pair_sum(numbers: Vec<i32>, target: i32) -> Vec<i32> {
        let mut order: Vec<usize> = (0..numbers.len()).collect();
        order.sort_by_key(|&position| numbers[position]);
        let (mut low, mut high) = (0, order.len() - 1);
        while low < high {
            let sum = numbers[order[low]] + numbers[order[high]];
            if sum == target {
                return vec![order[low] as i32, order[high] as i32];
            }
            if sum < target {
                low += 1;
            } else {
                high -= 1;
            }
        }
        Vec::new()
    }
}
