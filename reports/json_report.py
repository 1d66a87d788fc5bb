"""Renders the Result as JSON, in the format that `result.schema.json` describes."""

import json
from dataclasses import asdict
from typing import Any

from mazefuzz.fuzz.growth import Growth
from mazefuzz.fuzz.result import FORMAT, Coverage, Finding, Fix, Result, Run
from mazefuzz.maze.input import input_text


def render_json(result: Result) -> str:
    document = {
        "format": FORMAT,
        "seed": result.seed,
        "ok": result.ok,
        "runs": list(map(_run, result.runs)),
        "not_run": result.not_run,
        "error": result.error or None,
    }
    return json.dumps(document, indent=2) + "\n"


def _run(run: Run) -> dict[str, Any]:
    document = {
        "solver": run.solver,
        "problem": run.problem.name,
        "cases": run.cases,
        "seconds": round(run.seconds, 4),
        "findings": list(map(_finding, run.findings)),
        "coverage": _coverage(run.coverage),
        "growth": list(map(_growth, run.growth)),
        "fast_path": run.fast_path or None,
        "assumed": run.assumed,
        "notes": run.notes,
        "errors": run.errors,
        "mended": run.mended,
        "interrupted": run.interrupted,
    }
    if run.census:
        document["census"] = asdict(run.census)
        document["census_by_size"] = [
            size._asdict() | asdict(part) for size, part in run.census_by_size.items()
        ]
    return document


def _growth(curve: Growth) -> dict[str, Any]:
    points = [{**point.size._asdict(), "cost": point.cost} for point in curve.points]
    return {"family": curve.family, "unit": curve.unit, "law": curve.law, "points": points}


def _coverage(coverage: Coverage) -> dict[str, Any]:
    return asdict(coverage) | {
        "largest": coverage.largest._asdict() if coverage.largest else None,
        "bound": coverage.bound._asdict() if coverage.bound else None,
        "records": [record._asdict() for record in coverage.records],
    }


def _fix(fix: Fix) -> dict[str, Any]:
    return {"line": fix.line, "before": fix.before, "after": fix.after, "passed": fix.passed}


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "variant": finding.variant,
        "input": finding.input,
        "expected": finding.expected,
        "actual": finding.actual,
        "minimal": finding.minimal,
        "why_not_proven": finding.why_not_proven or None,
        "status": finding.status,
        "assumes": finding.assumes,
        "summary": finding.summary,
        "judges": finding.judges,
        "original": input_text(finding.original) if finding.original else None,
        "phase": finding.phase,
        "found_after": round(finding.found_after, 3),
        "stdout": finding.stdout,
        "stderr": finding.stderr,
        "warnings": finding.warnings or None,
        "sanitizer": finding.sanitizer or None,
        "line": finding.line._asdict() if finding.line else None,
        "cause": finding.cause._asdict() if finding.cause else None,
        "fix": _fix(finding.fix) if finding.fix else None,
        "passing": input_text((finding.passing,)) if finding.passing else None,
        "growth": finding.growth or None,
        "files": finding.files,
        "command": finding.command or None,
    }
