// Starts a program that reads standard input.

using System;
using System.Reflection;

namespace Verdikt
{
    static class WholeProgram
    {
        public static int Run(Build build, int stackSize, string[] arguments)
        {
            MethodInfo main = build.Load().EntryPoint;
            object result = null;
            SolutionThread.Run(() => result = Call(main, arguments), stackSize);
            return result is int ? (int)result : Environment.ExitCode;
        }

        static object Call(MethodInfo main, string[] arguments)
        {
            // Tells the grader that start-up is over, and waits for its go-ahead.
            Native.Send(new byte[] { (byte)'R' }, 1);
            Native.Receive(new byte[1]);
            try
            {
                return main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] { arguments });
            }
            catch (Exception thrown)
            {
                Console.Error.WriteLine(Failure.Describe(thrown));
                Native.Exit(1);
                return null;
            }
        }
    }
}
