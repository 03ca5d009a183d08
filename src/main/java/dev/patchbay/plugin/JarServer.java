package dev.patchbay.plugin;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Message;
import dev.patchbay.tool.Toolbox;
import dev.patchbay.upstream.LocalCall;
import dev.patchbay.upstream.LocalServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ServiceLoader;

/** Serves the plugin in a jar, which has a class loader of its own. */
record JarServer(Setup setup) implements LocalServer {
  @Override
  public Service start() throws Exception {
    if (!Files.isRegularFile(setup.module())) {
      throw new ConfigException("there is no file " + setup.module() + ". Check \"module\".");
    }
    URL[] jar = {setup.module().toUri().toURL()};
    URLClassLoader loader = new URLClassLoader(setup.name(), jar, Plugin.class.getClassLoader());
    try {
      // Libraries in the jar find their own parts through it. The thread serves only this plugin.
      Thread.currentThread().setContextClassLoader(loader);
      Plugin plugin =
          ServiceLoader.load(Plugin.class, loader).findFirst().orElseThrow(this::noPlugin);
      Toolbox toolbox = Toolbox.failingInResults(Tools.enabled(setup, plugin.tools(setup)));
      return new Loaded(loader, plugin, toolbox);
    } catch (Throwable e) {
      loader.close();
      throw e;
    }
  }

  private ConfigException noPlugin() {
    return new ConfigException(
        setup.module()
            + " has no plugin. Name its class in META-INF/services/"
            + Plugin.class.getName()
            + ".");
  }

  @Override
  public String label() {
    return setup.label();
  }

  private record Loaded(URLClassLoader loader, Plugin plugin, Toolbox toolbox) implements Service {
    @Override
    public Fields capabilities() {
      return toolbox.capabilities();
    }

    @Override
    public Fields answer(Message request, LocalCall call) throws InterruptedException {
      Thread.currentThread().setContextClassLoader(loader);
      return toolbox.answer(request, call);
    }

    @Override
    public void close() {
      try (loader) {
        plugin.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
