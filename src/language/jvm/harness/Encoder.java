package verdikt;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Collection;

/** Writes a result as what it really is. */
final class Encoder {
    /** Deeper than any signature, and the end of a list that contains itself. */
    private static final int MOST_DEPTH = 40;

    private final Reply reply = Reply.withUsage('V');
    private final ClassLoader solution;
    private boolean ranSolutionCode;
    private boolean isTooDeep;

    Encoder(ClassLoader solution) {
        this.solution = solution;
    }

    Reply encode(Object result) {
        value(result, 0);
        return reply;
    }

    /** A collection of the solution's own may do its work only when it is read. */
    boolean ranSolutionCode() {
        return ranSolutionCode;
    }

    private void value(Object value, int depth) {
        isTooDeep |= depth > MOST_DEPTH;
        if (isTooDeep) {
            other("arrays nested without end");
        } else if (value == null) {
            other("null");
        } else if (value instanceof Integer || value instanceof Long || value instanceof Short
                || value instanceof Byte) {
            integer(((Number) value).longValue());
        } else if (value instanceof String || value instanceof Character) {
            text(value.toString());
        } else if (value instanceof Boolean) {
            reply.int8('b').int8((Boolean) value ? 1 : 0);
        } else if (value instanceof Double || value instanceof Float) {
            reply.int8('d').number(Double.doubleToRawLongBits(((Number) value).doubleValue()), 8);
        } else if (value.getClass().isArray()) {
            array(value, depth);
        } else if (value instanceof Collection) {
            ranSolutionCode |= value.getClass().getClassLoader() == solution || isView(value);
            array(((Collection<?>) value).toArray(), depth);
        } else if (value.getClass() == BigInteger.class) {
            bigInteger((BigInteger) value);
        } else {
            other("a value of type " + value.getClass().getName());
        }
    }

    /** Whether this library collection may only wrap another. */
    private static boolean isView(Object collection) {
        String name = collection.getClass().getName();
        return name.indexOf('$') >= 0 && !name.equals("java.util.Arrays$ArrayList");
    }

    private void array(Object array, int depth) {
        int count = Array.getLength(array);
        reply.int8('a').number(count, 4);
        if (array instanceof int[]) {
            for (int number : (int[]) array) {
                integer(number);
            }
        } else if (array instanceof Object[]) {
            for (Object item : (Object[]) array) {
                value(item, depth + 1);
            }
        } else {
            for (int index = 0; index < count; index++) {
                value(Array.get(array, index), depth + 1);
            }
        }
    }

    private void integer(long number) {
        reply.int8('i').number(number, 8);
    }

    private void bigInteger(BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            integer(number.longValue());
        } else {
            other("an integer that needs over 64 bits");
        }
    }

    private void text(String text) {
        // Encoding would turn a lone surrogate into "?", which might be the expected answer.
        for (int index = 0; index < text.length(); ) {
            int point = text.codePointAt(index);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                other("text with half of a surrogate pair");
                return;
            }
            index += Character.charCount(point);
        }
        reply.int8('s').sizedText(text);
    }

    private void other(String description) {
        reply.int8('x').sizedText(description);
    }
}
