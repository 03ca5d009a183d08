package dev.patchbay.endpoint;

import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;

/** Gathers the answers to a batch into one array. Events go out as they come. */
final class BatchReplies implements Replies {
  static final int MAX_SIZE = 1000;

  private final Replies whole;
  private final List<Json> answers = new ArrayList<>();
  private int outstanding;

  BatchReplies(Replies whole, int size) {
    this.whole = whole;
    this.outstanding = size;
  }

  @Override
  public boolean send(Json event) {
    return whole.send(event);
  }

  @Override
  public void finish(Json answer, int status) {
    answers.add(answer);
    drop();
  }

  @Override
  public void drop() {
    if (--outstanding > 0) {
      return;
    }
    if (answers.isEmpty()) {
      whole.drop();
    } else {
      whole.finish(Json.array(answers), 200);
    }
  }
}
