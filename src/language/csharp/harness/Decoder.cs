// Reads a request's values as the types that the author declared.

using System;
using System.Globalization;
using System.Text;

namespace Verdikt
{
    // A value that the declared type would change.
    sealed class Misfit : Exception
    {
        public Misfit(string message) : base(message)
        {
        }
    }

    sealed class Decoder
    {
        readonly byte[] bytes;
        int position;
        string parameter;

        public Decoder(byte[] bytes)
        {
            this.bytes = bytes;
        }

        public object Argument(string name, Slot slot)
        {
            parameter = name;
            return Value(slot);
        }

        object Value(Slot slot)
        {
            switch (slot.Shape)
            {
                case Shape.Array:
                    return Items(slot.Type.GetElementType(), slot.Item);
                case Shape.Grid:
                    return Grid(slot);
                case Shape.Collection:
                    return Activator.CreateInstance(slot.Type,
                        new object[] { Items(slot.Type.GetGenericArguments()[0], slot.Item) });
            }
            switch ((char)bytes[position])
            {
                case 'i':
                    return Integer(Int64(), slot.Type);
                case 'd':
                    return Real(BitConverter.Int64BitsToDouble(Int64()), slot.Type);
                case 'b':
                    position += 2;
                    return bytes[position - 1] != 0;
                default:
                    return Text(slot.Type);
            }
        }

        object Integer(long number, Type type)
        {
            try
            {
                object converted = Convert.ChangeType(number, type, CultureInfo.InvariantCulture);
                if (Convert.ToInt64(converted, CultureInfo.InvariantCulture) == number)
                {
                    return converted;
                }
            }
            catch (OverflowException)
            {
                // Reported below, with the value.
            }
            throw DoesNotFit(number.ToString(), type);
        }

        object Real(double number, Type type)
        {
            if (type == typeof(double))
            {
                return number;
            }
            object narrowed = (float)number;
            if ((float)narrowed != number && !double.IsNaN(number))
            {
                throw DoesNotFit(number.ToString("R"), type);
            }
            return narrowed;
        }

        object Text(Type type)
        {
            int length = Count();
            string text = Encoding.UTF8.GetString(bytes, position, length);
            position += length;
            if (type == typeof(string))
            {
                return text;
            }
            if (type == typeof(char[]))
            {
                return text.ToCharArray();
            }
            if (text.Length != 1)
            {
                throw DoesNotFit(text.Length > 40 ? "a long string" : "\"" + text + "\"", type);
            }
            return text[0];
        }

        Array Items(Type type, Slot item)
        {
            int count = Count();
            if (type == typeof(int))
            {
                int[] numbers = new int[count];
                for (int index = 0; index < count; index++)
                {
                    long number = Int64();
                    numbers[index] = (int)number == number ? (int)number : (int)Integer(number, type);
                }
                return numbers;
            }
            Array items = Array.CreateInstance(type, count);
            for (int index = 0; index < count; index++)
            {
                items.SetValue(Value(item), index);
            }
            return items;
        }

        Array Grid(Slot slot)
        {
            int[] lengths = new int[slot.Type.GetArrayRank()];
            int start = position;
            // The first row at each level gives the lengths that all others must have.
            for (int level = 0; level < lengths.Length && (level == 0 || lengths[level - 1] > 0); level++)
            {
                lengths[level] = Count();
            }
            position = start;
            Array grid = Array.CreateInstance(slot.Type.GetElementType(), lengths);
            FillGrid(grid, new int[lengths.Length], 0, slot);
            return grid;
        }

        void FillGrid(Array grid, int[] place, int level, Slot slot)
        {
            int count = Count();
            if (count != grid.GetLength(level))
            {
                throw DoesNotFit("rows of different lengths", slot.Type);
            }
            for (place[level] = 0; place[level] < count; place[level]++)
            {
                if (level + 1 < place.Length)
                {
                    FillGrid(grid, place, level + 1, slot);
                }
                else
                {
                    grid.SetValue(Value(slot.Item), place);
                }
            }
        }

        // Takes a tag and the length after it.
        int Count()
        {
            position += 5;
            return BitConverter.ToInt32(bytes, position - 4);
        }

        // Takes a tag and the eight bytes after it.
        long Int64()
        {
            position += 9;
            return BitConverter.ToInt64(bytes, position - 8);
        }

        Misfit DoesNotFit(string value, Type type)
        {
            return new Misfit("`" + parameter + "` holds " + value
                + ", which does not fit the declared type " + TypeName.Of(type));
        }
    }
}
