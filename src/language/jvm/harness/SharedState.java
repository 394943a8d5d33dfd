package verdikt;

import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** What a solution can change that a new class loader does not renew. */
final class SharedState {
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
    private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
    private final InputStream in = System.in;
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final Thread worker = Thread.currentThread();
    private final String workerName = worker.getName();
    private final int mostPriority = worker.getThreadGroup().getMaxPriority();

    /** Flushes the solution's prints and undoes its changes. False when some cannot be undone. */
    @SuppressWarnings("removal")
    boolean restore() {
        try {
            // Checking a stream flushes it.
            boolean streamsWork =
                    !(System.out.checkError() | System.err.checkError() | out.checkError() | err.checkError());
            if (!streamsWork || !streamsAreOwn() || System.getSecurityManager() != null) {
                return false;
            }
            in.available();
            restoreDefaults();
            return worker.getName().equals(workerName) && worker.getThreadGroup().getMaxPriority() == mostPriority;
        } catch (IOException | RuntimeException | Error broken) {
            return false;
        }
    }

    private boolean streamsAreOwn() {
        boolean areOpen = FileDescriptor.in.valid() && FileDescriptor.out.valid() && FileDescriptor.err.valid();
        return areOpen && System.in == in && System.out == out && System.err == err;
    }

    private void restoreDefaults() {
        // Libraries set properties too, as when they first look for the time zone.
        if (!properties.equals(System.getProperties())) {
            System.setProperties((Properties) properties.clone());
        }
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
        Locale.setDefault(Locale.Category.FORMAT, formatLocale);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
    }
}
