package dev.patchbay.e2e.faults;

import dev.patchbay.testing.Mock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Listens on loopback, and joins each connection to another port there. */
final class Relay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  /** Opens the other side for a new connection, which it may read from first. */
  interface Route {
    Socket connect(Socket incoming) throws IOException;
  }

  private final ServerSocket listener;
  private final Route route;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Relay(ServerSocket unbound, Route route) throws IOException {
    this.listener = unbound;
    this.route = route;
    listener.bind(new InetSocketAddress(LOOPBACK, 0));
    threads.execute(this::accept);
  }

  static Relay inFrontOf(Mock server, ServerSocket unbound) throws IOException {
    return new Relay(unbound, incoming -> connectTo(URI.create(server.url()).getPort()));
  }

  static Socket connectTo(int port) throws IOException {
    return new Socket(LOOPBACK, port);
  }

  int port() {
    return listener.getLocalPort();
  }

  int openConnections() {
    return open.size();
  }

  private void accept() {
    try {
      while (true) {
        Socket incoming = listener.accept();
        open.add(incoming);
        threads.execute(() -> join(incoming));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void join(Socket incoming) {
    try (incoming;
        Socket outgoing = route.connect(incoming)) {
      threads.execute(() -> copy(outgoing, incoming));
      copy(incoming, outgoing);
    } catch (IOException refused) {
      // The gateway sees the connection close.
    } finally {
      open.remove(incoming);
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      to.setTcpNoDelay(true);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException hungUp) {
      // Either side may hang up at any time, and the other is then closed.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : open) {
      socket.close();
    }
    threads.shutdown();
  }
}
