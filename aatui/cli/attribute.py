"""`aatui attribute`."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from aatui.cli.inputs import read_inputs
from aatui.cli.output import Output, protect_inputs
from aatui.cli.settings import settings_of
from aatui.cli.streams import Messages
from aatui.engine.attribution.model import Model
from aatui.engine.attribution.result import Attribution
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.reports.json.attributions import write_pan
from aatui.reports.report import AttributionReport

if TYPE_CHECKING:
    from aatui.engine.attribution.evidence import Evidence


def run(options: Namespace, messages: Messages) -> int:
    output = Output(options, messages, ("table", "json", "csv", "html"))
    explain = options.explain or options.rival is not None
    if explain and output.format in ("csv", "pan"):
        raise AatuiError(f"Evidence does not fit the {output.format} format; use JSON or HTML.")
    inputs = read_inputs(options, messages, questioned=True, brief=output.format != "html")
    protect_inputs(options, inputs.documents)
    if options.rival is not None and options.rival not in inputs.source.corpus.authors:
        raise AatuiError(f"The rival {options.rival} is not one of the known authors.")
    (settings,) = settings_of(options, inputs.source.settings)
    model = inputs.model(settings, messages)
    results = model.attribute(inputs.questioned, messages.job)
    evidence = {}
    if explain and model.explains:
        evidence = _evidence(model, results, options.rival, messages.job)
    elif explain:
        messages.say(f"The {settings.method} method has scores, but no evidence by feature.")
    report = AttributionReport(model, results, inputs.notices, options.top, evidence, None, explain)
    if output.format == "pan":
        output.send(write_pan(report))
    else:
        output.report(report)
    return 0


def _evidence(
    model: Model, results: Sequence[Attribution], rival: str | None, job: Job
) -> dict[Document, "Evidence"]:
    """Where the rival is itself the nearest author, it is set against the runner-up."""
    found = {}
    with job.stage("gathering evidence", len(results)) as stage:
        for result in results:
            if result.ranking:
                against = None if rival == result.ranking.best else rival
                found[result.document] = model.explain(result.document, None, against, job.quiet())
            stage.advance()
    return found
