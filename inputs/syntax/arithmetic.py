"""Reads sums, products and powers. Layouts and constraints differ only in what a name may be."""

from fractions import Fraction

from mazefuzz.inputs.expressions import LARGEST_NUMBER, Constant, Expression, Operation, Pair
from mazefuzz.inputs.syntax.tokens import Tokens


class ArithmeticParser:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens

    def named(self, name: str) -> Expression:
        """Reads what begins with this name, which has been taken already."""
        raise NotImplementedError

    def is_number(self, expression: Expression) -> bool:
        is_text = isinstance(expression, Constant) and isinstance(expression.constant, str)
        return not is_text and not isinstance(expression, Pair)

    def expression(self) -> Expression:
        with self.tokens.nested():
            total = self._product()
            while symbol := self.tokens.skip("+", "-"):
                total = self.operation(symbol, total, self._product())
            return total

    def expressions(self, closing: str) -> tuple[Expression, ...]:
        found = [self.expression()]
        while self.tokens.skip(","):
            found.append(self.expression())
        self.tokens.require(closing)
        return tuple(found)

    def operation(self, symbol: str, left: Expression, right: Expression) -> Expression:
        """Works out the result at once if both sides are constants."""
        if not (self.is_number(left) and self.is_number(right)):
            self.tokens.fail(f"{symbol} needs a number on each side")
        operation = Operation(symbol, (left, right))
        if not (isinstance(left, Constant) and isinstance(right, Constant)):
            return operation
        try:
            value = Fraction(operation.value({}))
        except ArithmeticError:
            self.tokens.fail(f"{operation} has no value, or is above 10^30")
        if max(abs(value.numerator), value.denominator) > LARGEST_NUMBER:
            self.tokens.fail(f"{operation} is above 10^30")
        return Constant(int(value) if value.denominator == 1 else value)

    def _product(self) -> Expression:
        tokens, product = self.tokens, self._power()
        while symbol := tokens.skip("*", "/", "%") or self._omitted_times():
            product = self.operation(symbol, product, self._power())
        return product

    def _omitted_times(self) -> str:
        """As in `2N`."""
        follows_a_number = self.tokens.peek(-1).kind == "number"
        return (
            "*"
            if follows_a_number and self.tokens.peek().kind == "name" and not self.tokens.is_at("and")
            else ""
        )

    def _power(self) -> Expression:
        with self.tokens.nested():
            if self.tokens.skip("-"):
                return self.operation("-", Constant(0), self._power())
            base = self.atom()
            return self.operation("^", base, self._power()) if self.tokens.skip("^") else base

    def atom(self) -> Expression:
        tokens = self.tokens
        if opening := tokens.skip("(", "{"):
            parts = self.expressions(")" if opening == "(" else "}")
            return parts[0] if len(parts) == 1 else Pair(parts)
        if tokens.peek().kind not in ("number", "text", "name"):
            tokens.unexpected("a name or a number")
        kind, text = tokens.take()
        if kind == "name":
            return self.named(text)
        return Constant(int(text) if kind == "number" else text)
