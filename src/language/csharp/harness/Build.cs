// What the grader left in the build's folder.

using System;
using System.IO;
using System.Reflection;
using System.Text;

namespace Verdikt
{
    sealed class Build
    {
        public readonly string Folder;
        readonly byte[] image;
        readonly byte[] symbols;

        public Build(string folder)
        {
            Folder = folder;
            image = File.ReadAllBytes(folder + "/solution.dll");
            string symbolFile =
                folder + (File.Exists(folder + "/solution.pdb") ? "/solution.pdb" : "/solution.dll.mdb");
            symbols = File.Exists(symbolFile) ? File.ReadAllBytes(symbolFile) : null;
        }

        public long Size
        {
            get { return image.Length + (symbols == null ? 0 : symbols.Length); }
        }

        // A new copy of the solution, with static fields of its own.
        public Assembly Load()
        {
            return Assembly.Load(image, symbols);
        }

        // The assembly's bytes as characters. Every type and member that it uses is named there,
        // followed by a NUL; comments and string literals are not.
        public string Names()
        {
            return Encoding.ASCII.GetString(image);
        }
    }

    // The problem's signature.
    sealed class Contract
    {
        public readonly string[] Spellings;
        public readonly string[] Names;
        public readonly string[] Types;
        public readonly string Result;
        // The declaration to suggest.
        public readonly string Wanted;

        public Contract(string folder)
        {
            string[] lines = Encoding.UTF8.GetString(File.ReadAllBytes(folder + "/contract")).Split('\n');
            Spellings = Words(lines[0]);
            Names = Words(lines[1]);
            Types = Words(lines[2]);
            Result = lines[3];
            Wanted = lines[4];
        }

        static string[] Words(string line)
        {
            return line.Length == 0 ? new string[0] : line.Split(' ');
        }
    }
}
