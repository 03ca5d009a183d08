package dev.patchbay.plugin;

import com.ezylang.evalex.BaseException;
import com.ezylang.evalex.EvaluationException;
import com.ezylang.evalex.Expression;
import com.ezylang.evalex.config.ExpressionConfiguration;
import com.ezylang.evalex.config.MapBasedFunctionDictionary;
import com.ezylang.evalex.config.MapBasedOperatorDictionary;
import com.ezylang.evalex.data.EvaluationValue;
import com.ezylang.evalex.functions.AbstractFunction;
import com.ezylang.evalex.functions.FunctionParameter;
import com.ezylang.evalex.operators.OperatorIfc;
import com.ezylang.evalex.operators.OperatorIfc.OperatorType;
import com.ezylang.evalex.parser.Token;
import dev.patchbay.plugin.Arithmetic.Operation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Evaluates an expression with EvalEx. Its own operations are left out: they have no bound on size
 * or time, and its angles are in degrees.
 */
final class Calculator {
  private static final int SHOWN_DIGITS = 16;
  private static final int SHOWN_DECIMALS = 6;
  private static final ExpressionConfiguration GRAMMAR = grammar();

  private Calculator() {}

  /**
   * Gives a whole number in full, and a fraction rounded.
   *
   * @throws IllegalArgumentException with what is wrong, and where
   */
  static String evaluate(String expression) {
    try {
      // Blanks keep the positions in messages right.
      String plain = expression.replace("Math.", "     ");
      BigDecimal value = number(new Expression(plain, GRAMMAR).evaluate());
      int wholeDigits = value.precision() - value.scale();
      return value
          .round(new MathContext(Math.max(SHOWN_DIGITS, wholeDigits + SHOWN_DECIMALS)))
          .stripTrailingZeros()
          .toPlainString();
    } catch (BaseException e) {
      throw failure(e.getMessage() + " (at character " + e.getStartPosition() + ")", e);
    } catch (ArithmeticException e) {
      throw failure(String.valueOf(e.getMessage()), e);
    } catch (NoSuchElementException | NumberFormatException e) {
      throw failure("The expression is malformed", e);
    }
  }

  private static IllegalArgumentException failure(String reason, Exception cause) {
    return new IllegalArgumentException("Cannot calculate this. " + reason + ".", cause);
  }

  private static ExpressionConfiguration grammar() {
    MapBasedOperatorDictionary operators = new MapBasedOperatorDictionary();
    for (Arithmetic.Operator operator : Arithmetic.OPERATORS) {
      operators.addOperator(operator.symbol(), new Operator(operator));
    }
    MapBasedFunctionDictionary functions = new MapBasedFunctionDictionary();
    Arithmetic.FUNCTIONS.forEach((name, what) -> functions.addFunction(name, new Function(what)));
    return ExpressionConfiguration.builder()
        .operatorDictionary(operators)
        .functionDictionary(functions)
        .mathContext(Arithmetic.PRECISION)
        .arraysAllowed(false)
        .structuresAllowed(false)
        .build();
  }

  private static EvaluationValue apply(Operation operation, Token token, EvaluationValue[] operands)
      throws EvaluationException {
    if (operands.length < operation.fewest() || operands.length > operation.most()) {
      throw new EvaluationException(token, "Wrong number of arguments for " + token.getValue());
    }
    try {
      List<BigDecimal> numbers = new ArrayList<>();
      for (EvaluationValue operand : operands) {
        numbers.add(number(operand));
      }
      return EvaluationValue.numberValue(Arithmetic.inRange(operation.body().apply(numbers)));
    } catch (ArithmeticException e) {
      throw new EvaluationException(token, e.getMessage());
    }
  }

  private static BigDecimal number(EvaluationValue value) {
    if (!value.isNumberValue()) {
      throw new ArithmeticException("Only numbers can be calculated with");
    }
    return Arithmetic.inRange(value.getNumberValue());
  }

  @FunctionParameter(name = "values", isVarArg = true)
  private static final class Function extends AbstractFunction {
    private final Operation operation;

    Function(Operation operation) {
      this.operation = operation;
    }

    @Override
    public EvaluationValue evaluate(Expression whole, Token token, EvaluationValue... arguments)
        throws EvaluationException {
      return apply(operation, token, arguments);
    }
  }

  private record Operator(Arithmetic.Operator operator) implements OperatorIfc {
    @Override
    public EvaluationValue evaluate(Expression whole, Token token, EvaluationValue... operands)
        throws EvaluationException {
      return apply(operator.operation(), token, operands);
    }

    @Override
    public int getPrecedence() {
      return operator.precedence();
    }

    @Override
    public int getPrecedence(ExpressionConfiguration configuration) {
      return operator.precedence();
    }

    @Override
    public boolean isLeftAssociative() {
      return operator.precedence() != Arithmetic.POWER;
    }

    @Override
    public boolean isPrefix() {
      return operator.type() == OperatorType.PREFIX_OPERATOR;
    }

    @Override
    public boolean isPostfix() {
      return operator.type() == OperatorType.POSTFIX_OPERATOR;
    }

    @Override
    public boolean isInfix() {
      return operator.type() == OperatorType.INFIX_OPERATOR;
    }

    @Override
    public boolean isOperandLazy() {
      return false;
    }
  }
}
