# Checks the counts and both ends, but not the order in between.


def solution(s):
    return s[0] == "(" and s[-1] == ")" and s.count("(") == s.count(")")
