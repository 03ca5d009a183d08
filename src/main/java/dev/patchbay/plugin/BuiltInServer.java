package dev.patchbay.plugin;

import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.tool.Toolbox;
import dev.patchbay.upstream.LocalServer;
import java.nio.file.Files;
import org.slf4j.LoggerFactory;

/** Serves one of Patchbay's own plugins. They are records, so an unchanged one is not restarted. */
record BuiltInServer(Setup setup, Plugin plugin) implements LocalServer {
  @Override
  public Service start() throws Exception {
    if (Files.exists(setup.module())) {
      LoggerFactory.getLogger(BuiltInServer.class)
          .info(
              "{} is passed over for Patchbay's own plugin. To run it, use \"type\": \"external\".",
              setup.module());
    }
    return Toolbox.failingInResults(Tools.enabled(setup, plugin.tools(setup)));
  }

  @Override
  public String label() {
    return setup.label();
  }
}
