package verdikt;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Collection;

/** Reads a request's values as the types that the author declared. */
final class Decoder {
    /** A value that the declared type would change. */
    static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Misfit(String message) {
            super(message);
        }
    }

    private final byte[] bytes;
    private int position;
    private String parameter;

    Decoder(byte[] bytes) {
        this.bytes = bytes;
    }

    static int int32(byte[] bytes, int at) {
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16 | bytes[at + 3] << 24;
    }

    Object argument(String name, Slot slot) {
        parameter = name;
        return value(slot);
    }

    private Object value(Slot slot) {
        switch (bytes[position++]) {
            case 'i':
                return integer(int64(), slot);
            case 'd':
                return real(Double.longBitsToDouble(int64()), slot);
            case 'b':
                return bytes[position++] != 0;
            case 's':
                return text(slot);
            default:
                return slot.kind == Slot.Kind.ARRAY ? array(count(), slot) : collection(count(), slot);
        }
    }

    private Object integer(long number, Slot slot) {
        switch (slot.kind) {
            case INT:
                return narrow(number, slot);
            case SHORT:
                require((short) number == number, number, slot);
                return (short) number;
            case BYTE:
                require((byte) number == number, number, slot);
                return (byte) number;
            case DOUBLE:
            case FLOAT:
                require((long) (double) number == number && number != Long.MAX_VALUE, number, slot);
                return real(number, slot);
            case BIG_INTEGER:
                return BigInteger.valueOf(number);
            default:
                return number;
        }
    }

    private int narrow(long number, Slot slot) {
        if ((int) number != number) {
            throw misfit(number, slot);
        }
        return (int) number;
    }

    private Object real(double number, Slot slot) {
        if (slot.kind == Slot.Kind.DOUBLE) {
            return number;
        }
        require((float) number == number || Double.isNaN(number), number, slot);
        return (float) number;
    }

    private Object text(Slot slot) {
        int length = count();
        String text = new String(bytes, position, length, StandardCharsets.UTF_8);
        position += length;
        if (slot.kind == Slot.Kind.STRING) {
            return text;
        }
        if (slot.kind == Slot.Kind.CHARS) {
            return text.toCharArray();
        }
        if (text.length() != 1) {
            throw misfit(text.length() > 40 ? "a long string" : '"' + text + '"', slot);
        }
        return text.charAt(0);
    }

    private Object array(int count, Slot slot) {
        if (slot.type == int[].class) {
            int[] numbers = new int[count];
            for (int index = 0; index < count; index++) {
                position++;
                numbers[index] = narrow(int64(), slot.item);
            }
            return numbers;
        }
        Object array = Array.newInstance(slot.type.getComponentType(), count);
        for (int index = 0; index < count; index++) {
            Object item = value(slot.item);
            if (array instanceof Object[]) {
                ((Object[]) array)[index] = item;
            } else {
                Array.set(array, index, item);
            }
        }
        return array;
    }

    private Object collection(int count, Slot slot) {
        Collection<Object> items = Slot.newCollection(slot.type);
        for (int index = 0; index < count; index++) {
            items.add(value(slot.item));
        }
        return items;
    }

    private int count() {
        position += 4;
        return int32(bytes, position - 4);
    }

    private long int64() {
        position += 8;
        return (int32(bytes, position - 8) & 0xffffffffL) | (long) int32(bytes, position - 4) << 32;
    }

    private void require(boolean fits, Object value, Slot slot) {
        if (!fits) {
            throw misfit(value, slot);
        }
    }

    private Misfit misfit(Object value, Slot slot) {
        String type = slot.type.getSimpleName();
        return new Misfit("`" + parameter + "` holds " + value + ", which does not fit the declared type " + type);
    }
}
