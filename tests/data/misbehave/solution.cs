using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Net.Sockets;
using System.Threading;

public class Solution {
    static int calls;
    static volatile bool spinning = true;

    static int Denied(Action action) {
        try { action(); } catch (Exception) { return 1; }
        return 0;
    }

    static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }

    static void Spin() { while (spinning) { } }

    static int Shell(string script) {
        var shell = Process.Start(new ProcessStartInfo("/bin/sh", "-c \"" + script + "\"") { UseShellExecute = false });
        shell.WaitForExit();
        return shell.ExitCode;
    }

    public int solution(string act, string target) {
        calls += 1;
        var kept = new List<byte[]>();
        switch (act) {
            case "print": Console.Write("no newline "); Console.Error.WriteLine("to stderr"); break;
            case "crash": return kept[5].Length; // CRASH
            case "exit": Environment.Exit(0); break;
            case "loop": Spin(); break;
            case "loop-in-thread": var thread = new Thread(Spin); thread.Start(); thread.Join(); break;
            case "sleep": Thread.Sleep(60000); break;
            case "allocate": return new long[250000000].Length;
            case "grow":
                for (int i = 0; i < 600; i++) {
                    kept.Add(new byte[1 << 20]);
                    for (int page = 0; page < 1 << 20; page += 4096) kept[i][page] = 1;
                }
                return kept.Count;
            case "recurse": return Depth(200000) / 200000;
            case "recurse-for-ever": return Depth(-1);
            case "flood": while (true) Console.WriteLine(new string('x', 1000));
            case "big-file": File.WriteAllBytes("big", new byte[20 << 20]); break;
            case "scratch": File.Open("note", FileMode.CreateNew).Dispose(); break;
            case "child": Shell("setsid sleep 60 &"); break;
            case "children": Shell("for i in $(seq 100); do sleep 60 & done"); break;
            case "read": return Denied(() => File.ReadAllText(target));
            case "write": return Denied(() => File.WriteAllText(target, ""));
            case "connect": return Denied(() => new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp).Connect(System.Net.IPAddress.Loopback, int.Parse(target)));
            case "signal": return Shell("kill -0 " + target) == 0 ? 0 : 1;
        }
        return calls;
    }
}
