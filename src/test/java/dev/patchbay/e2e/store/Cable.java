package dev.patchbay.e2e.store;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/** The network between a node and its database, with the faults that neither end can make. */
final class Cable implements AutoCloseable {
  private final InetAddress loopback = InetAddress.getLoopbackAddress();
  private final ServerSocket front = new ServerSocket(0, 50, loopback);
  private final List<Link> links = new CopyOnWriteArrayList<>();
  private final AtomicReference<String> doomedWrite = new AtomicReference<>();

  private interface Pump {
    void run() throws IOException;
  }

  Cable(int databasePort) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket node = front.accept();
            try {
              links.add(new Link(node, new Socket(loopback, databasePort)));
            } catch (ConnectException e) {
              node.close();
            }
          }
        });
  }

  int port() {
    return front.getLocalPort();
  }

  /** The connections that are open stay so, and carry nothing more. New ones work. */
  void silenceConnections() {
    links.forEach(link -> link.silent = true);
  }

  /** The next transaction that sends this text commits, and is cut off before it hears so. */
  void loseTheAnswerToAWriteWith(String text) {
    doomedWrite.set(text);
  }

  private static void inBackground(Pump pump) {
    Thread thread =
        new Thread(
            () -> {
              try {
                pump.run();
              } catch (IOException closed) {
                // That is how each ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private final class Link {
    private final Socket node;
    private final Socket database;
    private volatile boolean silent;
    private volatile boolean doomed;

    Link(Socket node, Socket database) {
      this.node = node;
      this.database = database;
      inBackground(() -> carry(node, database));
      inBackground(() -> carry(database, node));
    }

    private void carry(Socket from, Socket to) throws IOException {
      try (from;
          to) {
        to.setTcpNoDelay(true);
        byte[] buffer = new byte[1 << 16];
        for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
          String text = new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
          String mark = doomedWrite.get();
          doomed |= mark != null && text.contains(mark);
          if (doomed && from == database && text.contains("COMMIT")) {
            doomedWrite.set(null);
            return;
          }
          if (!silent) {
            to.getOutputStream().write(buffer, 0, length);
          }
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    front.close();
    for (Link link : links) {
      link.node.close();
    }
  }
}
