package dev.patchbay.oauth;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.config.Egress;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProviderHttpTest {
  @Test
  void aServerWithTlsCannotSendThePersonToAPageWithout() {
    Egress egress = new Egress(null, List.of(), List.of());
    ProviderHttp http =
        ProviderHttp.from(null, egress, List.of(URI.create("https://127.0.0.1/mcp")));

    assertThatNoException().isThrownBy(() -> http.check(URI.create("https://127.0.0.1/authorize")));
    assertThatThrownBy(() -> http.check(URI.create("http://127.0.0.1/authorize")))
        .hasMessageContaining("needs https");
  }
}
