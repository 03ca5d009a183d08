package dev.patchbay.registry;

import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Optional;

/** A server that is fetched from npm, PyPI or a container registry, and run here. */
record PackageOffer(Fields listed) implements Offer {
  @Override
  public String kind() {
    return Listing.prose(listed, "registryType");
  }

  @Override
  public Optional<String> obstacle() {
    Optional<Runner> runner = Runner.of(kind());
    if (runner.isEmpty()) {
      return Optional.of("only npm, pypi and oci packages can be installed");
    }
    if (!List.of("stdio", "").contains(Listing.text(listed.fields("transport"), "type"))) {
      return Optional.of("it listens on a port. Start it yourself, and use 'server add --url'");
    }
    return runner.get().reference(listed).isPresent()
        ? Optional.empty()
        : Optional.of("it does not name one exact version of a package");
  }

  @Override
  public Draft draft(Inputs inputs) {
    Runner runner = Runner.of(kind()).orElseThrow();
    RunCommand command = new RunCommand(runner, inputs);
    command.addRuntimeArguments(listed.elements("runtimeArguments"));
    inputs.named(listed.elements("environmentVariables")).forEach(command::addVariable);
    command.addPackage(runner.reference(listed).orElseThrow(), listed.elements("packageArguments"));

    List<String> lines = command.lines();
    String source = Listing.prose(listed, "registryBaseUrl");
    if (runner != Runner.OCI && !source.isEmpty()) {
      lines.add(
          "Published at: %s (%s fetches from the source that it is set up with)"
              .formatted(source, runner.command().get(0)));
    }
    if (listed.has("fileSha256")) {
      lines.add("Warning: the package's checksum is not checked.");
    }
    return new Draft(command.entry(), lines);
  }
}
