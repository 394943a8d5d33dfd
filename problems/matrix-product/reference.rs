// Each row of the product is a weighted sum of the rows of `arr2`.

fn solution(arr1: &[Vec<i32>], arr2: &[Vec<i32>]) -> Vec<Vec<i32>> {
    let mut product = vec![vec![0; arr2[0].len()]; arr1.len()];
    for (sums, weights) in product.iter_mut().zip(arr1) {
        for (weight, row) in weights.iter().zip(arr2) {
            for (sum, entry) in sums.iter_mut().zip(row) {
                *sum += weight * entry;
            }
        }
    }
    product
}
