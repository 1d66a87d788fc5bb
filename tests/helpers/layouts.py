"""Layouts with their constraints: one for each kind of field and constraint, and random ones."""

import random

SIDES = "1 <= H, W <= 3"
SPECS = {
    "letters": ("H W; G[H][W]", SIDES, "G in '.#'"),
    "spaced letters": ("W H; spaced G[H][W]", SIDES, "G in 'ab'"),
    "numbers": ("H W; A[H][W]", SIDES, "-1 <= A <= 1"),
    "listed numbers": ("N; A[N][N]", "1 <= N <= 3", "A in {0, 9}", "symmetric(A)", "diagonal(A) == 0"),
    "three dimensions": ("D H W; A[D][H][W]", "1 <= D, H, W <= 2", "0 <= A <= 1"),
    "two grids": ("H W; S[H][W]; T[H][W]", SIDES, "S, T in '.#'"),
    "a formula": ("H W; G[2*H+1][W]", "0 <= H <= 1", "1 <= W <= 2", "G in '.#'"),
    "fixed sizes": ("G[2][2]", "G in 'a-c'", "G[1][1] != 'a'"),
    "bare rows": ("G[H][W]", SIDES, "G in '.#'"),
    "a row": ("N; B[N]", "0 <= N <= 3", "1 <= B <= 3", "distinct(B)"),
    "a row after its length": ("K B[K] 7", "0 <= K <= 3", "0 <= B <= 1"),
    "a bound on a row that may be empty": ("N K; A[N]", "0 <= N, K <= 2", "0 <= A <= 2", "A <= 2 / K"),
    "a word": ("K; X[]", "1 <= K <= len(X) <= 3", "X in 'LR'"),
    "keywords": ("Q; Q * (d n)", "1 <= Q <= 2", "d in {'NORTH', 'SOUTH'}", "1 <= n <= 2"),
    "marks": ("H W; G[H][W]", SIDES, "G in '.SG'", "count(G, 'S') == 1", "count(G, 'G') <= 1"),
    "counted marks": ("H W K; G[H][W]", SIDES, "1 <= K <= 3", "G in '.o'", "count(G, 'o') == K"),
    "a border": ("H W; G[H][W]", "2 <= H <= 3", "3 <= W <= 4", "G in '.#'", "border(G) == '#'"),
    "a cell before its grid": ("N; r c; G[N][N]", "1 <= r, c <= N <= 2", "G in '.#'", "G[r][c] == '.'"),
    "cells after their grid": ("H W Q; G[H][W]; Q * (r c)", "1 <= H, W, Q <= 2", "G in '.#'", "1 <= r <= H", "1 <= c <= W", "G[r][c] != '#'"),
    "distinct cells": ("H W N; N * (r c)", SIDES, "0 <= N <= 3", "1 <= r <= H", "1 <= c <= W", "distinct(r, c)", "(r, c) != (1, 1)"),
    "rectangles": ("H Q; Q * (a b)", "1 <= H, Q <= 3", "1 <= a < b <= H"),
    "a limit on the area": ("H W K; G[H][W]", "1 <= H, W", "2 <= H * W <= 4", "1 <= K < H * W", "G in '.#'"),
    "a sum": ("N; N * (a)", "1 <= N <= 3", "1 <= a <= 3", "sum(a) <= 4"),
    "counted cases": ("T; T * (H W; G[H][W])", "1 <= T <= 3", SIDES, "sum(H * W) <= 6", "G in '.#'"),
    "a limit with the number of cases": ("T; T * (N; B[N])", "1 <= T, N <= 3", "T * N <= 3", "0 <= B <= 1"),
    "a fixed number in a list": ("Q; Q * (1 a)", "1 <= Q, a <= 2"),
    "alphabets beside numbers": ("N r; G[N][N]", "1 <= N <= 2", "1 <= r <= N, G in '.#S'", "G[r][r] in '.S'"),
    "cases until the end": ("(N; B[N]) until eof", "1 <= N <= 3", "0 <= B <= 1"),
    "cases until zeros": ("(H W; G[H][W]) until zeros", SIDES, "G in '01'"),
    "JSON": ("json A[H][W]; r c; Q * (a b); B[M]", "1 <= H, W <= 2", "0 <= A, a, b, B <= 1", "0 <= r < H", "0 <= c < W", "0 <= Q, M <= 1"),
    "JSON letters": ("json spaced G[H][W]; S[H][W]; X[]", "1 <= H, W, len(X) <= 2", "G, S, X in 'ab'"),
}  # fmt: skip
LARGE_SPECS = {
    "queries": ("H W Q; A[H][W]; Q * (r c y x)", "1 <= H, W, Q <= 50", "0 <= A <= 10^9", "1 <= r <= y <= H", "1 <= c <= x <= W"),
    "a sparse grid": ("H W N; N * (r c)", "1 <= H, W <= 10^9", "1 <= N <= 1000", "1 <= r <= H", "1 <= c <= W", "distinct(r, c)"),
    "huge numbers": ("N; B[N]", "1 <= N <= 100", "|B| <= 10^25"),
    "a permutation": ("H W; A[H][W]", "1 <= H, W <= 30", "1 <= A <= H * W", "distinct(A)"),
    "nested lists": ("N; N * (K; K * (X[] a))", "0 <= N, K <= 20", "X in 'a-z'", "len(X) <= 9", "0 <= a <= N"),
    "odd sides": ("H W; G[H][W]", "3 <= H, W <= 41", "H % 2 == 1", "W % 2 == 1", "G in '.#S'", "border(G) == '#'", "count(G, 'S') == 1"),
}  # fmt: skip


def random_spec(seed):
    """Returns a layout and constraints that some input keeps."""
    choose = random.Random(seed)
    pieces, where = ["H W N"], ["1 <= H, W <= 2", f"{choose.randint(0, 1)} <= N <= 2"]
    for name in "ABC"[: choose.randint(1, 3)]:
        row, column = f"{name}r", f"{name}c"
        values = choose.choice([f"{name} in '.#'", f"0 <= {name} <= 1", f"1 <= {name} <= H"])
        symbol = "'.'" if "'" in values else "1"
        piece, constraints = choose.choice(
            [
                (f"{name}[H][W]", [values]),
                (f"{name}[W][H]", [values, f"{name}[1][1] == {symbol}"]),
                (f"{name}[H][W]", [values, f"count({name}, {symbol}) >= 1"]),
                (f"{name}[N]", [values]),
                (name, [values]),
                (f"N * ({name})", [values]),
                (f"{row} {column}", [f"1 <= {row} <= H", f"0 <= {column} < W"]),
                (
                    f"N * ({row} {column})",
                    [f"1 <= {row} <= H", f"1 <= {column} <= W", f"distinct({row}, {column})"],
                ),
            ]
        )
        pieces.append(piece)
        where += constraints
    return "; ".join(pieces), *where
