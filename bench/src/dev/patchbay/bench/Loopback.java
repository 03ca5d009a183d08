package dev.patchbay.bench;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The only address that anything here listens on or connects to. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private static final List<Path> SOCKET_TABLES =
      List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"));

  /** The address as those tables write it on a little-endian machine: plain, and mapped to IPv6. */
  private static final List<String> IN_TABLES =
      List.of("0100007F", "0000000000000000FFFF00000100007F");

  private static final String LISTENING = "0A";

  private Loopback() {}

  static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  static int freePort() throws IOException {
    try (ServerSocketChannel probe = ServerSocketChannel.open()) {
      return probe.bind(address(0)).socket().getLocalPort();
    }
  }

  static boolean accepts(int port) throws IOException {
    try (SocketChannel probe = SocketChannel.open()) {
      return probe.connect(address(port));
    } catch (ConnectException refused) {
      return false;
    }
  }

  /** Fails unless the kernel shows that this port is listened on, and on loopback alone. */
  static void requireConfined(int port) throws IOException {
    List<String> addresses = listeningAddresses(port);
    if (addresses.isEmpty() || !IN_TABLES.containsAll(addresses)) {
      throw new Failure("port " + port + " is not confined to " + HOST + ": " + addresses);
    }
  }

  private static List<String> listeningAddresses(int port) throws IOException {
    String wanted = "%04X".formatted(port);
    List<String> addresses = new ArrayList<>();
    for (Path table : SOCKET_TABLES.stream().filter(Files::exists).toList()) {
      for (String row : Files.readAllLines(table)) {
        // slot, local address and port, remote address and port, state
        String[] fields = row.trim().split("[ :]+", 7);
        if (fields[2].equals(wanted) && fields[5].equals(LISTENING)) {
          addresses.add(fields[1]);
        }
      }
    }
    return addresses;
  }
}
