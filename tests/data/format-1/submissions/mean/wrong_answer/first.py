def solution(n, numbers):
    return float(numbers[0])
