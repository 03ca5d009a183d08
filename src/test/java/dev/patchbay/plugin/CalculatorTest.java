package dev.patchbay.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class CalculatorTest {
  @Property(seed = "1", tries = 200)
  void wholeNumbersAreExact(@ForAll long a, @ForAll long b, @ForAll long c) {
    BigInteger expected =
        BigInteger.valueOf(a)
            .subtract(BigInteger.valueOf(b).multiply(BigInteger.valueOf(c).pow(3)));

    assertThat(Calculator.evaluate(a + " - " + b + " * (" + c + ") ** 3"))
        .isEqualTo(expected.toString());
  }

  @Property(seed = "1", tries = 5000)
  void anyTextGivesANumberOrAReason(@ForAll("expressions") String expression) {
    String answer;
    try {
      answer = Calculator.evaluate(expression);
    } catch (IllegalArgumentException e) {
      answer = e.getMessage();
    }

    assertThat(answer)
        .matches("(?s)-?\\d+(\\.\\d+)?|Cannot calculate this\\. .*")
        .hasSizeLessThan(600);
  }

  @Provide
  Arbitrary<String> expressions() {
    return Arbitraries.of(
            "0", "9", "2.5", "1e400", "e", "0x", ".", "+", "-", "*", "/", "%", "^", "!", "(", ")",
            ",", " ", "\"", "\\", "[", "sqrt(", "round(", "max(", "true", "null")
        .list()
        .ofMaxSize(8)
        .map(tokens -> String.join("", tokens));
  }
}
