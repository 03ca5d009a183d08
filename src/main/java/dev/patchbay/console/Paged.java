package dev.patchbay.console;

import java.util.List;

/**
 * The part of a long list that the parameter {@code page} asks for.
 *
 * @param previous the address of the page before, and {@code next} that of the one after; empty
 *     where there is none
 */
public record Paged<T>(List<T> items, String previous, String next, String summary) {
  private static final int SIZE = 50;

  public static <T> Paged<T> of(List<T> all, Visit visit) {
    int last = Math.max(1, (all.size() + SIZE - 1) / SIZE);
    int page = (int) Math.max(1, Math.min(last, visit.number("page", 1)));
    int from = (page - 1) * SIZE;
    int to = Math.min(all.size(), from + SIZE);
    return new Paged<>(
        all.subList(from, to),
        page > 1 ? visit.with("page", page - 1) : "",
        page < last ? visit.with("page", page + 1) : "",
        Formats.number(from + 1L)
            + " to "
            + Formats.number(to)
            + " of "
            + Formats.number(all.size()));
  }
}
