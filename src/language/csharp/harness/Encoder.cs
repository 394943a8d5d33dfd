// Writes a result as what it really is.

using System;
using System.Collections;
using System.Text;

namespace Verdikt
{
    sealed class Encoder
    {
        // Deeper than any signature, and the end of a list that contains itself.
        const int MostDepth = 40;

        readonly Reply reply = Reply.WithUsage('V');
        bool isTooDeep;

        // An iterator or a query does its work only when it is read.
        public bool RanSolutionCode { get; private set; }

        public Reply Encode(object result)
        {
            Value(result, 0);
            return reply;
        }

        void Value(object value, int depth)
        {
            isTooDeep |= depth > MostDepth;
            if (isTooDeep)
            {
                Other("arrays nested without end");
            }
            else if (value == null)
            {
                Other("null");
            }
            else if (value is int || value is long || value is short || value is sbyte
                || value is uint || value is ushort || value is byte)
            {
                Integer(Convert.ToInt64(value));
            }
            else if (value is string || value is char)
            {
                Text(value.ToString());
            }
            else if (value is bool)
            {
                reply.Byte('b').Byte((bool)value ? 1 : 0);
            }
            else if (value is double || value is float)
            {
                Real(Convert.ToDouble(value));
            }
            else if (value is Array)
            {
                Array array = (Array)value;
                Rows(array, array.GetEnumerator(), 0, depth);
            }
            else if (value is IEnumerable && !(value is IDictionary))
            {
                Sequence((IEnumerable)value, depth);
            }
            else
            {
                Uncommon(value);
            }
        }

        void Uncommon(object value)
        {
            bool isWide =
                value is ulong || value is decimal || value.GetType().FullName == "System.Numerics.BigInteger";
            long number;
            if (isWide && long.TryParse(value.ToString(), out number))
            {
                Integer(number);
            }
            else if (value is decimal)
            {
                Real((double)(decimal)value);
            }
            else
            {
                Other(isWide
                    ? "an integer that needs over 64 bits" : "a value of type " + TypeName.Of(value.GetType()));
            }
        }

        // One dimension of an array, whose enumerator gives the items row by row.
        void Rows(Array array, IEnumerator items, int level, int depth)
        {
            int count = array.GetLength(level);
            reply.Byte('a').Number(count, 4);
            if (array.GetType() == typeof(int[]))
            {
                foreach (int number in (int[])array)
                {
                    Integer(number);
                }
                return;
            }
            for (int index = 0; index < count; index++)
            {
                if (level + 1 < array.Rank)
                {
                    Rows(array, items, level + 1, depth + 1);
                }
                else if (items.MoveNext())
                {
                    Value(items.Current, depth + 1);
                }
            }
        }

        void Sequence(IEnumerable items, int depth)
        {
            RanSolutionCode |= !(items is ICollection) || items.GetType().Namespace != "System.Collections.Generic";
            int countAt = reply.Byte('a').Claim(4);
            int count = 0;
            foreach (object item in items)
            {
                Value(item, depth + 1);
                count++;
            }
            reply.Put(countAt, count, 4);
        }

        void Integer(long number)
        {
            reply.Byte('i').Number(number, 8);
        }

        void Real(double number)
        {
            reply.Byte('d').Number(BitConverter.DoubleToInt64Bits(number), 8);
        }

        void Text(string text)
        {
            // Encoding would turn a lone surrogate into U+FFFD, which might be the expected answer.
            for (int index = 0; index < text.Length; index++)
            {
                if (char.IsSurrogate(text[index]) && !char.IsSurrogatePair(text, index++))
                {
                    Other("text with half of a surrogate pair");
                    return;
                }
            }
            reply.Byte('s').SizedText(text);
        }

        void Other(string description)
        {
            reply.Byte('x').SizedText(description);
        }
    }

    // A reply frame being written.
    sealed class Reply
    {
        const int LengthSize = 4;
        const int UsageSize = 17;

        byte[] bytes = new byte[128];
        int size = LengthSize;

        public Reply(char kind)
        {
            Byte(kind);
        }

        // A reply with room for SetUsage.
        public static Reply WithUsage(char kind)
        {
            Reply reply = new Reply(kind);
            reply.Claim(UsageSize);
            return reply;
        }

        public void SetUsage(long cpu, long wall, bool retire)
        {
            Put(LengthSize + 1, cpu, 8);
            Put(LengthSize + 9, wall, 8);
            Put(LengthSize + 17, retire ? 1 : 0, 1);
        }

        public Reply Byte(int value)
        {
            return Number(value, 1);
        }

        public Reply Number(long value, int width)
        {
            Put(Claim(width), value, width);
            return this;
        }

        public Reply Text(string text)
        {
            int at = Claim(Encoding.UTF8.GetByteCount(text));
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, at);
            return this;
        }

        public Reply SizedText(string text)
        {
            return Number(Encoding.UTF8.GetByteCount(text), 4).Text(text);
        }

        public void Send()
        {
            Put(0, size - LengthSize, LengthSize);
            Native.Send(bytes, size);
        }

        // Makes room for more bytes, and gives their position.
        public int Claim(int length)
        {
            if (length > bytes.Length - size)
            {
                long capacity = Math.Max((long)size + length, size * 3L / 2);
                Array.Resize(ref bytes, (int)Math.Min(capacity, int.MaxValue));
            }
            size += length;
            return size - length;
        }

        public void Put(int at, long value, int width)
        {
            for (int index = 0; index < width; index++)
            {
                bytes[at + index] = (byte)(value >> (8 * index));
            }
        }
    }
}
