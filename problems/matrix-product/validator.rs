// The two matrices must fit each other.

fn validate(arr1: &[Vec<i32>], arr2: &[Vec<i32>]) -> String {
    let columns = arr1.first().map_or(0, Vec::len);
    let rows = arr2.len();
    if columns == rows {
        return String::new();
    }
    format!("arr1 has {columns} columns but arr2 has {rows} rows; they must be equal")
}
