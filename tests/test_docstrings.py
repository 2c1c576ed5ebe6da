"""Every public function explains itself, and every example in a docstring runs."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import gcwsim

ROOT = Path(gcwsim.__file__).parent.parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "gcwsim").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", [n for n in gcwsim.__all__ if n[0].islower()])
def test_a_public_function_gives_its_parameters_result_and_an_example(name):
    function = getattr(gcwsim, name)
    parts = re.split(r"(?m)^(?:Parameters|Returns|Examples)\n-+\n", inspect.getdoc(function))
    _, parameters, result, example = parts
    heads = " ".join(re.findall(r"(?m)^\S[^:\n]*", parameters))
    assert set(re.findall(r"\w+", heads)) == set(inspect.signature(function).parameters)
    assert result.strip() and f"{name}(" in example


@pytest.mark.slow
@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_run(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(import_module(module), extraglobs={"gcwsim": gcwsim})
    assert tried and not failed
