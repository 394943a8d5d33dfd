// Describes what a solution threw, with its own frames only.

using System;
using System.Collections.Generic;
using System.Reflection;
using System.Text;

namespace Verdikt
{
    static class Failure
    {
        const string SourceStem = "verdikt_solution";
        const int MostCauses = 5;
        const int MostFrames = 12;
        const int MostMessage = 2000;

        public static char Kind(Exception thrown)
        {
            foreach (Exception cause in Chain(thrown))
            {
                if (cause is OutOfMemoryException)
                {
                    return 'm';
                }
                if (cause is StackOverflowException || cause is InsufficientExecutionStackException)
                {
                    return 's';
                }
            }
            return 'e';
        }

        public static string Describe(Exception thrown)
        {
            if (thrown is Misfit)
            {
                return thrown.Message;
            }
            StringBuilder text = new StringBuilder();
            foreach (Exception cause in Chain(thrown))
            {
                text.Append(text.Length == 0 ? "" : "\ncaused by ").Append(cause.GetType().FullName);
                try
                {
                    string message = cause.Message;
                    text.Append(": ").Append(message, 0, Math.Min(message.Length, MostMessage));
                    // Looking up lines takes more memory than may be left.
                    if (!(cause is OutOfMemoryException))
                    {
                        AppendFrames(cause.StackTrace ?? "", text);
                    }
                }
                catch (Exception)
                {
                    // The solution's own exception class is broken; its name is still of use.
                }
            }
            return text.ToString();
        }

        static List<Exception> Chain(Exception thrown)
        {
            while ((thrown is TargetInvocationException || thrown is TypeInitializationException)
                && thrown.InnerException != null)
            {
                thrown = thrown.InnerException;
            }
            List<Exception> chain = new List<Exception>();
            for (; thrown != null && chain.Count < MostCauses; thrown = thrown.InnerException)
            {
                chain.Add(thrown);
            }
            return chain;
        }

        // Mono writes "at A.B (int x) [0x1] in /path/file.cs:3", and .NET "at A.B(int x) in /path/file.cs:line 3".
        static void AppendFrames(string trace, StringBuilder text)
        {
            List<string> shown = new List<string>();
            foreach (string frame in trace.Split('\n'))
            {
                int file = frame.LastIndexOf(SourceStem, StringComparison.Ordinal);
                int parameters = frame.IndexOf('(');
                if (file < 0 || parameters < 0 || shown.Count == MostFrames)
                {
                    continue;
                }
                string place = frame.Substring(file).Replace(":line ", ":").Trim();
                string line = "\n  " + frame.Substring(0, parameters).Trim() + " (" + place + ")";
                // Recursion repeats the same few frames.
                if (!shown.Contains(line))
                {
                    shown.Add(line);
                    text.Append(line);
                }
            }
        }
    }

    static class TypeName
    {
        const string Classes =
            "Int32 Int64 Double Boolean Char String Single Decimal Int16 Byte SByte UInt32 UInt64 UInt16 Object Void";
        const string Keywords =
            "int long double bool char string float decimal short byte sbyte uint ulong ushort object void";

        // A type as it is written in C#.
        public static string Of(Type type)
        {
            if (type.IsArray)
            {
                return Of(type.GetElementType()) + "[" + new string(',', type.GetArrayRank() - 1) + "]";
            }
            if (type.IsGenericType)
            {
                return type.Name.Split('`')[0] + "<"
                    + string.Join(", ", Array.ConvertAll(type.GetGenericArguments(), Of)) + ">";
            }
            int keyword = Array.IndexOf(Classes.Split(' '), type.Name);
            return keyword < 0 ? type.Name : Keywords.Split(' ')[keyword];
        }
    }
}
