"""The Python package, as its users call it."""

import dataclasses
import importlib.metadata
import json
import multiprocessing
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import bcshift

COMMAND = Path(sys.executable).with_name("bcshift")


def run(*words: object, data: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([COMMAND, *map(str, words)], input=data, capture_output=True)


@pytest.mark.parametrize("target", ["3.8", "7", 14, "23"])
def test_output_is_of_the_target(arithmetic: bytes, target: str | int) -> None:
    converted = bcshift.convert(arithmetic, to=target)
    [before], [after] = bcshift.info(arithmetic).modules, bcshift.info(converted.data).modules
    assert (converted.report.source, converted.report.target) == ("22", str(target))
    assert after.newest_release == str(target)
    assert after.functions == before.functions > 0
    assert bytes(converted) == converted.data


def test_check_gives_the_report_of_convert(arithmetic: bytes) -> None:
    report = bcshift.check(arithmetic, to="7")
    assert report == bcshift.convert(arithmetic, to="7").report
    assert not report.is_refused and not report.is_unchanged
    assert bcshift.check(arithmetic, to="22").is_unchanged


def test_findings_have_all_that_the_command_reports(arithmetic: bytes, tmp_path: Path) -> None:
    done = run("convert", "-", "--to", "7", "-o", "-", "--report", tmp_path / "report.json", data=arithmetic)
    converted = bcshift.convert(arithmetic, to="7")
    assert (done.returncode, done.stdout) == (0, converted.data)
    findings = json.loads((tmp_path / "report.json").read_text())["findings"]
    assert findings == [dataclasses.asdict(finding) for finding in converted.report.findings]


def test_info_has_all_that_the_command_reports(arithmetic: bytes) -> None:
    described = json.loads(run("info", "--json", "-", data=arithmetic).stdout)
    assert described["modules"] == [dataclasses.asdict(module) for module in bcshift.info(arithmetic).modules]


def test_any_buffer_will_do_but_a_path_will_not(arithmetic: bytes) -> None:
    expected = bcshift.convert(arithmetic, to="7")
    assert bcshift.convert(bytearray(arithmetic), to="7") == expected
    assert bcshift.convert(memoryview(b"x" + arithmetic)[1:], to="7") == expected
    with pytest.raises(bcshift.NotBitcodeError):
        bcshift.convert("kernel.bc", to="7")


def test_settings_take_effect(arithmetic: bytes) -> None:
    for pointers, is_typed in [("typed", True), ("opaque", False)]:
        output = bcshift.convert(arithmetic, to="15", pointers=pointers).data
        assert bcshift.info(output).modules[0].typed_pointers == is_typed
    assert bcshift.check(arithmetic, to="7", strict=True).is_refused


def test_a_finding_can_be_denied_or_allowed() -> None:
    text = "define void @f() {\n  musttail call void @f()\n  ret void\n}"
    refusal = bcshift.check(text, to="3.4").findings[0]
    assert (refusal.id, refusal.outcome) == ("musttail", "refused")
    assert refusal.if_allowed
    assert not bcshift.check(text, to="3.4", allow=["musttail"]).is_refused
    assert bcshift.check(text, to="7", deny="opaque-pointers").is_refused


def test_the_architecture_picks_the_dialect_of_nvvm(root: Path) -> None:
    kernel = (root / "corpus/gpu/kernels-cuda-22-O2.bc").read_bytes()

    def release(**arguments: object) -> str:
        return bcshift.info(bcshift.convert(kernel, to="nvvm-12.9", **arguments).data).modules[0].newest_release

    assert (release(), release(arch="compute_100"), release(arch=75)) == ("7", "18", "7")


def test_types_come_from_another_module_as_for_the_command(root: Path) -> None:
    opaque, typed = root / "corpus/22/pointers.bc", root / "corpus/14/pointers.bc"
    output = bcshift.convert(opaque.read_bytes(), to="14", types_from=typed.read_bytes()).data
    assert output == run("convert", opaque, "--to", "14", "--types-from", typed, "-o", "-").stdout
    assert output != bcshift.convert(opaque.read_bytes(), to="14").data


def test_info_describes_a_wrapper(arithmetic: bytes) -> None:
    assert bcshift.info(arithmetic).wrapper is None
    wrapper = bcshift.info(bcshift.convert(arithmetic, to="renderscript-19").data).wrapper
    assert (wrapper.kind, wrapper.target_api, wrapper.cpu_type) == ("android", 19, None)


def test_a_wrapper_can_be_left_out(root: Path) -> None:
    wrapped = (root / "corpus/containers/darwin.bc").read_bytes()
    assert bcshift.info(bcshift.convert(wrapped, to="14").data).wrapper.kind == "darwin"
    assert bcshift.info(bcshift.convert(wrapped, to="14", wrapper=False).data).wrapper is None


def test_a_shader_goes_back_into_its_container_as_for_the_command(root: Path) -> None:
    module, shader = root / "corpus/graphics/reduce.optimized.bc", root / "corpus/graphics/reduce.cs.dxil"
    output = bcshift.convert(module.read_bytes(), to="dxil", container_from=shader.read_bytes()).data
    assert output.startswith(b"DXBC")
    assert output == run("convert", module, "--to", "dxil", "--container-from", shader, "-o", "-").stdout


def test_a_refusal_carries_its_report_even_through_pickle(several_modules: bytes) -> None:
    with pytest.raises(bcshift.RefusedError, match="cannot be written for LLVM 3.8") as caught:
        bcshift.convert(several_modules, to="3.8")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (bcshift.RefusedError, str(caught.value))
    assert copy.report.is_refused
    assert copy.report == bcshift.check(several_modules, to="3.8")


def test_bad_input_raises_its_own_exception(arithmetic: bytes) -> None:
    with pytest.raises(bcshift.NotBitcodeError, match="text"):
        bcshift.info(b"Dear reader,\n")
    with pytest.raises(bcshift.MalformedError) as caught:
        bcshift.convert(arithmetic[:200], to="7")
    assert 0 < caught.value.offset <= 200


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"to": "99"}, "99"),
        ({"to": "7", "pointers": "opaque"}, "opaque"),
        ({"to": "7", "pointers": "fat"}, "fat"),
        ({"to": "7", "threads": -1}, "threads"),
    ],
)
def test_wrong_arguments_are_value_errors(arithmetic: bytes, arguments: dict[str, object], cause: str) -> None:
    with pytest.raises(bcshift.UsageError, match=cause) as caught:
        bcshift.convert(arithmetic, **arguments)
    assert isinstance(caught.value, ValueError)


