package dev.patchbay.search;

import java.util.List;

/**
 * Some of the sources. Conditions on {@code id} are added from outside, so it should be indexed.
 *
 * @param select a statement whose one column, {@code id}, names them
 * @param values for its {@code ?}s
 */
public record Scope(String select, List<?> values) {}
