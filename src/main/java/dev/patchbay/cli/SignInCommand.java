package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.oauth.ServerAccount;
import dev.patchbay.protocol.Identity;
import dev.patchbay.upstream.Scope;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command about the credentials that one workspace or user has for one server. */
abstract class SignInCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "SERVER",
      description = "A remote server of the workspace.")
  private @Nullable String name;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Whose, where \"credentials\" is \"user\". Default: operator, as on stdio.")
  private @Nullable String user;

  final Sources sources;

  SignInCommand(Sources sources) {
    this.sources = sources;
  }

  /** Gives what to tell the person. */
  abstract String run(ServerAccount account, String whose) throws IOException;

  @Override
  public final Integer call() throws IOException {
    try (Engine engine = Engine.start(sources, "warn")) {
      ServerConfig server =
          sources.bridged() != null
              ? engine.servers().get(0)
              : engine.server(Objects.requireNonNullElse(name, ""));
      if (user != null && !server.isPersonal()) {
        throw new ConfigException(
            "The credentials of '"
                + server.name()
                + "' are the whole workspace's. Leave out --user, or set \"credentials\": \"user\".");
      }
      Scope scope =
          Scope.of(
              server,
              engine.config().activeWorkspace(),
              Objects.requireNonNullElse(user, Identity.OPERATOR.user()));
      String whose =
          "'"
              + server.name()
              + "' for "
              + (scope.user() == null
                  ? "the workspace '" + scope.workspace()
                  : "the user '" + scope.user())
              + "'";
      System.err.println(
          run(engine.authorizer().account(scope, server.name(), remoteOf(server)), whose));
      return Main.DONE;
    }
  }

  private static Target.Remote remoteOf(ServerConfig server) {
    if (server.target() instanceof Target.Unusable unusable) {
      throw new ConfigException(unusable.reason());
    }
    if (!(server.target() instanceof Target.Remote remote)
        || server.source() == ServerConfig.Source.HOSTED) {
      throw new ConfigException(
          "'"
              + server.name()
              + "' takes no sign-in: a program gets its secrets in \"env\", and the plugged.in App signs in to its own servers.");
    }
    if (remote.hasOwnAuthorization()) {
      throw new ConfigException(
          "'"
              + server.name()
              + "' has an Authorization in its entry, which is sent in place of any sign-in. Remove that first.");
    }
    return remote;
  }
}
