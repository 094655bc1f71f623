"""`aatui evaluate`."""

from argparse import Namespace
from collections.abc import Mapping
from dataclasses import replace

from aatui.cli.inputs import Inputs, read_inputs
from aatui.cli.output import Output, protect_inputs
from aatui.cli.settings import settings_of
from aatui.cli.streams import Messages
from aatui.engine.attribution.methods import method_class
from aatui.engine.attribution.model import offered_modalities
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.load import load_answer_key
from aatui.engine.errors import AatuiError
from aatui.engine.evaluation.evaluate import evaluate, score_answers
from aatui.engine.evaluation.result import Evaluation
from aatui.engine.job import Job
from aatui.engine.text.analyser import Analyser
from aatui.reports.report import EvaluationReport


def run(options: Namespace, messages: Messages) -> int:
    if options.unknown and not options.answers:
        raise AatuiError("Questioned texts can be scored only against a key; give --answers KEY.")
    methods = list(dict.fromkeys(options.methods or ()))
    for method in methods:
        method_class(method)  # A wrong name fails before the corpus is read.
    output = Output(options, messages, ("table", "json", "csv", "html"))
    key = load_answer_key(options.answers) if options.answers else None
    inputs = read_inputs(options, messages, questioned=key is not None)
    protect_inputs(options, inputs.documents)
    compared = _own_modalities(settings_of(options, inputs.source.settings, methods))
    analyser = Analyser()
    evaluations = [_one(inputs, settings, key, analyser, messages.job) for settings in compared]
    output.report(EvaluationReport(evaluations, inputs.notices, inputs.source.corpus.known))
    return 0


def _own_modalities(compared: list[Settings]) -> list[Settings]:
    """Each method switches off the modalities that it has. One that none has is still an error."""
    offered = [set(offered_modalities(settings)) for settings in compared]
    anywhere = set().union(*offered)
    return [
        replace(settings, without=tuple(m for m in settings.without if m not in anywhere - own))
        for settings, own in zip(compared, offered, strict=True)
    ]


def _one(
    inputs: Inputs,
    settings: Settings,
    key: Mapping[str, str | None] | None,
    analyser: Analyser,
    job: Job,
) -> Evaluation:
    source, impostors = inputs.source, inputs.impostors
    if key is None:
        return evaluate(source.corpus, settings, impostors=impostors, job=job, analyser=analyser)
    model = source.model(settings, impostors=impostors, job=job, analyser=analyser)
    return score_answers(model.attribute(inputs.questioned, job), key, settings)
