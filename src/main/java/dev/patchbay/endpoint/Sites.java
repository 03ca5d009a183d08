package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Identity;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands the requests that are not the protocol's to the site that serves them. */
record Sites(List<Site> all, Gatekeeper gatekeeper, Admission admission, Buffers buffers)
    implements Reception {
  @Nullable Site serving(String path) {
    return all.stream().filter(site -> site.serves(path)).findFirst().orElse(null);
  }

  @Override
  public String baseUrl(HttpServerRequest request) {
    return gatekeeper.baseUrl(request);
  }

  @Override
  public Future<Identity> admit(HttpServerRequest request) {
    return admission.admit(request.headers(), null, () -> baseUrl(request));
  }

  @Override
  public boolean stillAdmits(Identity client) {
    return admission.stillAdmits(client);
  }

  @Override
  public Future<byte[]> read(HttpServerRequest request, int maxBytes) {
    Gateway gateway = admission.gateway();
    return new SiteBody(request, maxBytes, buffers)
        .read(gateway.vertx(), gateway.limits().stalledClient());
  }

  @Override
  public Future<Void> track(HttpServerRequest request, Future<Void> write, int size) {
    ClientSocket socket = new ClientSocket(request);
    buffers.new Backlog(true, socket::progress, socket::close).track(write, size);
    return write;
  }
}
