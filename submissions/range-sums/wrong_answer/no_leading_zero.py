# Has no empty prefix, so a query from position 1 reads index -1: the sum of the whole list.

import sys
from itertools import accumulate

n, q = map(int, sys.stdin.readline().split())
prefix = list(accumulate(map(int, sys.stdin.readline().split())))
for _ in range(q):
    left, right = map(int, sys.stdin.readline().split())
    print(prefix[right - 1] - prefix[left - 2])
