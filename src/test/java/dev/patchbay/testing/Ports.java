package dev.patchbay.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** For a program that must be told its port before it starts. */
public final class Ports {
  private Ports() {}

  public static int free() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    }
  }
}
