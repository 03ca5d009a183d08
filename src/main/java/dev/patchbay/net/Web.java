package dev.patchbay.net;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Reach;
import dev.patchbay.config.Target;
import dev.patchbay.io.Futures;
import dev.patchbay.io.RecentMap;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpMethod;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Blocking HTTP for features, with the relay's proxies, trust and address guard. */
public final class Web {
  private static final int MAX_REDIRECTS = 5;
  private static final int KEPT_ORIGINS = 64;

  private record OriginKey(String scheme, String authority, Reach reach) {}

  private interface Waiting {
    WebReply until(CompletableFuture<WebReply> reply)
        throws ExecutionException, TimeoutException, InterruptedException;
  }

  private final Context loop;
  private final Outbound outbound;
  private final String userAgent;
  private final Map<OriginKey, Origin> origins = new RecentMap<>(KEPT_ORIGINS);

  public Web(Context loop, Outbound outbound, String userAgent) {
    this.loop = loop;
    this.outbound = outbound;
    this.userAgent = userAgent;
  }

  /**
   * Gives the reply, whatever its status. Call from any thread but the event loop.
   *
   * @throws IOException with a message that names the host and the cause, and no other part of the
   *     URL
   */
  public WebReply send(WebRequest request) throws IOException {
    return await(
        request,
        part -> {},
        reply -> reply.get(request.timeout().toMillis(), TimeUnit.MILLISECONDS));
  }

  /**
   * As {@link #send}, and hands the body of a success to the reader as it comes, on the calling
   * thread. The request's timeout is how long the server may stay silent.
   */
  public WebReply stream(WebRequest request, Consumer<byte[]> reader) throws IOException {
    BlockingQueue<Optional<byte[]>> parts = new LinkedBlockingQueue<>();
    return await(
        request,
        part -> parts.add(Optional.of(part)),
        reply -> {
          var unused = reply.whenComplete((whole, failure) -> parts.add(Optional.empty()));
          while (true) {
            Optional<byte[]> part = parts.poll(request.timeout().toMillis(), TimeUnit.MILLISECONDS);
            if (part == null) {
              throw new TimeoutException();
            }
            if (part.isEmpty()) {
              return reply.get();
            }
            reader.accept(part.get());
          }
        });
  }

  private WebReply await(WebRequest request, Consumer<byte[]> onPart, Waiting waiting)
      throws IOException {
    CompletableFuture<WebReply> reply = new CompletableFuture<>();
    loop.runOnContext(
        now ->
            follow(request, MAX_REDIRECTS, reply, onPart)
                .onSuccess(reply::complete)
                .onFailure(reply::completeExceptionally));
    String host = request.url().getHost();
    try {
      return waiting.until(reply);
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      throw new IOException(
          "The request to " + host + " failed: " + Failures.explain(cause), cause);
    } catch (TimeoutException e) {
      long seconds = request.timeout().plusMillis(999).toSeconds();
      throw new IOException(host + " did not answer within " + seconds + " s");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The request to " + host + " was cancelled");
    } finally {
      reply.cancel(false);
    }
  }

  private Future<WebReply> follow(
      WebRequest request, int redirectsLeft, CompletableFuture<?> wanted, Consumer<byte[]> onPart) {
    return Futures.attempt(() -> exchange(request, wanted, onPart))
        .compose(
            reply -> {
              WebRequest next = redirect(request, reply);
              if (next != null && redirectsLeft == 0) {
                return Future.failedFuture("there were more than " + MAX_REDIRECTS + " redirects");
              }
              return next == null
                  ? Future.succeededFuture(reply)
                  : follow(next, redirectsLeft - 1, wanted, onPart);
            });
  }

  /** Headers and bodies may hold credentials, so another origin gets only a bare GET. */
  private @Nullable WebRequest redirect(WebRequest request, WebReply reply) {
    String location = reply.headers().get("location");
    if (location == null || !List.of(301, 302, 303, 307, 308).contains(reply.status())) {
      return null;
    }
    URI next = resolve(request.url(), location);
    boolean sameOrigin = origin(request).contains(next);
    boolean becomesGet =
        request.method().equals("GET")
            || reply.status() == 303
            || (reply.status() < 303 && request.method().equals("POST"));
    if (becomesGet) {
      return request.asGetAt(next, sameOrigin ? request.headers() : Map.of());
    }
    return sameOrigin ? request.repeatedAt(next) : null;
  }

  /** The parser's own message would repeat the URL. Real servers do leave spaces in one. */
  private static URI resolve(URI from, String location) {
    try {
      return Target.Remote.parseUrl(Origin.resolve(from, location.replace(" ", "%20")).toString());
    } catch (IllegalArgumentException | ConfigException e) {
      throw new ConfigException("it redirects to something that is not an http or https URL");
    }
  }

  private Origin origin(WebRequest request) {
    URI url = request.url();
    return origins.computeIfAbsent(
        new OriginKey(url.getScheme(), url.getRawAuthority(), request.reach()),
        key -> outbound.origin(url, key.reach));
  }

  private Future<WebReply> exchange(
      WebRequest request, CompletableFuture<?> wanted, Consumer<byte[]> onPart) {
    if (!request.url().getScheme().matches("(?i)https?")) {
      return Future.failedFuture("only http and https URLs are followed");
    }
    request.check().accept(request.url());
    return origin(request)
        .request(Origin.pathOf(request.url()))
        .compose(
            outgoing -> {
              if (wanted.isDone()) {
                outgoing.abort();
                return Future.failedFuture("it is no longer wanted");
              }
              var unused =
                  wanted.whenComplete(
                      (reply, failure) -> loop.runOnContext(now -> outgoing.abort()));
              outgoing.headers().set("User-Agent", userAgent);
              String user = request.url().getUserInfo();
              if (user != null) {
                outgoing.headers().set("Authorization", Origin.basicAuth(user));
              }
              request.headers().forEach(outgoing.headers()::set);
              return outgoing.send(
                  HttpMethod.valueOf(request.method()),
                  request.body().length,
                  out -> out.writeBytes(request.body()));
            })
        .compose(response -> read(request, response, onPart));
  }

  private static Future<WebReply> read(
      WebRequest request, Response response, Consumer<byte[]> onPart) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    return response
        .read(
            chunk -> {
              byte[] part = ByteBufUtil.getBytes(chunk);
              body.writeBytes(part);
              if (body.size() > request.maxReplyBytes()) {
                response.abort();
              } else if (response.status() / 100 == 2) {
                onPart.accept(part);
              }
            })
        .transform(
            (ended, failure) -> {
              if (body.size() > request.maxReplyBytes()) {
                return Future.failedFuture(
                    "the reply is larger than the limit of " + request.maxReplyBytes() + " bytes");
              }
              return failure != null
                  ? Future.failedFuture(failure)
                  : Future.succeededFuture(
                      new WebReply(
                          request.url(),
                          response.status(),
                          response.headers(),
                          body.toByteArray()));
            });
  }
}
