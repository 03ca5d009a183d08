package dev.patchbay.empty;

import com.fasterxml.jackson.core.JsonFactory;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.sqlite.SQLiteConfig;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The least that a program can do with Patchbay's libraries: use each of them once. */
@Command(name = "empty")
final class Empty implements Callable<Integer> {
  @Option(names = "--help", usageHelp = true)
  boolean help;

  @Option(names = "--servers", description = "Use the cipher and Jackson too, as for a server.")
  boolean servers;

  @Parameters String database;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Empty()).execute(args));
  }

  @Override
  public Integer call() throws SQLException, GeneralSecurityException, IOException {
    try (Connection store = new SQLiteConfig().createConnection("jdbc:sqlite:" + database);
        Statement sql = store.createStatement()) {
      System.out.println(sql.executeQuery("SELECT COUNT(*) FROM sqlite_master").getInt(1));
    }
    if (servers) {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(new byte[32], "AES"),
          new GCMParameterSpec(128, new byte[12]));
      new JsonFactory().createParser(Integer.toString(cipher.doFinal().length)).nextToken();
    }
    return 0;
  }
}
