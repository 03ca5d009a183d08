package dev.patchbay.cli;

import picocli.CommandLine.Command;

@Command(name = "server", description = "List the servers.")
final class ServerCommand {}
