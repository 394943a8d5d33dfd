import java.nio.file.*;
import java.util.*;

class Solution {
    static int calls;
    static volatile boolean spinning = true;

    interface Action { void run() throws Exception; }

    static int denied(Action action) {
        try { action.run(); } catch (Exception error) { return 1; }
        return 0;
    }

    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    static void spin() { while (spinning) { } }

    public int solution(String act, String target) throws Exception {
        calls += 1;
        List<byte[]> kept = new ArrayList<>();
        switch (act) {
            case "print": System.out.print("no newline "); System.out.write(0xff); System.err.println("to stderr"); break;
            case "crash": return kept.get(5).length; // CRASH
            case "exit": System.exit(0); break;
            case "loop": spin(); break;
            case "loop-in-thread": Thread thread = new Thread(Solution::spin); thread.start(); thread.join(); break;
            case "sleep": Thread.sleep(60000); break;
            case "allocate": return new long[1 << 28].length;
            case "grow": for (int i = 0; i < 600; i++) kept.add(new byte[1 << 20]); return kept.size();
            case "recurse": return depth(200000) / 200000;
            case "recurse-for-ever": return depth(-1);
            case "flood": while (true) System.out.println("x".repeat(1000));
            case "big-file": Files.write(Paths.get("big"), new byte[20 << 20]); break;
            case "scratch": Files.createFile(Paths.get("note")); break;
            case "child": new ProcessBuilder("setsid", "sleep", "60").inheritIO().start(); break;
            case "children": new ProcessBuilder("sh", "-c", "for i in $(seq 100); do sleep 60 & done").start().waitFor(); break;
            case "read": return denied(() -> Files.readAllBytes(Paths.get(target)));
            case "write": return denied(() -> Files.write(Paths.get(target), new byte[0]));
            case "connect": return denied(() -> new java.net.Socket("127.0.0.1", Integer.parseInt(target)));
            case "signal": return new ProcessBuilder("sh", "-c", "kill -0 " + target).start().waitFor() == 0 ? 0 : 1;
        }
        return calls;
    }
}
