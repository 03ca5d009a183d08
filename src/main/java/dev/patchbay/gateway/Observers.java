package dev.patchbay.gateway;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who hears of a gateway's calls.
 *
 * @param tracer null while tracing is off
 */
public record Observers(List<Monitor> monitors, @Nullable Tracer tracer) {}
