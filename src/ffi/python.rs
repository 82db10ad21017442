//! `bcshift._native`. Results cross as JSON, and `python/bcshift` gives them their types.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use serde::Serialize;

use super::request::{Request, on_own_threads};
use crate::{CompileOptions, Error, Input, Toolkit};

type Settings = Vec<(PyBackedStr, PyBackedStr)>;
/// Each with its name.
type Files = Vec<(PyBackedStr, PyBackedBytes)>;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(convert, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(link, module)?)?;
    module.add_function(wrap_pyfunction!(compile, module)?)?;
    module.add_function(wrap_pyfunction!(info, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}

#[pyfunction]
fn convert(
    py: Python,
    data: &[u8],
    target: &str,
    settings: Settings,
    types_from: Option<&[u8]>,
    container_from: Option<&[u8]>,
) -> PyResult<(Vec<u8>, String)> {
    let converted = detached(py, || {
        request(target, &settings, types_from)?.with_container_from(container_from).run(data, crate::convert)
    })?;
    Ok((converted.bytes, json(&converted.report)?))
}

#[pyfunction]
fn check(
    py: Python,
    data: &[u8],
    target: &str,
    settings: Settings,
    types_from: Option<&[u8]>,
    container_from: Option<&[u8]>,
) -> PyResult<String> {
    json(&detached(py, || {
        request(target, &settings, types_from)?.with_container_from(container_from).run(data, crate::check)
    })?)
}

#[pyfunction]
fn link(
    py: Python,
    files: Files,
    target: &str,
    settings: Settings,
    types_from: Option<&[u8]>,
) -> PyResult<(Vec<u8>, String)> {
    let linked = detached(py, || request(target, &settings, types_from)?.run_on_all(&inputs(&files), crate::link))?;
    Ok((linked.bytes, json(&linked.report)?))
}

/// `cuda` is the toolkit's folder, and `lists` has the externs and the options for libNVVM.
#[pyfunction]
fn compile(
    py: Python,
    files: Files,
    arch: &str,
    cuda: Option<PathBuf>,
    settings: Settings,
    lists: (Vec<String>, Vec<String>),
) -> PyResult<(String, String, String)> {
    let packages: Vec<PathBuf> = py.import("sys")?.getattr("path")?.extract()?;
    let compiled = detached(py, || {
        let toolkit = cuda.map_or_else(|| Toolkit::find_with(|| packages), Toolkit::open)?;
        let mut options = CompileOptions::new(&toolkit, arch)?;
        (options.externs, options.nvvm_options) = lists;
        let request = Request::for_target(options.conversion.target.clone(), pairs(&settings), None)?;
        request.run_on_all(&inputs(&files), |inputs, conversion| {
            let mut options = options.clone();
            options.conversion = conversion.clone();
            crate::compile(inputs, &toolkit, &options)
        })
    })?;
    Ok((compiled.ptx, json(&compiled.report)?, compiled.log))
}

#[pyfunction]
fn info(py: Python, data: &[u8], from: Option<&str>) -> PyResult<String> {
    json(&detached(py, || {
        let from = from.map(str::parse).transpose()?;
        on_own_threads(0, data.len(), |_| crate::info_from(data, from))
    })?)
}

#[pyfunction]
fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(words))
}

fn request<'a>(target: &str, settings: &Settings, types_from: Option<&'a [u8]>) -> Result<Request<'a>, Error> {
    Request::new(target, pairs(settings), types_from)
}

fn pairs(settings: &Settings) -> impl Iterator<Item = (&str, &str)> {
    settings.iter().map(|(name, value)| (&**name, &**value))
}

fn inputs(files: &Files) -> Vec<Input<'_>> {
    files.iter().map(|(name, bytes)| Input { name, bytes }).collect()
}

/// Runs a job without the GIL, and raises its error as the package's exception for that kind.
fn detached<T: Send>(py: Python, job: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    py.detach(job).or_else(|error| {
        let kind: &str = error.kind().into();
        let report = error.report().map(json).transpose()?;
        let details = (kind, error.to_string(), error.offset(), error.line_and_column(), report);
        Err(PyErr::from_value(py.import("bcshift._errors")?.call_method1("from_native", details)?))
    })
}

fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
