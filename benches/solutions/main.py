

print(solution(open(0).read().split()))
