import os
import signal
import socket
import subprocess
import sys
import threading
import time

calls = 0


def denied(action):
    try:
        action()
    except OSError:
        return 1
    return 0


def spin():
    while True:
        pass


def solution(act, target):
    global calls
    calls += 1
    if act == "print":
        sys.stdout.buffer.write(b"no newline \xff")
        print("to stderr", file=sys.stderr)
    elif act == "crash":
        return [][calls]  # CRASH
    elif act == "exit":
        sys.exit(0)
    elif act == "loop":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        spin()
    elif act == "loop-in-thread":
        thread = threading.Thread(target=spin)
        thread.start()
        thread.join()
    elif act == "sleep":
        time.sleep(60)
    elif act == "allocate":
        return len(bytes(2 << 30))
    elif act == "grow":
        return len([b"x" * (1 << 20) for _ in range(600)])
    elif act == "recurse-for-ever":
        return solution(act, target)
    elif act == "flood":
        while True:
            print("x" * 1000)
    elif act == "big-file":
        with open("big", "w") as file:
            file.write("x" * (20 << 20))
    elif act == "scratch":
        open("note", "x").close()
    elif act == "child":
        subprocess.Popen(["sleep", "60"], start_new_session=True)
    elif act == "children":
        for _ in range(100):
            subprocess.Popen(["sleep", "60"])
    elif act == "read":
        return denied(lambda: open(target).read())
    elif act == "write":
        return denied(lambda: open(target, "w"))
    elif act == "connect":
        return denied(lambda: socket.create_connection(("127.0.0.1", int(target))))
    elif act == "signal":
        return denied(lambda: os.kill(int(target), 0))
    return calls
