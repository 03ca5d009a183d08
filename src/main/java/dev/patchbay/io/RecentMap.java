package dev.patchbay.io;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that forgets its least recently used entry rather than grow past a bound. */
public final class RecentMap<K, V> extends LinkedHashMap<K, V> {
  private final int capacity;

  public RecentMap(int capacity) {
    super(4, 0.75f, true);
    this.capacity = capacity;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > capacity;
  }
}
