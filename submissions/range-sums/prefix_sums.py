# A stretch's sum is the difference of two prefix sums.

import sys
from itertools import accumulate

n, q = map(int, sys.stdin.readline().split())
prefix = [0, *accumulate(map(int, sys.stdin.readline().split()))]
for _ in range(q):
    left, right = map(int, sys.stdin.readline().split())
    print(prefix[right] - prefix[left - 1])
