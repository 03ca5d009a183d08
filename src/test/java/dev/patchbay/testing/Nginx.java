package dev.patchbay.testing;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real nginx with the project's own config, in front of three nodes. Tag its users "nginx". */
public final class Nginx {
  private static final String TEMP_PATHS =
      "client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;";

  private Nginx() {}

  /** Gives the cluster as its clients see it. */
  public static Patchbay before(Sandbox sandbox, List<Patchbay> nodes) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    int port = Ports.free();
    String config =
        Files.readString(Checkout.LAUNCHER.resolveSibling("deploy/nginx.conf"))
            .replace("listen 12006", "listen 127.0.0.1:" + port)
            .replace("http {", "http { " + TEMP_PATHS);
    for (int i = 0; i < nodes.size(); i++) {
      config = config.replace("node" + (i + 1) + ":12006", nodes.get(i).url().getAuthority());
    }
    Path folder = sandbox.newFolder();
    // The user counts only for root, where some builds would look for a group that is not there.
    Child nginx =
        sandbox.start(
            new ProcessBuilder(
                Checkout.program("nginx"),
                "-p",
                folder.toString(),
                "-e",
                "stderr",
                "-c",
                Sandbox.write(folder.resolve("nginx.conf"), config).toString(),
                "-g",
                "daemon off; pid nginx.pid; error_log stderr; user root;"));
    Wait.until("nginx listens", () -> accepts(loopback, port));
    return new Patchbay(sandbox, nginx, URI.create("http://127.0.0.1:" + port + "/mcp"));
  }

  private static boolean accepts(InetAddress address, int port) throws IOException {
    try {
      new Socket(address, port).close();
      return true;
    } catch (ConnectException notYet) {
      return false;
    }
  }
}
