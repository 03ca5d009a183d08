package dev.patchbay.console;

import java.util.Locale;

/** The parts of the console, in the order of its navigation. Each owns the paths below its own. */
public enum Section {
  OVERVIEW("Overview", "/", ""),
  SERVERS("Servers", "/servers", ""),
  TOOLS("Tools", "/tools", ""),
  PLAYGROUND("Playground", "/playground", ""),
  LIBRARY("Library", "/library", ""),
  ACTIVITY("Activity", "/activity", "Watch"),
  NOTIFICATIONS("Notifications", "/notifications", ""),
  CLIENTS("Clients and keys", "/clients", "Access"),
  CONNECTIONS("Connections", "/connections", ""),
  WORKSPACES("Workspaces", "/workspaces", "");

  public final String label;
  public final String path;

  /** The title of the group that it starts, if it starts one. */
  public final String heading;

  Section(String label, String path, String heading) {
    this.label = label;
    this.path = path;
    this.heading = heading;
  }

  /** Also the name of its icon. The overview's fragments are below {@code /overview}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isOpenTo(Visit visit) {
    return this == WORKSPACES ? visit.isOperator() : this != SERVERS || visit.isAdmin();
  }

  public boolean owns(String other) {
    return other.equals(path) || (other + "/").startsWith("/" + id() + "/");
  }
}
