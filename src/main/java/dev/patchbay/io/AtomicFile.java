package dev.patchbay.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;

/** Replaces a file in one step, so that a reader or a crash finds all of the old or of the new. */
public final class AtomicFile {
  private AtomicFile() {}

  public static void write(Path file, byte[] content) throws IOException {
    boolean replaces = Files.exists(file);
    // A rename would not ask.
    if (replaces && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Path draft = file.resolveSibling(".patchbay-" + UUID.randomUUID());
    Files.createDirectories(draft.getParent());
    try {
      try (FileChannel out = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        if (replaces) {
          copyAccess(file, draft);
        }
        Channels.newOutputStream(out).write(content);
        out.force(false);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void copyAccess(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view == null) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
    view.setPermissions(old.permissions());
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException notPermitted) {
      // Only root can give a file away. Like an editor, we then become its owner.
    }
  }
}
