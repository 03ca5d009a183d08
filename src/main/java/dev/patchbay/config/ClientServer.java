package dev.patchbay.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server in a client's file.
 *
 * @param server with no variable or relative path left in its target
 * @param written the entry's JSON before anything in it was looked up
 * @param settings the JSON of the keys that its target does not cover, in Patchbay's terms
 * @param project the one project for which a file of the user has it
 */
public record ClientServer(
    ServerConfig server,
    String written,
    String settings,
    @Nullable Path project,
    List<String> warnings) {}
