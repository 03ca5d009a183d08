/** Readiness, metrics, traces and JSON logs. */
@NullMarked
package dev.patchbay.telemetry;

import org.jspecify.annotations.NullMarked;
