"""`link`, `keep` and `compile`. The last needs NVIDIA's wheel nvidia-cuda-nvcc-cu12."""

from pathlib import Path

import pytest

import bcshift

KERNELS = """
target triple = "nvptx64-nvidia-cuda"
declare float @helper(float)
define ptx_kernel void @scale(ptr %p) {
  %x = load float, ptr %p
  %y = call float @helper(float %x)
  store float %y, ptr %p
  ret void
}
define ptx_kernel void @other() {
  ret void
}
"""
HELPER = "define float @helper(float %x) { %y = call float @llvm.sin.f32(float %x)  ret float %y }"


def test_link_takes_contents_and_paths(tmp_path: Path) -> None:
    (tmp_path / "helper.ll").write_text(HELPER)
    text = bcshift.link([KERNELS, tmp_path / "helper.ll"], to=14, keep="scale", text=True).data
    assert b"define float @helper" in text and b"@other" not in text


def test_a_conflict_names_both_inputs() -> None:
    with pytest.raises(bcshift.LinkError, match="@helper is defined in both one and two"):
        bcshift.link({"one": HELPER, "two": HELPER}, to=14)


def test_convert_prunes() -> None:
    assert b"@scale" not in bcshift.convert(KERNELS, to=14, keep=["other"], text=True).data


def test_compile_finds_the_wheel_and_links_libdevice(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("CUDA_HOME", raising=False)
    compiled = bcshift.compile([KERNELS, HELPER], "sm_80", keep="scale")
    assert compiled.report.target == "nvvm-12.9"
    assert ".target sm_80" in compiled.ptx and ".entry scale(" in compiled.ptx
    assert ".entry other" not in compiled.ptx and ".extern" not in compiled.ptx


def test_compile_fails_on_an_unresolved_call(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("CUDA_HOME", raising=False)
    with pytest.raises(bcshift.CompileError, match="nothing defines: helper;"):
        bcshift.compile(KERNELS, 80)
    assert ".extern .func" in bcshift.compile(KERNELS, 80, externs="helper").ptx


def test_compile_names_a_folder_without_a_toolkit(tmp_path: Path) -> None:
    with pytest.raises(bcshift.CompileError, match="has no libNVVM"):
        bcshift.compile(KERNELS, "sm_80", cuda=tmp_path)
