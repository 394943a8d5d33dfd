// What a solution can change that loading it again does not renew.

using System;
using System.IO;
using System.Text;

namespace Verdikt
{
    // The runtimes offer no list of threads or of changed settings, so this goes by the types and
    // members that the assembly names. A solution that names any of these gets a process for each case.
    sealed class SharedState
    {
        const string ThreadNames =
            "Thread ThreadPool Task Task`1 Tasks TaskFactory Parallel ParallelEnumerable Timer BackgroundWorker " +
            "SynchronizationContext Progress`1 CancellationTokenSource AsyncVoidMethodBuilder Process";

        const string LastingNames =
            "SetEnvironmentVariable set_CurrentDirectory SetCurrentDirectory AppDomain AppContext " +
            "set_DefaultThreadCurrentCulture set_DefaultThreadCurrentUICulture set_OutputEncoding set_InputEncoding " +
            "OpenStandardInput SafeFileHandle RegisterProvider Intern IsInterned ArrayPool`1 MemoryPool`1 " +
            "get_Listeners set_CacheSize GCSettings TryStartNoGCRegion Finalize Mutex Semaphore TypeDescriptor " +
            "InteropServices UnverifiableCodeAttribute Unsafe Assembly GetMethod GetMethods GetProperty " +
            "GetProperties GetField GetFields GetMember GetMembers InvokeMember";

        public readonly bool MayStartThreads;
        readonly bool mayLeaveState;
        readonly bool usesConsole;

        public SharedState(Build build)
        {
            string names = build.Names();
            MayStartThreads = NamesAny(names, ThreadNames);
            mayLeaveState = MayStartThreads || NamesAny(names, LastingNames) || names.Contains("libc");
            usesConsole = NamesAny(names, "Console");
        }

        static bool NamesAny(string names, string wanted)
        {
            foreach (string name in wanted.Split(' '))
            {
                if (names.Contains(name + "\0"))
                {
                    return true;
                }
            }
            return false;
        }

        // Gives the case console streams of its own, whatever the last one closed or replaced.
        public void Prepare()
        {
            if (usesConsole)
            {
                OpenConsole();
            }
        }

        // Apart, so that a solution that never prints does not wait for the console's assembly.
        static void OpenConsole()
        {
            StreamWriter writer = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
            writer.AutoFlush = true;
            Console.SetOut(writer);
            Console.SetError(writer);
            Console.SetIn(new StringReader(""));
        }

        // Flushes the solution's prints. False when the process may not serve another case.
        public bool Finish()
        {
            if (usesConsole)
            {
                FlushConsole();
            }
            return !mayLeaveState;
        }

        static void FlushConsole()
        {
            try
            {
                Console.Out.Flush();
                Console.Error.Flush();
            }
            catch (Exception)
            {
                // The solution closed or replaced them; the next case gets new ones.
            }
        }
    }
}
