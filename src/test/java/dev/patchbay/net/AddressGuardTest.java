package dev.patchbay.net;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.config.Reach;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard only looks at bytes, so nothing here is resolved or connected to. */
class AddressGuardTest {
  private static final String HOST = "db.example.test";
  private static final String PUBLIC = "11.0.0.0";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.255.255.255",
        "100.64.0.0",
        "127.9.9.9",
        "169.254.0.0",
        "172.31.255.255",
        "192.168.0.0",
        "198.19.0.0",
        "224.0.0.0",
        "255.255.255.255",
        "::",
        "::1",
        "::127.0.0.1",
        "::ffff:127.0.0.1",
        "fc00::",
        "fe80::",
        "ff02::",
        "64:ff9b::7f00:1",
        "2001::",
        "2001:db8::",
        "2002:7f00:1::"
      })
  void whatIsNotPublicIsRefusedEvenBesideAPublicAddress(String address) {
    assertThatThrownBy(() -> check(List.of(), 443, PUBLIC, address))
        .hasMessageContaining("not a public address")
        .hasMessageContaining("\"allowHosts\": [\"" + HOST + "\"]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PUBLIC,
        "100.128.0.0",
        "128.0.0.0",
        "172.32.0.0",
        "223.255.255.255",
        "2001:200::",
        "2a00::",
        "64:ff9b::b00:0"
      })
  void whatLiesNextToThoseRangesPasses(String address) {
    assertThatCode(() -> check(List.of(), 443, address)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(ints = {22, 25, 5432, 6379})
  void aServicesPortIsRefusedUnlessItsHostIsAllowed(int port) {
    assertThatThrownBy(() -> check(List.of(), port, PUBLIC)).hasMessageContaining("port " + port);
    assertThatCode(() -> check(List.of(HOST), port, PUBLIC)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "DB.example.test, ::1",
    "*.example.test, ::1",
    "127.0.0.1, 127.0.0.1",
    "127.0.0.0/8, 127.1.2.3",
    "fd00::/8, fd12::"
  })
  void aNamePatternAddressOrRangeAllowsIt(String allowed, String address) {
    assertThatCode(() -> check(List.of(allowed), 443, address)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "example.test, ::1",
    "127.0.0.0/31, 127.0.0.2",
    "127.0.0.0/99, 127.0.0.1",
    "fd00::/8, fe80::",
    "0.0.0.0/0, ::1"
  })
  void nothingElseIsAllowedWithIt(String allowed, String address) {
    assertThatThrownBy(() -> check(List.of(allowed), 443, address))
        .hasMessageContaining("is refused");
  }

  private static void check(List<String> allowed, int port, String... addresses)
      throws IOException {
    List<InetAddress> parsed =
        Stream.of(addresses).map(NetUtil::createInetAddressFromIpAddressString).toList();
    AddressGuard.check(new Reach(false, allowed), HOST, port, parsed);
  }
}
