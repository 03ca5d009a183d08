package dev.patchbay.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.config.Appearance;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.ParamHeaders;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class NamingTest {
  private static final String SEED = "48";

  /** Few letters, so that names collide once they are cleaned and cut. */
  @Provide
  Arbitrary<List<Offer>> servers() {
    Arbitrary<String> names =
        Arbitraries.strings().withChars("a_. é").ofMinLength(1).ofMaxLength(70);
    return Combinators.combine(
            names, Arbitraries.of(true, false), names.list().uniqueElements().ofMaxSize(8))
        .as(NamingTest::offer)
        .list()
        .uniqueElements(offer -> offer.server().name())
        .ofMinSize(1)
        .ofMaxSize(5);
  }

  private static Offer offer(String name, boolean prefixed, List<String> tools) {
    ServerConfig server =
        ServerConfig.of(
                name,
                ServerConfig.Source.FILE,
                new Target.Unusable("not started"),
                ServerConfig.Era.AUTO)
            .with(Appearance.prefixed(prefixed ? name : ""));
    List<Item> items =
        tools.stream()
            .map(
                tool ->
                    new Item(
                        tool,
                        Fields.of("name", tool).with("title", name + "/" + tool),
                        ParamHeaders.NONE))
            .toList();
    return new Offer(server, Map.of(ListKind.TOOLS, items), false);
  }

  private static List<Fields> tools(Catalog catalog) {
    return catalog.whole().list(ListKind.TOOLS).elements().stream()
        .map(tool -> tool.fields())
        .toList();
  }

  @Property(seed = SEED, tries = 300)
  void everyToolGetsALegalNameThatLeadsBackToIt(
      @ForAll("servers") List<Offer> servers, @ForAll @IntRange(min = 16, max = 64) int maxLength) {
    Catalog catalog = new Catalog(servers, maxLength);

    assertThat(tools(catalog))
        .hasSize(servers.stream().mapToInt(s -> s.all(ListKind.TOOLS).size()).sum());
    for (Fields tool : tools(catalog)) {
      Route route = catalog.find(ListKind.TOOLS, tool.text("name"));
      assertThat(tool.text("name")).matches("[A-Za-z0-9_-]{1," + maxLength + "}");
      assertThat(route.server() + "/" + route.key()).isEqualTo(tool.text("title"));
    }
  }

  @Property(seed = SEED, tries = 300)
  void addingAServerRenamesNothing(@ForAll("servers") List<Offer> servers) {
    List<Fields> before = tools(new Catalog(servers.subList(0, servers.size() - 1), 48));

    List<Fields> after = tools(new Catalog(servers, 48));

    assertThat(after.subList(0, before.size())).hasToString(before.toString());
  }

  @Property(seed = SEED, tries = 300)
  void aCallWaitsForTheServerThatWillOwnItsName(@ForAll("servers") List<Offer> servers) {
    Offer server = servers.get(0);

    assertThat(tools(new Catalog(List.of(server), 48)))
        .allMatch(tool -> Names.mayBelongTo(server.server(), ListKind.TOOLS, tool.text("name")));
  }
}
