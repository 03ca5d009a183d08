package dev.patchbay.console.workbench;

import dev.patchbay.console.Visit;
import java.util.List;

/**
 * Which part of a list to ask the store for.
 *
 * @param number counted from 1
 */
public record Paging(long number) {
  public static final int SIZE = 50;

  public static Paging of(Visit visit) {
    return new Paging(Math.max(1, Math.min(Integer.MAX_VALUE, visit.number("page", 1))));
  }

  public long offset() {
    return (number - 1) * SIZE;
  }

  public long end(long total) {
    return Math.min(total, offset() + SIZE);
  }

  public <T> List<T> cut(List<T> all) {
    return all.stream().skip(offset()).limit(SIZE).toList();
  }
}
