package verdikt;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The problem's signature, as the grader wrote it into the build. */
final class Contract {
    final List<String> spellings;
    final String[] names;
    final String[] types;
    final String result;
    /** The declaration to suggest, in the solution's language. */
    final String wanted;
    /** Parameter counts of the Kotlin functions whose parameters past the signature's all have defaults. */
    final List<String> defaulted;

    Contract(File build) throws IOException {
        String[] lines = new String(Classes.read(new File(build, "contract")), StandardCharsets.UTF_8).split("\n");
        spellings = Arrays.asList(words(lines[0]));
        names = words(lines[1]);
        types = words(lines[2]);
        result = lines[3];
        wanted = lines[4];
        defaulted = Arrays.asList(words(lines.length > 5 ? lines[5] : ""));
    }

    private static String[] words(String line) {
        return line.isEmpty() ? new String[0] : line.split(" ");
    }
}
