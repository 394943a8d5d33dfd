# Sorts both lists and looks for the first place where they differ.


def solution(participant, completion):
    participant.sort()
    completion.sort()
    for runner, finisher in zip(participant, completion):
        if runner != finisher:
            return runner
    return participant[-1]
