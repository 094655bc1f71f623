"""`aatui substructures`."""

from argparse import Namespace
from dataclasses import replace

from aatui.cli.inputs import read_inputs
from aatui.cli.output import Output, protect_inputs
from aatui.cli.settings import settings_of
from aatui.cli.streams import Messages
from aatui.engine.errors import AatuiError
from aatui.engine.graph.substructure import graphml, substructures
from aatui.reports.json.substructures import write


def run(options: Namespace, messages: Messages) -> int:
    output = Output(options, messages, ("table", "json", "graphml"))
    inputs = read_inputs(options, messages, questioned=False)
    protect_inputs(options, inputs.documents)
    for author in options.author or ():
        if author not in inputs.source.corpus.authors:
            raise AatuiError(f"{author} is not one of the known authors.")
    (settings,) = settings_of(options, inputs.source.settings, ["graph"])
    # Mining is the same in an open set, which would only ask for impostors.
    model = inputs.model(
        replace(settings, closed=settings.closed or not inputs.impostors), messages
    )
    found = {
        author: own[: options.top]
        for author, own in substructures(model, messages.job).items()
        if not options.author or author in options.author
    }
    if output.format == "graphml":
        output.send([graphml(one for own in found.values() for one in own)])
    elif output.format == "json":
        output.send(write(found, inputs.notices))
    else:
        from aatui.reports.terminal.substructures import render

        output.show(render(found))
    return 0
