package dev.patchbay.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.patchbay.config.ConfigException;
import java.net.URLEncoder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://ann:pw@db/app                  | db:5432/app
          POSTGRESQL://ann@db:6543                  | db:6543/ann
          postgresql://ann@[::1]/my%20app?          | [::1]:5432/my app
          postgresql://a:1,b/app?port=2             | a:1,b:2/app
          postgresql:///?host=db&dbname=app&user=a@b | db:5432/app
          postgresql:///app                         | localhost:5432/app
          """)
  void findsTheDatabase(String url, String place) {
    assertThat(PostgresUrl.parse(url)).hasToString("postgresql://" + place);
  }

  @Test
  void takesTheParametersOfPsqlAndOfTheDriver() {
    PGSimpleDataSource source =
        PostgresUrl.parse(
                "postgres://ann:a+b@c@db/app?sslmode=require&channel_binding=require&connect_timeout=20"
                    + "&application_name=mine&currentSchema=s,public&options=-c%20work_mem=8MB")
            .newSource();

    assertThat(source.getPassword()).isEqualTo("a+b@c");
    assertThat(source.getSslMode()).isEqualTo("require");
    assertThat(source.getChannelBinding()).isEqualTo("require");
    assertThat(source.getConnectTimeout()).isEqualTo(20);
    assertThat(source.getApplicationName()).isEqualTo("mine");
    assertThat(source.getCurrentSchema()).isEqualTo("s,public");
    assertThat(source.getOptions()).isEqualTo("-c work_mem=8MB");
  }

  @ParameterizedTest
  @CsvSource({
    "mysql://db/app,                      not of the form",
    "postgres://db:99999/app,             not of the form",
    "postgres://ann:100%@db/app,          %25",
    "postgres://db/app?ssl_mode=require,  no parameter 'ssl_mode'",
    "postgres://db/app?connect_timeout=x, whole number",
  })
  void aMistakeIsNamed(String url, String expected) {
    assertThatThrownBy(() -> PostgresUrl.parse(url))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining(expected);
  }

  @Property(seed = "9", tries = 300)
  void anEscapedPasswordArrivesWhole(@ForAll @StringLength(min = 1, max = 30) String password) {
    String escaped = URLEncoder.encode(password, UTF_8).replace("+", "%20");

    assertThat(PostgresUrl.parse("postgres://ann:" + escaped + "@db/app").newSource().getPassword())
        .isEqualTo(password);
  }

  @Property(seed = "9", tries = 5000)
  void aPasswordThatIsNotEscapedIsShownNowhere(
      @ForAll @Chars({'Z', '7', '/', '?', '@', ':', '=', '&', '%', '#', ','}) @StringLength(max = 8)
          String password) {
    String shown;
    try {
      shown = PostgresUrl.parse("postgres://ann:" + password + "@db/app").toString();
    } catch (ConfigException e) {
      shown = e.getMessage();
    }

    assertThat(shown).doesNotContain("Z", "7");
  }
}
