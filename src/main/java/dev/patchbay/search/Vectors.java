package dev.patchbay.search;

import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** One model's vectors of all passages, in memory. Any thread may compare while one catches up. */
final class Vectors {
  private final String model;
  private final int dimensions;
  private final List<VectorBlock> blocks = new CopyOnWriteArrayList<>();

  /** No passage up to this one will get a vector that is not here. */
  private long settled;

  private final Set<Long> pastSettled = new HashSet<>();
  private int roomWhenChecked;

  Vectors(String model, int dimensions) {
    this.model = model;
    this.dimensions = dimensions;
  }

  /** Removed passages are in no scope, and so may stay until they take much room. */
  boolean canServe(Sql sql, String wanted, int size) throws SQLException {
    if (!model.equals(wanted) || dimensions != size) {
      return false;
    }
    if (room() <= roomWhenChecked * 1.25) {
      return true;
    }
    roomWhenChecked = room();
    long live = Leases.number(sql, "SELECT COUNT(*)" + StoredVectors.OF_MODEL, model);
    return room() <= live * 1.25 + VectorBlock.CAPACITY;
  }

  private int room() {
    return blocks.size() * VectorBlock.CAPACITY;
  }

  /** Takes in what any process has embedded since the last time. */
  void catchUp(Sql sql) throws SQLException {
    long settledNow = Leases.settled(sql, model);
    sql.query(
        "SELECT passage, vector" + StoredVectors.OF_MODEL + " AND passage > ? ORDER BY passage",
        row -> {
          long passage = row.getLong(1);
          if (passage <= settledNow ? !pastSettled.remove(passage) : pastSettled.add(passage)) {
            add(passage, new Vector(row.getBytes(2)));
          }
          settled = Math.min(passage, settledNow);
          return true;
        },
        model,
        settled);
  }

  private void add(long passage, Vector vector) {
    if (blocks.isEmpty() || blocks.get(blocks.size() - 1).isFull()) {
      blocks.add(new VectorBlock(dimensions));
    }
    blocks.get(blocks.size() - 1).add(passage, vector);
  }

  Scores compareWith(Vector query) {
    Scores scores = new Scores(room());
    blocks.forEach(block -> block.compare(query, scores));
    return scores;
  }
}
