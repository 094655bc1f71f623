"""One benchmark job through the Python API: benchmark_python.py FEATURE METHOD PATH..."""

import sys

import aatui


def main(feature: str, method: str, *paths: str) -> None:
    if feature == "cluster":
        for document in aatui.load_texts(paths):
            aatui.cluster(document, method=method)
        return
    source, settings = aatui.open_known(paths[0]), aatui.Settings(method, feature == "attribute")
    if feature == "evaluate":
        aatui.evaluate(source.corpus, settings)
        return
    questioned = aatui.load_texts([paths[1]])
    model = source.model(settings, questioned=questioned)
    results = model.attribute(questioned)
    if feature == "evidence":
        model.explain(questioned[0])
    elif feature == "write" and paths[2].endswith(".aatui"):
        aatui.save_model(model, paths[2], overwrite=True)
    elif feature == "write":
        aatui.write_report(paths[2], aatui.AttributionReport(model, results), overwrite=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
