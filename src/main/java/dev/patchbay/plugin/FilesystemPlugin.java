package dev.patchbay.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.io.AtomicFile;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.tool.Results;
import dev.patchbay.tool.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reads and changes the files that a {@link PathGuard} lets through. */
record FilesystemPlugin(OwnFiles own) implements Plugin {
  private static final int MAX_READ_BYTES = 10 * 1024 * 1024;
  private static final int MAX_ENTRIES = 10_000;

  private interface Operation {
    String run(PathGuard guard, String path, Fields arguments) throws IOException;
  }

  @Override
  public List<Tool> tools(Setup setup) {
    Map<String, Operation> operations =
        Map.of(
            "read_file", (guard, path, arguments) -> read(guard.toRead(path)),
            "write_file", FilesystemPlugin::write,
            "list_directory", (guard, path, arguments) -> list(guard.toRead(path), guard.shown()),
            "file_info", (guard, path, arguments) -> info(guard.toRead(path)),
            "delete_file", (guard, path, arguments) -> delete(guard.toDelete(path)));
    Map<String, Tool.Action> actions = new HashMap<>();
    operations.forEach(
        (name, operation) ->
            actions.put(
                name, action(operation, PathGuard.of(setup.optionsOf(name), setup.folder(), own))));
    return Tools.defined("filesystem.json", actions);
  }

  private static Tool.Action action(Operation operation, PathGuard guard) {
    return (arguments, call) -> {
      String path = Tools.argument(arguments, "path");
      try {
        return Results.text(operation.run(guard, path, arguments));
      } catch (IOException e) {
        return Results.error("'" + path + "': " + explain(e) + ".");
      } catch (InvalidPathException e) {
        return Results.error("That is not a path: " + e.getReason() + ".");
      }
    };
  }

  /** These exceptions have only the path for a message. */
  private static String explain(IOException failure) {
    Map<Class<?>, String> reasons =
        Map.of(
            NoSuchFileException.class, "there is no such file or directory",
            AccessDeniedException.class, "permission is denied",
            NotDirectoryException.class, "it is not a directory",
            FileAlreadyExistsException.class, "a file is in the way of its directory",
            FileSystemLoopException.class, "its links go in a circle");
    if (failure instanceof CharacterCodingException) {
      return "it is not UTF-8 text";
    }
    return reasons.getOrDefault(
        failure.getClass(),
        String.valueOf(
            failure instanceof FileSystemException known
                ? known.getReason()
                : failure.getMessage()));
  }

  private static String read(Path file) throws IOException {
    requireFile(file);
    // A channel, unlike Files.newInputStream, can be interrupted.
    try (InputStream in =
        Channels.newInputStream(FileChannel.open(file, StandardOpenOption.READ, NOFOLLOW_LINKS))) {
      byte[] bytes = in.readNBytes(MAX_READ_BYTES + 1);
      if (bytes.length > MAX_READ_BYTES) {
        throw new IOException("it is larger than the limit of " + MAX_READ_BYTES + " bytes");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }
  }

  private static String write(PathGuard guard, String path, Fields arguments) throws IOException {
    Path file = guard.toWrite(path);
    if (Files.exists(file)) {
      requireFile(file);
    }
    byte[] content = Tools.argument(arguments, "content").getBytes(UTF_8);
    AtomicFile.write(file, content);
    return "Wrote " + content.length + " bytes to " + file;
  }

  /** Opening a pipe or a device may block for ever. */
  private static void requireFile(Path file) throws IOException {
    BasicFileAttributes attributes = attributes(file);
    if (!attributes.isRegularFile()) {
      throw new IOException(
          attributes.isDirectory() ? "it is a directory" : "it is not a regular file");
    }
  }

  private static String list(Path directory, Predicate<Path> shown) throws IOException {
    if (!attributes(directory).isDirectory()) {
      throw new NotDirectoryException(directory.toString());
    }
    Map<String, Fields> entries = new TreeMap<>();
    boolean truncated = false;
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
      for (Path entry : stream) {
        truncated = entries.size() == MAX_ENTRIES;
        if (truncated) {
          break;
        }
        String name = String.valueOf(entry.getFileName());
        try {
          if (shown.test(entry)) {
            entries.put(name, describe(Fields.of("name", name), attributes(entry)));
          }
        } catch (NoSuchFileException deletedMeanwhile) {
          // It is no longer an entry.
        }
      }
    }
    Fields listing =
        Fields.of("path", directory.toString()).with("entries", Json.array(entries.values()));
    return (truncated ? listing.with("truncated", true) : listing).toString();
  }

  private static String info(Path file) throws IOException {
    BasicFileAttributes attributes = attributes(file);
    return describe(Fields.of("path", file.toString()), attributes)
        .with("created", attributes.creationTime().toString())
        .with("modified", attributes.lastModifiedTime().toString())
        .toString();
  }

  private static Fields describe(Fields named, BasicFileAttributes attributes) {
    String special = attributes.isSymbolicLink() ? "link" : "other";
    String type =
        attributes.isDirectory() ? "directory" : attributes.isRegularFile() ? "file" : special;
    return named.with("type", type).with("size", attributes.size());
  }

  private static String delete(Path file) throws IOException {
    if (!Files.isSymbolicLink(file)) {
      requireFile(file);
    }
    Files.delete(file);
    return "Deleted " + file;
  }

  private static BasicFileAttributes attributes(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
  }
}
