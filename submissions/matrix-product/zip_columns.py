# Takes the dot product of every row with every column.


def solution(arr1, arr2):
    columns = list(zip(*arr2))
    return [[sum(a * b for a, b in zip(row, column)) for column in columns] for row in arr1]
