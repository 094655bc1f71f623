"""Starting an evaluation."""

from functools import partial

from aatui.engine.errors import NoOpenSet
from aatui.engine.evaluation.result import Evaluation
from aatui.engine.job import Job
from aatui.ui.case import Case, Training
from aatui.ui.desk import Desk


def measure(case: Case, training: Training, job: Job) -> Evaluation:
    from aatui.engine.evaluation import evaluate as engine

    model = case.run.model if case.run else None
    return engine.evaluate(
        training.known, training.settings, impostors=training.impostors, job=job, model=model
    )


def evaluate(desk: Desk, training: Training) -> None:
    case, current = desk.case, desk.case.training

    def done(evaluation: Evaluation) -> None:
        case.remember(training, evaluation)
        case.evaluated, case.evaluation = current, evaluation

    def failed(error: Exception) -> None:
        # A comparison gives no questioned text a name, and its figures say which set they are for.
        if training != current and isinstance(error, NoOpenSet):
            evaluate(desk, training.closed())
        else:
            desk.fail(error)

    if known := case.evaluation_of(training):
        desk.jobs.cancel("evaluate")
        done(known)
    else:
        label, work = f"Evaluating {training.settings.method}", partial(measure, case, training)
        desk.jobs.start("evaluate", label, work, done, failed=failed)


def score(desk: Desk, answer_key: str) -> None:
    case, run = desk.case, desk.case.run
    if run is None:
        return

    def work(job: Job) -> Evaluation:
        from aatui.engine.corpus.answers import load_answer_key
        from aatui.engine.evaluation.evaluate import score_answers

        results = [entry.result for entry in run.entries]
        return score_answers(results, load_answer_key(answer_key), run.training.settings)

    def done(evaluation: Evaluation) -> None:
        if not run.training.same_texts(case.evaluated):
            case.evaluations = {}
        case.evaluated, case.evaluation = run.training, evaluation

    desk.jobs.start("evaluate", "Scoring", work, done)
