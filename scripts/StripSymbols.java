import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Takes native debug symbols out of a jar, in place. They are two thirds of ONNX Runtime's. */
final class StripSymbols {
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        Stream<Path> files = Files.walk(jar.getPath("/"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.toString().matches(".*(\\.pdb|\\.dSYM/.*)")) {
          Files.delete(file);
        }
      }
    }
  }
}
