# Pairs each value with the last position of its partner.


class Solution:
    def pairSum(self, numbers: List[int], target: int) -> List[int]:
        last = {number: position for position, number in enumerate(numbers)}
        for position, number in enumerate(numbers):
            partner = last.get(target - number)
            if partner is not None and partner != position:
                return [partner, position]
        return []
