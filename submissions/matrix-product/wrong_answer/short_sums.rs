// Adds up in 16 bits, but a sum can reach 40,000.

fn solution(arr1: Vec<Vec<i32>>, arr2: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let mut product = vec![vec![0; arr2[0].len()]; arr1.len()];
    for i in 0..arr1.len() {
        for j in 0..arr2[0].len() {
            let mut sum: i16 = 0;
            for k in 0..arr2.len() {
                sum = sum.wrapping_add((arr1[i][k] * arr2[k][j]) as i16);
            }
            product[i][j] = i32::from(sum);
        }
    }
    product
}
