package dev.patchbay.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Opens Master MCP Server's {@code enc:gcm:} values: base64 of an IV, a tag and the ciphertext. */
final class MasterCipher {
  static final String KEY = "MASTER_CONFIG_KEY";

  private static final int IV_BYTES = 12;
  private static final int TAG_BYTES = 16;
  private static final int HEAD_BYTES = IV_BYTES + TAG_BYTES;

  private MasterCipher() {}

  static String decrypt(String base64, Map<String, String> environment) {
    String password = environment.getOrDefault(KEY, environment.get("MASTER_SECRET_KEY"));
    if (password == null) {
      throw new ConfigException(
          "a value is encrypted, and " + KEY + " is not set. Set it where Patchbay starts.");
    }
    try {
      byte[] sealed = Base64.getDecoder().decode(base64);
      byte[] key = MessageDigest.getInstance("SHA-256").digest(password.getBytes(UTF_8));
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          Cipher.DECRYPT_MODE,
          new SecretKeySpec(key, "AES"),
          new GCMParameterSpec(TAG_BYTES * Byte.SIZE, sealed, 0, IV_BYTES));
      // The JDK wants the tag last, and gives nothing out until it has checked it.
      cipher.update(sealed, HEAD_BYTES, sealed.length - HEAD_BYTES);
      return new String(cipher.doFinal(sealed, IV_BYTES, TAG_BYTES), UTF_8);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new ConfigException(
          "an enc:gcm: value cannot be decrypted. Check " + KEY + ", and that the value is whole.");
    }
  }
}
