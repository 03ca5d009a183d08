package dev.patchbay.bench;

/** What is asked of a gateway. One process serves these in order, so the lightest come first. */
enum Workload {
  SMALL_STDIO("Small call, 32 in flight, stdio server", Call.Kind.ECHO, 32),
  SMALL_HTTP("Small call, 32 in flight, HTTP server", Call.Kind.ECHO, 32),
  SINGLE("One call at a time", Call.Kind.ECHO, 1),
  LIST("`tools/list`, 1,000 tools, 4 in flight", Call.Kind.LIST, 4),
  LARGE("1 MB result, 4 in flight", Call.Kind.LARGE, 4),
  LAUNCH("Launch to first `tools/list`", Call.Kind.LIST, 1);

  final String title;
  final Call.Kind kind;
  final int inFlight;

  Workload(String title, Call.Kind kind, int inFlight) {
    this.title = title;
    this.kind = kind;
    this.inFlight = inFlight;
  }

  boolean appliesTo(Route route) {
    return this != (route.server().isHttp() ? SMALL_STDIO : SMALL_HTTP);
  }

  /** All sixteen routes would take too long, so a default run has those that tell the most. */
  boolean runsByDefaultOn(Route route) {
    return switch (this) {
      case SMALL_STDIO -> route.client().isHttp() || route.server().era == Era.LEGACY;
      case SMALL_HTTP -> !route.bridgesEras();
      case SINGLE, LIST, LARGE -> Route.MAIN.contains(route);
      case LAUNCH ->
          route.client().isHttp()
              ? route.equals(new Route(Side.HTTP_LEGACY, Side.STDIO_LEGACY))
              : route.server().era == Era.LEGACY;
    };
  }
}
