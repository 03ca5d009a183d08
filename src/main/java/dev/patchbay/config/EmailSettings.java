package dev.patchbay.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How notifications are sent by email, and to whom.
 *
 * @param mail null if none can be sent
 * @param whyNot the reason for that, and the fix
 */
public record EmailSettings(@Nullable Mail mail, String whyNot) {
  static final EmailSettings NONE =
      new EmailSettings(null, "email is not set up. Add \"email\" to Patchbay's config.");

  private static final int IMPLICIT_TLS_PORT = 465;
  private static final int SUBMISSION_PORT = 587;
  private static final String LOOPBACK = "(?i)localhost|127(\\.\\d{1,3}){3}|::1";
  private static final String ADDRESS = "[\\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9.-]+";

  /**
   * The operator's mail server and addresses.
   *
   * @param alerts whether Patchbay's own notifications are emailed too
   * @param maxPerHour notifications of one workspace
   * @param retry the first wait, which doubles
   */
  public record Mail(
      Smtp server,
      String from,
      List<String> to,
      boolean alerts,
      int maxPerHour,
      int attempts,
      Duration retry) {}

  /** A mail server. The user is empty if it needs no login. */
  public record Smtp(String host, int port, Tls tls, String user, String password) {
    @Override
    public String toString() {
      return host + ":" + port;
    }
  }

  /** How the connection is encrypted. */
  public enum Tls {
    STARTTLS,
    IMPLICIT,
    NONE
  }

  /** A variable that is not set turns email off, and leaves the gateway running. */
  static EmailSettings read(Section root, Path folder, Map<String, String> environment) {
    if (root.get("email") == null) {
      return NONE;
    }
    Section written = root.section("email", "\"email\"");
    Variables variables = new Variables(environment, folder);
    Node expanded =
        root.checked(
            "email", () -> written.node().mapTexts(text -> variables.expand("email", text)));
    return variables.unset.isEmpty()
        ? new EmailSettings(mail(written.withNode(expanded)), "")
        : new EmailSettings(null, "email is off, as " + variables.unsetProblem());
  }

  private static Mail mail(Section email) {
    Smtp server = server(email);
    List<String> to = addresses(email, "to");
    List<String> from = addresses(email, "from");
    if (to.isEmpty()) {
      throw email.missing("\"to\" is missing. List the addresses that get the email.");
    }
    if (from.size() > 1) {
      throw email.error("from", "\"from\" has several addresses. Give one.");
    }
    String usualFrom = server.user.matches(ADDRESS) ? server.user : to.get(0);
    Mail mail =
        new Mail(
            server,
            from.isEmpty() ? usualFrom : from.get(0),
            to,
            email.flag("alerts", false),
            email.integer("maxPerHour", 1, 1000, 20),
            email.integer("attempts", 1, 1000, 12),
            email.seconds("retrySeconds", Duration.ofSeconds(30)));
    email.refuseUnreadKeys();
    return mail;
  }

  private static Smtp server(Section email) {
    String host = Objects.requireNonNullElse(email.text("host"), "");
    if (!host.matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,}")) {
      throw email.missing("\"host\" must name the mail server alone, as in smtp.example.com.");
    }
    int port = email.integer("port", 1, 65_535, 0);
    Tls usual = host.matches(LOOPBACK) ? Tls.NONE : Tls.STARTTLS;
    Tls tls =
        email.choice(
            "tls",
            Map.of("starttls", Tls.STARTTLS, "implicit", Tls.IMPLICIT, "none", Tls.NONE),
            port == IMPLICIT_TLS_PORT ? Tls.IMPLICIT : usual);
    String user = Objects.requireNonNullElse(email.text("user"), "");
    String password = Objects.requireNonNullElse(email.text("password"), "");
    if (user.isEmpty() != password.isEmpty()) {
      throw email.missing("a login needs \"user\" and \"password\". Give both, or neither.");
    }
    int usualPort = tls == Tls.IMPLICIT ? IMPLICIT_TLS_PORT : SUBMISSION_PORT;
    return new Smtp(host, port == 0 ? usualPort : port, tls, user, password);
  }

  /** A list, or text with commas, as a variable would hold them. */
  private static List<String> addresses(Section email, String key) {
    List<String> addresses =
        (email.value(key).isList() ? email.texts(key).stream() : Stream.ofNullable(email.text(key)))
            .flatMap(text -> Stream.of(text.split(",", -1)))
            .map(String::strip)
            .distinct()
            .toList();
    if (!addresses.stream().allMatch(address -> address.matches(ADDRESS))) {
      throw email.error(
          key, "\"" + key + "\" is not valid. Write bare addresses, such as ops@example.com.");
    }
    return addresses;
  }
}
