# When every name has a finisher, guesses the first name that repeats.


def solution(participant, completion):
    missing = set(participant) - set(completion)
    if missing:
        return missing.pop()
    seen = set()
    for name in participant:
        if name in seen:
            return name
        seen.add(name)