def test_the_gil_is_released(several_modules: bytes) -> None:
    """With switching all but turned off, this thread runs during the other's call only if that call lets it."""
    finished, interval = threading.Event(), sys.getswitchinterval()

    def work() -> None:
        bcshift.convert(several_modules, to="7", threads=1)
        finished.set()

    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        assert not finished.is_set()
    finally:
        sys.setswitchinterval(interval)
    thread.join()
    assert finished.is_set()


def test_threads_do_not_change_the_output(several_modules: bytes) -> None:
    with ThreadPoolExecutor() as pool:
        outputs = pool.map(lambda threads: bcshift.convert(several_modules, to="7", threads=threads).data, [1, 2, None])
        assert len(set(outputs)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_child_converts_after_its_parent_used_threads(several_modules: bytes) -> None:
    expected = bcshift.convert(several_modules, to="7")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(bcshift.convert, (several_modules, "7")).get(timeout=120) == expected


def test_the_wheel_installs_the_command() -> None:
    assert bcshift.__version__ == importlib.metadata.version("bcshift")
    assert run("--version").stdout.decode().split() == ["bcshift", bcshift.__version__]
    assert run("info", "-", data=b"not bitcode").returncode == 1
    assert run("--no-such-flag").returncode == 2


def test_text_goes_in_and_comes_out() -> None:
    old = "define i32 @f(i32* %p) {\n  %v = load i32* %p\n  ret i32 %v\n}\n"
    converted = bcshift.convert(old, to=22, from_="3.2", text=True)
    assert converted.report.source == "3.2"
    assert b"load i32, ptr %p" in converted.data
    with pytest.raises(bcshift.Error) as caught:
        bcshift.convert(old, to=22, from_=7)
    assert (caught.value.line, caught.value.column) == (2, 13)
