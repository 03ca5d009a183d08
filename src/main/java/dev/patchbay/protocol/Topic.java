package dev.patchbay.protocol;

import org.jspecify.annotations.Nullable;

/** One resource or task that a client can follow. */
public record Topic(Kind kind, String name) {
  /** What can be followed, with its spelling in a listen filter and in a notification. */
  public enum Kind {
    RESOURCE("resourceSubscriptions", "uri"),
    TASK("taskIds", "taskId");

    public final String filter;
    public final String param;

    Kind(String filter, String param) {
      this.filter = filter;
      this.param = param;
    }
  }

  /** The topic that a notification is about, if it is of that sort. */
  public static @Nullable Topic of(Message notification) {
    Kind kind =
        switch (notification.method()) {
          case Method.RESOURCE_UPDATED -> Kind.RESOURCE;
          case Method.TASK_STATUS, Method.LEGACY_TASK_STATUS -> Kind.TASK;
          default -> null;
        };
    String name = kind == null ? null : notification.params().text(kind.param);
    return kind == null || name == null ? null : new Topic(kind, name);
  }

  /** The task on whose behalf a legacy server sends this message, if there is one. */
  public static @Nullable Topic relatedTask(Message message) {
    String id = message.meta().fields(Meta.RELATED_TASK).text(Kind.TASK.param);
    return id == null ? null : new Topic(Kind.TASK, id);
  }

  /** A server may report a change to a part of the resource that was subscribed to. */
  public boolean covers(Topic other) {
    if (kind != Kind.RESOURCE || other.kind != kind || name.length() >= other.name.length()) {
      return equals(other);
    }
    return other.name.startsWith(name)
        && (name.endsWith("/") || "/#?".indexOf(other.name.charAt(name.length())) >= 0);
  }
}
