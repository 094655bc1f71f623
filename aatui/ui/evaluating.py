"""Starting an evaluation."""

from aatui.engine.evaluation.result import Evaluation
from aatui.engine.job import Job
from aatui.ui.case import Training
from aatui.ui.desk import Desk


def evaluate(desk: Desk, training: Training) -> None:
    """Figures are kept for each choice of settings, for as long as the texts stay the same."""
    case = desk.case
    analyser = case.run.model.analyser if case.run else None
    current = case.training

    def work(job: Job) -> Evaluation:
        from aatui.engine.evaluation import evaluate as engine

        return engine.evaluate(
            training.known,
            training.settings,
            impostors=training.impostors,
            job=job,
            analyser=analyser,
        )

    def done(evaluation: Evaluation) -> None:
        if not training.same_texts(case.evaluated):
            case.evaluations = {}
        case.evaluated = current
        case.evaluation = case.evaluations[training.settings] = evaluation

    if known := case.evaluation_of(training):
        desk.jobs.cancel("evaluate")
        done(known)
    else:
        desk.jobs.start("evaluate", f"Evaluating {training.settings.method}", work, done)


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
