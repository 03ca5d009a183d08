package dev.patchbay.library;

import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Fields;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds files and folders to the library. A file that cannot be added is reported, and the rest go
 * on.
 */
public final class FileImport {
  public static final int MAX_FILE_BYTES = 64 * 1024 * 1024;

  /** Small files share a transaction, since each one waits for the disk. */
  private static final int BATCH_FILES = 200;

  private static final int BATCH_BYTES = 1024 * 1024;

  /**
   * Is told of each file once: its {@code file}, its {@code status}, and its document or {@code
   * error}.
   */
  public interface Listener {
    void ended(Fields report, int done, int total);
  }

  private record Read(Path file, String origin, Content content) {}

  private final Library library;
  private final Viewer viewer;
  private final Labels labels;
  private final @Nullable Format format;
  private final Listener listener;
  private final List<Read> batch = new ArrayList<>();
  private int done;
  private int total;

  /** With no format, each file has the one that its name says. */
  public FileImport(
      Library library, Viewer viewer, Labels labels, @Nullable Format format, Listener listener) {
    this.library = library;
    this.viewer = viewer;
    this.labels = labels;
    this.format = format;
    this.listener = listener;
  }

  public void add(List<Path> paths) {
    List<Path> files = paths.stream().flatMap(FileImport::filesIn).toList();
    total = files.size();
    for (Path file : files) {
      try {
        take(file);
      } catch (Refusal e) {
        fail(file, String.valueOf(e.getMessage()));
      } catch (NoSuchFileException e) {
        fail(file, "There is no such file. Check the path.");
      } catch (IOException e) {
        fail(file, "It cannot be read (" + e + "). Check its permissions.");
      }
      if (batch.size() >= BATCH_FILES
          || batch.stream().mapToLong(read -> read.content.original.length).sum() >= BATCH_BYTES) {
        store();
      }
    }
    store();
  }

  /**
   * A link counts only where it is named. A folder that cannot be listed stands for itself, and
   * fails later.
   */
  private static Stream<Path> filesIn(Path path) {
    if (!Files.isDirectory(path)) {
      return Stream.of(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries
          .filter(entry -> !nameOf(entry).startsWith(".") && !Files.isSymbolicLink(entry))
          .sorted()
          .toList()
          .stream()
          .flatMap(FileImport::filesIn);
    } catch (IOException | UncheckedIOException e) {
      return Stream.of(path);
    }
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private void take(Path file) throws IOException {
    String origin = file.toRealPath().toString();
    if (!Files.isRegularFile(file)) {
      throw new Refusal("It is neither an ordinary file nor a folder that can be listed.");
    }
    Format its = format != null ? format : Format.ofFile(nameOf(file), "--format txt");
    checkSize(Files.size(file));
    byte[] bytes = Files.readAllBytes(file);
    Optional<Document> unchanged =
        library
            .store()
            .<Optional<Document>>read(
                Optional.empty(), sql -> Editor.fromFile(sql, viewer, origin, its))
            .filter(
                known ->
                    known.hash().equals(Digests.sha256(bytes))
                        && labels.over(known.labels()).equals(known.labels()));
    if (unchanged.isPresent()) {
      report(file, new Saved(Saved.Outcome.UNCHANGED, unchanged.get()).report());
    } else {
      batch.add(new Read(file, origin, Content.ofFile(its, bytes)));
    }
  }

  static void checkSize(long bytes) {
    if (bytes > MAX_FILE_BYTES) {
      throw new Refusal("It is too large: the limit is 64 MiB. Split it.");
    }
  }

  private void store() {
    if (batch.isEmpty()) {
      return;
    }
    List<Fields> reports =
        library.change(
            viewer,
            editor -> {
              List<Fields> all = new ArrayList<>();
              for (Read read : batch) {
                all.add(save(editor, read));
              }
              return all;
            });
    for (int i = 0; i < reports.size(); i++) {
      report(batch.get(i).file, reports.get(i));
    }
    batch.clear();
  }

  /** An editor refuses before it writes, so the transaction can go on. */
  private Fields save(Editor editor, Read read) throws SQLException {
    try {
      return editor.addFile(nameOf(read.file), read.origin, labels, read.content).report();
    } catch (Refusal e) {
      return failure(String.valueOf(e.getMessage()));
    }
  }

  private static Fields failure(String problem) {
    return Fields.of("status", "failed").with("error", problem);
  }

  private void fail(Path file, String problem) {
    report(file, failure(problem));
  }

  private void report(Path file, Fields outcome) {
    listener.ended(Fields.of("file", file.toString()).withDefaults(outcome), ++done, total);
  }
}
