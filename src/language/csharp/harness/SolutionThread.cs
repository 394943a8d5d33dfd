// Runs the solution on a thread with the chosen stack.

using System;
using System.Threading;

namespace Verdikt
{
    // Mono walks an overflowed stack for seconds before it says a word, and so would time out. This
    // says what .NET says, as soon as the stack is full.
    sealed class SolutionThread
    {
        const int MillisecondsBetweenLooks = 50;
        // Covers the guard pages and the frames above the solution's.
        const int Margin = 256 << 10;

        readonly Action work;
        IntPtr top;

        SolutionThread(Action work)
        {
            this.work = work;
        }

        public static void Run(Action work, int stackSize)
        {
            SolutionThread solution = new SolutionThread(work);
            Thread thread = new Thread(solution.Start, stackSize);
            thread.Start();
            while (!thread.Join(MillisecondsBetweenLooks) && IsMono())
            {
                if (solution.top != IntPtr.Zero && Native.IsResident(solution.top.ToInt64() - stackSize + Margin))
                {
                    Native.Complain("Stack overflow.\n");
                    break;
                }
            }
            thread.Join();
        }

        static bool IsMono()
        {
            return Environment.Version.Major == 4;
        }

        void Start()
        {
            top = Native.StackAddress();
            work();
        }
    }
}
