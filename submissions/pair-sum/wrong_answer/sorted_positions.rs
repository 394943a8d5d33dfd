// Returns positions in the sorted list, not in the list as given.

impl Solution {
    pub fn pair_sum(mut numbers: Vec<i32>, target: i32) -> Vec<i32> {
        numbers.sort();
        let (mut low, mut high) = (0, numbers.len() - 1);
        while low < high {
            let sum = numbers[low] + numbers[high];
            if sum == target {
                return vec![low as i32, high as i32];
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
