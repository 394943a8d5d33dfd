// The clocks and descriptors that the class library does not offer.

using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Verdikt
{
    static class Native
    {
        const int Requests = 3;
        const int Replies = 4;
        const int Interrupted = 4;

        static readonly bool IsLinux = Directory.Exists("/proc/self");

        // The other numbers are those of macOS.
        public static readonly int WallClock = IsLinux ? 1 : 6;
        public static readonly int ProcessClock = IsLinux ? 2 : 12;
        public static readonly int ThreadClock = IsLinux ? 3 : 16;

        [StructLayout(LayoutKind.Sequential)]
        struct Timespec
        {
            public IntPtr Seconds;
            public IntPtr Nanoseconds;
        }

        public static long Nanoseconds(int clock)
        {
            Timespec time;
            if (ClockGetTime(clock, out time) != 0)
            {
                throw new InvalidOperationException("the system has no CPU clock");
            }
            return time.Seconds.ToInt64() * 1000000000 + time.Nanoseconds.ToInt64();
        }

        // Fills the buffer from the requests. When they end, so does the worker.
        public static byte[] Receive(byte[] buffer)
        {
            for (int done = 0; done < buffer.Length;)
            {
                done += Moved(Read(Requests, ref buffer[done], new IntPtr(buffer.Length - done)));
            }
            return buffer;
        }

        public static void Send(byte[] buffer, int length)
        {
            for (int done = 0; done < length;)
            {
                done += Moved(Write(Replies, ref buffer[done], new IntPtr(length - done)));
            }
        }

        static int Moved(IntPtr result)
        {
            int count = result.ToInt32();
            if (count == 0 || (count < 0 && Marshal.GetLastWin32Error() != Interrupted))
            {
                Exit(0);
            }
            return Math.Max(count, 0);
        }

        [DllImport("libc", EntryPoint = "read", SetLastError = true)]
        static extern IntPtr Read(int descriptor, ref byte start, IntPtr length);

        [DllImport("libc", EntryPoint = "write", SetLastError = true)]
        static extern IntPtr Write(int descriptor, ref byte start, IntPtr length);

        [DllImport("libc", EntryPoint = "clock_gettime")]
        static extern int ClockGetTime(int clock, out Timespec time);

        [DllImport("libc", EntryPoint = "_exit")]
        public static extern void Exit(int status);
    }
}
