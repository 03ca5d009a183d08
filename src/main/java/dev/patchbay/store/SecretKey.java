package dev.patchbay.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** An AES-256 key. Sealed text is Base64 of a random nonce, and then GCM's ciphertext and tag. */
final class SecretKey {
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final SecretKeySpec key;

  private SecretKey(byte[] bytes) {
    this.key = new SecretKeySpec(bytes, "AES");
  }

  static SecretKey generate() {
    return new SecretKey(random(KEY_BYTES));
  }

  /** Empty if the text is not what {@link #toText} gives. */
  static Optional<SecretKey> parse(String text) {
    return Optional.of(text.strip())
        .filter(hex -> hex.matches("\\p{XDigit}{" + 2 * KEY_BYTES + "}"))
        .map(hex -> new SecretKey(HexFormat.of().parseHex(hex)));
  }

  static void loadCipher() {
    new SecretKey(new byte[KEY_BYTES]).open("", "A".repeat(64));
  }

  String toText() {
    return HexFormat.of().formatHex(key.getEncoded()) + "\n";
  }

  /** The text opens only for the same purpose, so it cannot be moved to another row. */
  String seal(String purpose, String secret) {
    try {
      byte[] nonce = random(NONCE_BYTES);
      byte[] sealed =
          cipher(Cipher.ENCRYPT_MODE, nonce, purpose)
              .doFinal(secret.getBytes(StandardCharsets.UTF_8));
      return Base64.getEncoder()
          .encodeToString(
              ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Empty if the text was sealed with another key or purpose, or was changed. */
  Optional<String> open(String purpose, String sealed) {
    try {
      byte[] bytes = Base64.getDecoder().decode(sealed);
      byte[] secret =
          cipher(Cipher.DECRYPT_MODE, bytes, purpose)
              .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
      return Optional.of(new String(secret, StandardCharsets.UTF_8));
    } catch (AEADBadTagException | IllegalArgumentException e) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private Cipher cipher(int mode, byte[] startingWithNonce, String purpose)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, startingWithNonce, 0, NONCE_BYTES));
    cipher.updateAAD(purpose.getBytes(StandardCharsets.UTF_8));
    return cipher;
  }

  private static byte[] random(int length) {
    byte[] bytes = new byte[length];
    new SecureRandom().nextBytes(bytes);
    return bytes;
  }
}
