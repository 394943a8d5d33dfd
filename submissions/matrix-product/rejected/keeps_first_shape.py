# Gives the product the shape of arr1, so it drops columns or reads past the last one.


def solution(arr1, arr2):
    product = [[0] * len(arr1[0]) for _ in arr1]
    for i in range(len(arr1)):
        for j in range(len(arr1[0])):
            for k in range(len(arr2)):
                product[i][j] += arr1[i][k] * arr2[k][j]
    return product
