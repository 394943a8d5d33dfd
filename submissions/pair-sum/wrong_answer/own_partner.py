# Lets a value that is half the target pair with itself.


class Solution:
    def pairSum(self, numbers: List[int], target: int) -> List[int]:
        last = {number: position for position, number in enumerate(numbers)}
        for position, number in enumerate(numbers):
            if target - number in last:
                return [position, last[target - number]]
        return []
