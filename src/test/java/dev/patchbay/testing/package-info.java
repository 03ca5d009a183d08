/**
 * The harness for end-to-end tests. A {@link dev.patchbay.testing.Sandbox} starts Patchbay through
 * its launcher, in front of mock servers, and stops everything afterwards.
 *
 * <pre>{@code
 * Mock files = sandbox.mock("files").start();
 * Client client = sandbox.patchbay(Config.of(files)).serve().connect(Era.MODERN);
 * assertThat(client.callTool("files__echo", "text", "hi").toolText()).isEqualTo("hi");
 * }</pre>
 *
 * <p>The harness uses none of Patchbay's own classes, so that it cannot share their mistakes.
 */
package dev.patchbay.testing;
