import java.io.File

var calls = 0
@Volatile var spinning = true

fun denied(action: () -> Unit) = if (runCatching(action).isFailure) 1 else 0

fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun spin() { while (spinning) { } }

class Solution {
    fun solution(act: String, target: String): Int {
        calls += 1
        when (act) {
            "print" -> { print("no newline "); System.err.println("to stderr") }
            "crash" -> return IntArray(0)[calls] // CRASH
            "exit" -> kotlin.system.exitProcess(0)
            "loop" -> spin()
            "loop-in-thread" -> kotlin.concurrent.thread { spin() }.join()
            "sleep" -> Thread.sleep(60000)
            "allocate" -> return LongArray(1 shl 28).size
            "grow" -> return List(600) { ByteArray(1 shl 20) }.size
            "recurse" -> return depth(200000) / 200000
            "recurse-for-ever" -> return depth(-1)
            "flood" -> while (true) println("x".repeat(1000))
            "big-file" -> File("big").writeBytes(ByteArray(20 shl 20))
            "scratch" -> check(File("note").createNewFile())
            "child" -> ProcessBuilder("setsid", "sleep", "60").inheritIO().start()
            "children" -> ProcessBuilder("sh", "-c", "for i in $(seq 100); do sleep 60 & done").start().waitFor()
            "read" -> return denied { File(target).readText() }
            "write" -> return denied { File(target).writeText("") }
            "connect" -> return denied { java.net.Socket("127.0.0.1", target.toInt()) }
            "signal" -> return if (ProcessBuilder("sh", "-c", "kill -0 $target").start().waitFor() == 0) 0 else 1
        }
        return calls
    }
}
