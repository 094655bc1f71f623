import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import aatui

ROOT = Path(__file__).parents[2]


def test_importing_the_package_imports_nothing_else():
    code = "import sys; old = set(sys.modules); import aatui; print(*set(sys.modules) - old)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["aatui"]


def test_every_export_exists_and_is_declared_to_type_checkers():
    tree = ast.parse(Path(aatui.__file__).read_text())
    declared = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)} - {None}
    assert declared == set(aatui.__all__) <= set(dir(aatui))
    assert all(getattr(aatui, name).__name__ == name for name in aatui.__all__)
    with pytest.raises(AttributeError):
        aatui.absent  # noqa: B018


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    exec("\n".join(examples), {})
    assert "letter.txt attributed engineer" in capsys.readouterr().out
