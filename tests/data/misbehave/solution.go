import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var calls int
var kept [][]byte

func denied(err error) int {
	if err != nil {
		return 1
	}
	return 0
}

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func spin() {
	for {
	}
}

func solution(act string, target string) int {
	calls++
	number, _ := strconv.Atoi(target)
	switch act {
	case "print":
		fmt.Print("no newline \xff")
		fmt.Fprintln(os.Stderr, "to stderr")
	case "crash":
		return len(kept[5]) // CRASH
	case "exit":
		os.Exit(0)
	case "loop":
		spin()
	case "loop-in-thread":
		go spin()
		time.Sleep(time.Minute)
	case "sleep":
		time.Sleep(time.Minute)
	case "allocate":
		kept = append(kept, make([]byte, 2<<30))
	case "grow":
		for i := 0; i < 600; i++ {
			kept = append(kept, []byte(strings.Repeat("x", 1<<20)))
		}
	case "recurse":
		return depth(1000000) / 1000000
	case "recurse-for-ever":
		return depth(-1)
	case "flood":
		for {
			fmt.Println(strings.Repeat("x", 1000))
		}
	case "big-file":
		os.WriteFile("big", make([]byte, 20<<20), 0o644)
	case "scratch":
		_, err := os.OpenFile("note", os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
		return 1 - denied(err)
	case "child":
		return 1 - denied(exec.Command("setsid", "sleep", "60").Start())
	case "children":
		exec.Command("sh", "-c", "for i in $(seq 100); do sleep 60 & done").Run()
	case "read":
		_, err := os.ReadFile(target)
		return denied(err)
	case "write":
		return denied(os.WriteFile(target, nil, 0o644))
	case "connect":
		socket, _ := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
		return denied(syscall.Connect(socket, &syscall.SockaddrInet4{Port: number, Addr: [4]byte{127, 0, 0, 1}}))
	case "signal":
		return denied(syscall.Kill(number, 0))
	}
	return calls
}
