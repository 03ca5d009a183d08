package dev.patchbay.store;

import org.jspecify.annotations.Nullable;

/** What keeps a {@link Store}. Each failure is a {@link StoreException}. */
sealed interface Database extends AutoCloseable permits SqliteDatabase, PostgresDatabase {
  Dialect dialect();

  /** What messages call it. */
  String name();

  boolean exists();

  <T> T read(T ifEmpty, Store.Work<T> work);

  /** With no subject, no other write runs beside it. */
  <T> T write(@Nullable String subject, Store.Work<T> work);

  Feed newFeed();

  @Override
  void close();
}
