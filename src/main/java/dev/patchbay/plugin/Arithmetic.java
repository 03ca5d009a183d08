package dev.patchbay.plugin;

import static com.ezylang.evalex.operators.OperatorIfc.OperatorType.INFIX_OPERATOR;
import static com.ezylang.evalex.operators.OperatorIfc.OperatorType.POSTFIX_OPERATOR;
import static com.ezylang.evalex.operators.OperatorIfc.OperatorType.PREFIX_OPERATOR;
import static java.util.Map.entry;

import com.ezylang.evalex.operators.OperatorIfc.OperatorType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The calculator's operations. Every number is bounded, so each takes a bounded time. */
final class Arithmetic {
  private static final int MAX_DIGITS = 500;
  static final MathContext PRECISION = new MathContext(MAX_DIGITS);

  /** The digits of a double that can be trusted. */
  private static final MathContext DOUBLE = new MathContext(15);

  private static final BigDecimal LARGEST_EXACT_EXPONENT = BigDecimal.valueOf(1_000_000);

  private static final int SUM = 1;
  private static final int PRODUCT = 2;

  /** Signs share it and group to the right, so that -2^2 is -4 and 2^-1 is 0.5. */
  static final int POWER = 3;

  private static final int FACTORIAL = 4;

  /** What to do with how many numbers. */
  record Operation(int fewest, int most, Function<List<BigDecimal>, BigDecimal> body) {}

  record Operator(String symbol, OperatorType type, int precedence, Operation operation) {}

  static final List<Operator> OPERATORS =
      List.of(
          infix("+", SUM, (a, b) -> a.add(b, PRECISION)),
          infix("-", SUM, (a, b) -> a.subtract(b, PRECISION)),
          infix("*", PRODUCT, (a, b) -> a.multiply(b, PRECISION)),
          infix("/", PRODUCT, (a, b) -> a.divide(divisor(b), PRECISION)),
          infix("%", PRODUCT, (a, b) -> a.remainder(divisor(b))),
          infix("^", POWER, Arithmetic::power),
          infix("**", POWER, Arithmetic::power),
          new Operator("-", PREFIX_OPERATOR, POWER, unary(BigDecimal::negate)),
          new Operator("+", PREFIX_OPERATOR, POWER, unary(BigDecimal::plus)),
          new Operator("!", POSTFIX_OPERATOR, FACTORIAL, unary(Arithmetic::factorial)));

  static final Map<String, Operation> FUNCTIONS =
      Map.ofEntries(
          entry("abs", unary(BigDecimal::abs)),
          entry("floor", unary(x -> x.setScale(0, RoundingMode.FLOOR))),
          entry("ceil", unary(x -> x.setScale(0, RoundingMode.CEILING))),
          entry("trunc", unary(x -> x.setScale(0, RoundingMode.DOWN))),
          entry("round", new Operation(1, 2, Arithmetic::round)),
          entry("min", new Operation(1, Integer.MAX_VALUE, Collections::min)),
          entry("max", new Operation(1, Integer.MAX_VALUE, Collections::max)),
          entry("pow", binary(Arithmetic::power)),
          entry("factorial", unary(Arithmetic::factorial)),
          entry("sqrt", unary(x -> x.signum() < 0 ? real(Double.NaN) : x.sqrt(PRECISION))),
          entry("cbrt", inexact(Math::cbrt)),
          entry("exp", inexact(Math::exp)),
          entry("ln", inexact(Math::log)),
          entry("log", inexact(Math::log)),
          entry("log2", inexact(x -> Math.log(x) / Math.log(2))),
          entry("log10", inexact(Math::log10)),
          entry("sin", inexact(Math::sin)),
          entry("cos", inexact(Math::cos)),
          entry("tan", inexact(Math::tan)),
          entry("asin", inexact(Math::asin)),
          entry("acos", inexact(Math::acos)),
          entry("atan", inexact(Math::atan)),
          entry("atan2", binary((y, x) -> real(Math.atan2(y.doubleValue(), x.doubleValue())))));

  private Arithmetic() {}

  static BigDecimal inRange(BigDecimal number) {
    if (number.signum() == 0) {
      return BigDecimal.ZERO;
    }
    if (Math.abs((long) number.precision() - number.scale()) > MAX_DIGITS) {
      throw outOfRange();
    }
    return number;
  }

  private static ArithmeticException outOfRange() {
    return new ArithmeticException(
        "A number is out of range: over " + MAX_DIGITS + " digits, or as near to zero");
  }

  private static BigDecimal divisor(BigDecimal number) {
    if (number.signum() == 0) {
      throw new ArithmeticException("Division by zero");
    }
    return number;
  }

  private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
    if (exponent.signum() < 0) {
      return BigDecimal.ONE.divide(divisor(inRange(power(base, exponent.negate()))), PRECISION);
    }
    return isWhole(exponent) && exponent.compareTo(LARGEST_EXACT_EXPONENT) <= 0
        ? base.pow(exponent.intValue(), PRECISION)
        : real(Math.pow(base.doubleValue(), exponent.doubleValue()));
  }

  private static BigDecimal factorial(BigDecimal number) {
    if (number.signum() < 0 || !isWhole(number)) {
      throw new ArithmeticException("A factorial needs a whole number that is not negative");
    }
    BigDecimal product = BigDecimal.ONE;
    for (BigDecimal n = number; n.signum() > 0; n = n.subtract(BigDecimal.ONE)) {
      product = inRange(product.multiply(n, PRECISION));
    }
    return product;
  }

  private static BigDecimal round(List<BigDecimal> numbers) {
    BigDecimal places = numbers.size() > 1 ? numbers.get(1) : BigDecimal.ZERO;
    if (places.abs().compareTo(BigDecimal.valueOf(MAX_DIGITS)) > 0) {
      throw outOfRange();
    }
    return numbers.get(0).setScale(places.intValue(), RoundingMode.HALF_UP);
  }

  private static boolean isWhole(BigDecimal number) {
    return number.setScale(0, RoundingMode.DOWN).compareTo(number) == 0;
  }

  private static BigDecimal real(double result) {
    if (Double.isNaN(result)) {
      throw new ArithmeticException("The result is not a real number");
    }
    if (Double.isInfinite(result)) {
      throw new ArithmeticException("The result is infinite, or out of range");
    }
    return new BigDecimal(result, DOUBLE);
  }

  private static Operator infix(String symbol, int precedence, BinaryOperator<BigDecimal> body) {
    return new Operator(symbol, INFIX_OPERATOR, precedence, binary(body));
  }

  private static Operation unary(UnaryOperator<BigDecimal> body) {
    return new Operation(1, 1, numbers -> body.apply(numbers.get(0)));
  }

  private static Operation binary(BinaryOperator<BigDecimal> body) {
    return new Operation(2, 2, numbers -> body.apply(numbers.get(0), numbers.get(1)));
  }

  private static Operation inexact(DoubleUnaryOperator body) {
    return unary(x -> real(body.applyAsDouble(x.doubleValue())));
  }
}
