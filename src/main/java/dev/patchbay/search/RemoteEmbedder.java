package dev.patchbay.search;

import dev.patchbay.config.Reach;
import dev.patchbay.config.SearchSettings.Endpoint;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;

/** A model behind an API like OpenAI's. */
record RemoteEmbedder(Endpoint endpoint, Web web) implements Embedder {
  @Override
  public String name() {
    return "endpoint:" + endpoint.model();
  }

  @Override
  public double minSimilarity() {
    return endpoint.minSimilarity();
  }

  @Override
  public boolean understands(String text) {
    return true;
  }

  @Override
  public List<Vector> embed(List<String> texts) {
    List<Json> data;
    try {
      data = Json.parse(post(texts)).fields().elements("data");
    } catch (RpcException e) {
      throw failure("did not answer in JSON. Check \"url\".");
    }
    if (data.size() != texts.size()) {
      throw failure("gave " + data.size() + " vectors for " + texts.size() + " texts.");
    }
    return data.stream()
        .map(Json::fields)
        .sorted(Comparator.comparingLong(item -> item.integer("index", 0)))
        .map(item -> vectorOf(item.elements("embedding")))
        .toList();
  }

  /** The body of a refusal is not shown, since some repeat the key. */
  private byte[] post(List<String> texts) {
    WebRequest request =
        WebRequest.of("POST", endpoint.url(), Reach.ANYWHERE)
            .withHeader("Content-Type", "application/json")
            .withBody(
                Fields.of("model", endpoint.model())
                    .with("input", Json.arrayOfText(texts))
                    .toBytes());
    try {
      WebReply reply =
          web.send(
              endpoint.apiKey().isEmpty()
                  ? request
                  : request.withHeader("Authorization", "Bearer " + endpoint.apiKey()));
      if (!reply.isOk()) {
        throw failure(
            "answered with HTTP " + reply.status() + ". Check \"url\", \"model\" and \"apiKey\".");
      }
      return reply.body();
    } catch (IOException e) {
      throw failure("cannot be reached. " + e.getMessage() + ".");
    }
  }

  private Vector vectorOf(List<Json> numbers) {
    if (numbers.isEmpty() || !numbers.stream().allMatch(Json::isNumber)) {
      throw failure("gave an \"embedding\" that is not a list of numbers.");
    }
    float[] embedding = new float[numbers.size()];
    for (int i = 0; i < embedding.length; i++) {
      embedding[i] = Float.parseFloat(numbers.get(i).toString());
    }
    return Vector.of(embedding);
  }

  private EmbeddingException failure(String problem) {
    return new EmbeddingException("The embedding model " + endpoint + " " + problem);
  }
}
