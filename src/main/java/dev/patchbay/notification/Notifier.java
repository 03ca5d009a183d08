package dev.patchbay.notification;

import dev.patchbay.builtin.Backend;
import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.config.EmailSettings;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.protocol.Fields;
import dev.patchbay.servers.Catalogs;
import dev.patchbay.servers.ToolChange;
import dev.patchbay.store.Store;
import dev.patchbay.upstream.LocalCall;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A running gateway's notifications. */
public record Notifier(Store store, Supplier<EmailSettings> email)
    implements Monitor, Backend, Catalogs.Listener, AutoCloseable {
  @Override
  public Set<BuiltinTool> tools() {
    return Set.of();
  }

  @Override
  public Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call) {
    throw new IllegalArgumentException(tool.toolName());
  }

  @Override
  public void toolsChanged(String workspace, ServerConfig server, List<ToolChange> changes) {}

  @Override
  public void close() {}
}
