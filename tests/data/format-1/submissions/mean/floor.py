def solution(n, numbers):
    print("sum", sum(numbers))
    return float(sum(numbers) // n)
