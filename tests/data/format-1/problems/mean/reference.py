def solution(n, numbers):
    return sum(numbers) / n
