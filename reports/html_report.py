"""The Result as one HTML file that needs nothing else."""

from markupsafe import Markup

from mazefuzz.fuzz.result import Result, Run
from mazefuzz.reports import wording
from mazefuzz.reports.pictures import cost_plot, maze_picture
from mazefuzz.reports.templating import render


def render_html(result: Result) -> str:
    return render(
        "report.html.jinja",
        result=result,
        wording=wording,
        picture=lambda maze, path=(): Markup(maze_picture(maze, path)),
        plot=_plot,
    )


def _plot(run: Run) -> Markup:
    curves = {
        curve.family: [(point.size.area, point.cost) for point in curve.points] for curve in run.growth[:4]
    }
    return Markup(cost_plot(curves, run.growth[0].unit))
