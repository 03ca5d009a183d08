package dev.patchbay.search;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.util.Utils;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/** Runs all-MiniLM-L6-v2, on the calling thread alone. Several threads may call at once. */
final class MiniLm {
  private static final int DIMENSIONS = 384;

  /** The model reads 256 tokens, two of which mark the start and the end. */
  private static final int WINDOW = 254;

  private static final long START = 101;
  private static final long END = 102;

  private final OrtEnvironment runtime = OrtEnvironment.getEnvironment();
  private final HuggingFaceTokenizer tokenizer;
  private final OrtSession session;

  MiniLm() throws IOException, OrtException, ReflectiveOperationException {
    runtime.setTelemetry(false);
    removeUnpackedRuntime();
    tokenizer = loadTokenizer();
    try (InputStream weights = resource(".onnx");
        OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      session = runtime.createSession(weights.readAllBytes(), options);
    }
  }

  /** Its native libraries would otherwise be unpacked into the user's home, and stay there. */
  private static HuggingFaceTokenizer loadTokenizer() throws IOException {
    Path unpacked = Files.createTempDirectory("patchbay-tokenizer");
    System.setProperty("DJL_CACHE_DIR", unpacked.toString());
    System.setProperty("jna.tmpdir", unpacked.toString());
    try (InputStream vocabulary = resource("-tokenizer.json")) {
      return HuggingFaceTokenizer.newInstance(
          vocabulary,
          Map.of("padding", "false", "truncation", "false", "addSpecialTokens", "false"));
    } finally {
      Utils.deleteQuietly(unpacked);
    }
  }

  private static InputStream resource(String ending) {
    return Objects.requireNonNull(
        MiniLm.class.getResourceAsStream("/" + LocalEmbedder.NAME + ending));
  }

  /** It would delete its copy only on an orderly exit, and so leave 16 MB behind for most runs. */
  private static void removeUnpackedRuntime() throws ReflectiveOperationException {
    Field folder = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
    folder.setAccessible(true);
    Utils.deleteQuietly((Path) folder.get(null));
  }

  /** The sum over all tokens. A long text is read in windows of equal length. */
  float[] embed(String text) {
    long[] tokens = tokenizer.encode(text).getIds();
    int windows = Math.max(1, (tokens.length + WINDOW - 1) / WINDOW);
    float[] sum = new float[DIMENSIONS];
    for (int i = 0; i < windows; i++) {
      int from = i * tokens.length / windows;
      int length = (i + 1) * tokens.length / windows - from;
      long[] window = new long[length + 2];
      window[0] = START;
      System.arraycopy(tokens, from, window, 1, length);
      window[length + 1] = END;
      addTo(sum, window);
    }
    return sum;
  }

  private void addTo(float[] sum, long[] window) {
    long[] ones = new long[window.length];
    Arrays.fill(ones, 1);
    try (OnnxTensor ids = tensor(window);
        OnnxTensor mask = tensor(ones);
        OnnxTensor types = tensor(new long[window.length]);
        OrtSession.Result result =
            session.run(
                Map.of("input_ids", ids, "attention_mask", mask, "token_type_ids", types))) {
      FloatBuffer states = ((OnnxTensor) result.get(0)).getFloatBuffer();
      for (int i = 0; states.hasRemaining(); i++) {
        sum[i % DIMENSIONS] += states.get();
      }
    } catch (OrtException e) {
      throw new EmbeddingException("The built-in embedding model failed: " + e.getMessage() + ".");
    }
  }

  private OnnxTensor tensor(long[] row) throws OrtException {
    return OnnxTensor.createTensor(runtime, new long[][] {row});
  }
}
