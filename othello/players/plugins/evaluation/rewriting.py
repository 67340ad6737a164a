"""Compiles a user's file so that chosen functions and expressions are called through us."""

import ast
from collections.abc import Callable, Container
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

_HOOK = "__othello_wrap__"
_ARITHMETIC = ast.BinOp, ast.UnaryOp, ast.Call, ast.IfExp, ast.Attribute
_NOT_IN_A_LAMBDA = ast.Yield, ast.YieldFrom, ast.Await, ast.NamedExpr

Function = Callable[..., Any]


class Place(NamedTuple):
    """Where a function is defined; or, with no name, where an expression stands."""

    file: str
    line: int
    column: int
    name: str


class Rewriter:
    """A compiler for the loader. Each function at one of the `places` becomes `wrap`'s answer.

    An expression that is returned or assigned counts as a function with no parameters. Without
    `places`, all functions are wrapped, and with `expressions` all of those too.
    """

    def __init__(
        self,
        wrap: Callable[[Place, Function], Function],
        places: Container[Place] | None = None,
        *,
        expressions: bool = False,
    ) -> None:
        self._wrap, self._wanted, self._expressions = wrap, places, expressions
        self._places: list[Place] = []
        self._compiled: dict[tuple[Path, bytes], CodeType] = {}

    def __call__(self, source: bytes, file: Path, names: dict[str, Any]) -> CodeType:
        names[_HOOK] = lambda index: lambda function: self._wrap(self._places[index], function)
        if (file, source) not in self._compiled:
            module = _Wrapper(str(file), self._hook_for).visit(ast.parse(source, file))
            self._compiled[file, source] = compile(ast.fix_missing_locations(module), file, "exec")
        return self._compiled[file, source]

    def _hook_for(self, place: Place) -> ast.expr | None:
        everywhere = self._wanted is None and (place.name or self._expressions)
        if not (everywhere or place in (self._wanted or ())):
            return None
        self._places.append(place)
        return ast.Call(ast.Name(_HOOK, ast.Load()), [ast.Constant(len(self._places) - 1)], [])


class _Wrapper(ast.NodeTransformer):
    def __init__(self, file: str, hook_for: Callable[[Place], ast.expr | None]) -> None:
        self._file, self._hook_for = file, hook_for
        self._in_function = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._visit_scope(node, is_function=True)
        if hook := self._hook(node, node.name):
            node.decorator_list.append(hook)  # the innermost, so that a cache still caches
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self._visit_scope(node, is_function=False)
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        hook = self._hook(node, "<lambda>")
        return ast.copy_location(ast.Call(hook, [node], []), node) if hook else node

    def visit_Return(self, node: ast.Return | ast.Assign | ast.AnnAssign) -> ast.AST:
        self.generic_visit(node)
        if self._in_function and node.value:
            node.value = self._expression(node.value)
        return node

    visit_Assign = visit_AnnAssign = visit_Return  # noqa: N815

    def _visit_scope(self, node: ast.AST, *, is_function: bool) -> None:
        outer, self._in_function = self._in_function, is_function
        self.generic_visit(node)
        self._in_function = outer

    def _expression(self, node: ast.expr) -> ast.expr:
        """The value may come with a move, as in `(value, None)` or `Result(value)`."""
        match node:
            case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Dict(values=parts):
                parts[:] = map(self._expression, parts)
            case ast.Call(func=ast.Name(id=name), args=parts) if name[0].isupper():
                parts[:] = map(self._expression, parts)
            case _ if _can_be_lambda(node) and (hook := self._hook(node, "")):
                function = ast.Lambda(ast.arguments([], [], None, [], [], None, []), node)
                return ast.copy_location(ast.Call(ast.Call(hook, [function], []), [], []), node)
        return node

    def _hook(self, node: ast.stmt | ast.expr, name: str) -> ast.expr | None:
        hook = self._hook_for(Place(self._file, node.lineno, node.col_offset, name))
        return hook and ast.copy_location(hook, node)


def _can_be_lambda(node: ast.expr) -> bool:
    return isinstance(node, _ARITHMETIC) and not any(
        isinstance(part, _NOT_IN_A_LAMBDA) or getattr(part, "id", "") in ("super", "locals", "eval")
        for part in ast.walk(node)
    )
