package dev.patchbay.cluster;

import dev.patchbay.config.Reach;
import dev.patchbay.endpoint.Cluster;
import dev.patchbay.endpoint.Replies;
import dev.patchbay.io.Background;
import dev.patchbay.io.Digests;
import dev.patchbay.io.Futures;
import dev.patchbay.net.Outbound;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Changes;
import dev.patchbay.store.Store;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** The nodes that share one PostgreSQL database, as one of them sees them. */
public final class Fleet implements Cluster {
  private static final int NAME_LENGTH = 12;
  private static final char AFTER_NAME = '_';

  private final String self =
      Digests.sha256(UUID.randomUUID().toString()).substring(0, NAME_LENGTH);
  private final Background thread = new Background("cluster");
  private final Map<String, Peer> peers = new HashMap<>();
  private final Store store;
  private final Context loop;
  private final Outbound outbound;
  private final NodeAddress address;
  private final NodeKeys keys;
  private final Members members;
  private Set<String> others = Set.of();
  private volatile boolean left;

  private Fleet(Store store, Context loop, Outbound outbound, NodeAddress address) {
    this.store = store;
    this.loop = loop;
    this.outbound = outbound;
    this.address = address;
    this.keys = NodeKeys.of(store);
    this.members = new Members(store, self);
  }

  /** Blocks. The node is not known to the others until it joins. */
  public static Fleet following(
      Store store, Changes changes, Context loop, Outbound outbound, NodeAddress address) {
    Fleet fleet = new Fleet(store, loop, outbound, address);
    changes.follow(Members.TOPIC, () -> fleet.thread.run(fleet::look));
    Futures.await(loop, fleet::refresh);
    return fleet;
  }

  @Override
  public Future<Void> join(int port) {
    return offLoop(
        () -> {
          URI url = address.at(port, store);
          beat(url);
          thread.repeat(Members.BEAT_MILLIS, () -> beat(url));
          LoggerFactory.getLogger(Fleet.class)
              .info("This is node {}, which the others reach at {}", self, url);
        });
  }

  private void beat(URI url) {
    if (!left) {
      show(members.beat(url));
    }
  }

  @Override
  public Future<Void> refresh() {
    return offLoop(this::look);
  }

  @Override
  public Future<Void> leave() {
    left = true;
    return offLoop(() -> members.remove(self));
  }

  private Future<Void> offLoop(Runnable work) {
    return Futures.offLoop(loop, thread::run, Executors.callable(work)).mapEmpty();
  }

  private void look() {
    show(members.others());
  }

  private void show(List<Members.Member> found) {
    loop.runOnContext(now -> update(found));
  }

  private void update(List<Members.Member> found) {
    Map<String, Peer> before = new HashMap<>(peers);
    peers.clear();
    for (Members.Member member : found) {
      Peer peer = Objects.requireNonNullElseGet(before.remove(member.name()), () -> meet(member));
      peer.seenAs(member);
      peers.put(member.name(), peer);
    }
    recount();
    // One that has left in good order is still sending its last answers.
    before
        .values()
        .forEach(gone -> loop.owner().setTimer(Members.BEAT_MILLIS, timer -> gone.abandon()));
  }

  private Peer meet(Members.Member member) {
    return new Peer(
        loop.owner(),
        member,
        outbound.origin(member.url(), Reach.ANYWHERE),
        keys.keyOf(member.name()),
        this::recount);
  }

  private void recount() {
    others =
        peers.entrySet().stream()
            .filter(peer -> peer.getValue().isReachable())
            .map(Map.Entry::getKey)
            .collect(Collectors.toUnmodifiableSet());
  }

  @Override
  public String name() {
    return keys.clusterName();
  }

  @Override
  public String self() {
    return self;
  }

  @Override
  public Set<String> others() {
    return others;
  }

  /** Rounded up, so that no limit leaves a node with nothing. */
  @Override
  public int shareOf(int limit) {
    return -Math.floorDiv(-limit, others.size() + 1);
  }

  @Override
  public String newId() {
    return self + AFTER_NAME + UUID.randomUUID();
  }

  @Override
  public String nodeOf(String id) {
    return id.indexOf(AFTER_NAME) == NAME_LENGTH ? id.substring(0, NAME_LENGTH) : self;
  }

  @Override
  public boolean isElsewhere(String id) {
    return !nodeOf(id).equals(self);
  }

  @Override
  public boolean isFromNode(HttpServerRequest request) {
    return keys.fits(self, request.getHeader(NodeKeys.HEADER));
  }

  @Override
  public Future<Boolean> send(String node, Json errand, MultiMap headers, Replies replies) {
    return deliver(node, PATH, new ErrandDelivery(errand, headers, replies));
  }

  /** A request goes one hop at most, so it cannot go round in circles. */
  @Override
  public void forward(String id, HttpServerRequest request, Buffer body) {
    PageDelivery page = new PageDelivery(request, body);
    Future<Boolean> delivered =
        request.headers().contains(NodeKeys.HEADER)
            ? Future.succeededFuture(false)
            : deliver(nodeOf(id), request.uri(), page);
    delivered.onComplete(
        (sent, broken) -> {
          if (broken != null || !sent) {
            page.fail();
          }
        });
  }

  /** A name is only ever looked up, so no id can lead to an address that is not a node's. */
  private Future<Boolean> deliver(String node, String target, Peer.Delivery delivery) {
    Peer peer = peers.get(node);
    return peer == null || !peer.isReachable()
        ? Future.succeededFuture(false)
        : peer.deliver(target, delivery);
  }
}
