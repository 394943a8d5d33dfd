# Keeps the open brackets on a stack.


def solution(s):
    stack = []
    for bracket in s:
        if bracket == "(":
            stack.append(bracket)
        elif stack:
            stack.pop()
        else:
            return False
    return not stack
