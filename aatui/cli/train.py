"""`aatui train`."""

from argparse import Namespace

from aatui.cli.inputs import read_inputs
from aatui.cli.output import check_target, protect_inputs
from aatui.cli.settings import settings_of
from aatui.cli.streams import Messages
from aatui.engine.storage.file import save_model


def run(options: Namespace, messages: Messages) -> int:
    check_target(options)
    inputs = read_inputs(options, messages, questioned=False)
    protect_inputs(options, inputs.documents + inputs.source.corpus.questioned)
    (settings,) = settings_of(options, inputs.source.settings)
    model = inputs.model(settings, messages)
    save_model(model, options.output, overwrite=options.force)
    messages.say(
        f"Saved {options.output}. It contains all {len(model.known):,} known texts, "
        f"by {len(model.authors):,} authors."
    )
    return 0
