//! The functions of `include/bcshift.h`, which documents them and states what callers must uphold.
//!
//! Exporting an unmangled name is sound as long as nothing else in the process has it, which the prefix sees to.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char};
use std::{fs, panic, ptr, slice};

use super::request::Request;
use crate::error::{Error, Result};
use crate::{Converted, ErrorKind, Input, Report};

/// `bcshift_status`. The numbers never change.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Status {
    Ok = 0,
    Usage = 1,
    NotBitcode = 2,
    Malformed = 3,
    TooNew = 4,
    TooLarge = 5,
    Refused = 6,
    Internal = 7,
    Link = 8,
}

/// `bcshift_result`. It never changes once made, so threads may share it.
pub struct Answer {
    status: Status,
    output: Option<Vec<u8>>,
    report: Option<CString>,
    error: Option<CString>,
}

impl Answer {
    fn success(Converted { bytes, report, .. }: Converted) -> Self {
        Self { status: Status::Ok, output: Some(bytes), report: json(&report), error: None }
    }

    fn failure(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Usage => Status::Usage,
            ErrorKind::NotBitcode => Status::NotBitcode,
            ErrorKind::Malformed => Status::Malformed,
            ErrorKind::TooNew => Status::TooNew,
            ErrorKind::TooLarge => Status::TooLarge,
            ErrorKind::Refused => Status::Refused,
            ErrorKind::Link => Status::Link,
            // No function of this interface compiles.
            ErrorKind::Compile | ErrorKind::Io => Status::Internal,
        };
        Self { status, output: None, report: error.report().and_then(json), error: c_string(&error.to_string()) }
    }

    fn defect() -> Self {
        let error = c"bcshift failed through a defect of its own; please report it with the input".into();
        Self { status: Status::Internal, output: None, report: None, error: Some(error) }
    }
}

fn json(report: &Report) -> Option<CString> {
    c_string(&serde_json::to_string(report).ok()?)
}

/// Messages quote names from the input, which may have zero bytes in them.
fn c_string(text: &str) -> Option<CString> {
    CString::new(text.replace('\0', "\\00")).ok()
}

/// Takes a setting whose value is a path out of the list, and reads that file.
fn take_file(settings: &mut Vec<(&str, &str)>, wanted: &str) -> Result<Option<Vec<u8>>> {
    let path = settings.extract_if(.., |(name, _)| *name == wanted).last();
    path.map(|(_, path)| read_file(path)).transpose()
}

fn read_file(path: &str) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| Error::usage(format_args!("cannot read {path}: {error}")))
}

/// # Safety
/// `text` is null, or a terminated string that lasts for `'a`.
unsafe fn text<'a>(text: *const c_char, what: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(Error::usage(format_args!("{what} is NULL")));
    }
    // SAFETY: it is not null, so by this function's contract it is a terminated string.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| Error::usage(format_args!("{what} is not UTF-8")))
}

/// # Safety
/// `list` is null, or an array of terminated strings that ends in a null pointer. All of it lasts for `'a`.
unsafe fn name_value_pairs<'a>(list: *const *const c_char) -> Result<Vec<(&'a str, &'a str)>> {
    if list.is_null() {
        return Ok(Vec::new());
    }
    // SAFETY: the iterator is lazy and stops at the null pointer, so it reads nothing past the end of the array.
    let entries = (0..).map(|index| unsafe { *list.add(index) }).take_while(|entry| !entry.is_null());
    entries
        .map(|entry| {
            // SAFETY: every entry before the null pointer is a terminated string.
            let setting = unsafe { text(entry, "a setting") }?;
            setting.split_once('=').ok_or_else(|| Error::usage(format_args!("{setting:?} is not NAME=VALUE")))
        })
        .collect()
}

/// # Safety
/// `data` is null, or points to `size` bytes that stay unchanged for `'a`.
unsafe fn bytes<'a>(data: *const u8, size: usize) -> Result<&'a [u8]> {
    match size {
        0 => Ok(&[]),
        _ if data.is_null() => Err(Error::usage("the input is NULL")),
        // What a failed `ftell` or `read` leaves in a `size_t`.
        _ if isize::try_from(size).is_err() => Err(Error::usage("the size of the input is negative")),
        // SAFETY: it is not null and the size fits an `isize`; this function's contract gives the rest.
        _ => Ok(unsafe { slice::from_raw_parts(data, size) }),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// # Safety
/// The arguments are as [`bytes`], [`text`] and [`name_value_pairs`] need them, until the call returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bcshift_convert(
    input: *const u8,
    size: usize,
    target: *const c_char,
    settings: *const *const c_char,
) -> Box<Answer> {
    // SAFETY: the header asks of the caller what these do, and no borrow outlives this call.
    unsafe { answer(target, settings, |request| request.run(bytes(input, size)?, crate::convert)) }
}

/// `bcshift_input`.
#[repr(C)]
pub struct NamedInput {
    name: *const c_char,
    data: *const u8,
    size: usize,
}

/// # Safety
/// `inputs` is null, or points to `count` entries. Those and the other arguments are as for [`bcshift_convert`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bcshift_link(
    inputs: *const NamedInput,
    count: usize,
    target: *const c_char,
    settings: *const *const c_char,
) -> Box<Answer> {
    let link = |request: Request| {
        if inputs.is_null() && count > 0 {
            return Err(Error::usage("the inputs are NULL"));
        }
        // SAFETY: there are `count` entries, each as the header asks, and no borrow outlives this call.
        let read = |index| unsafe {
            let NamedInput { name, data, size } = *inputs.add(index);
            Ok(Input { name: text(name, "the name of an input")?, bytes: bytes(data, size)? })
        };
        request.run_on_all(&(0..count).map(read).collect::<Result<Vec<_>>>()?, crate::link)
    };
    // SAFETY: the header asks of the caller what this does.
    unsafe { answer(target, settings, link) }
}

/// # Safety
/// `target` and `settings` are as [`text`] and [`name_value_pairs`] need them, until the call returns.
unsafe fn answer(
    target: *const c_char,
    settings: *const *const c_char,
    job: impl FnOnce(Request) -> Result<Converted> + panic::UnwindSafe,
) -> Box<Answer> {
    let run = || {
        // SAFETY: by this function's contract.
        let (target, mut settings) = unsafe { (text(target, "the target")?, name_value_pairs(settings)?) };
        let types_from = take_file(&mut settings, "types-from")?;
        let container_from = take_file(&mut settings, "container-from")?;
        job(Request::new(target, settings, types_from.as_deref())?.with_container_from(container_from.as_deref()))
    };
    let answer = panic::catch_unwind(|| run().map_or_else(Answer::failure, Answer::success));
    Box::new(answer.unwrap_or_else(|_| Answer::defect()))
}

// `Option<&T>` and `Option<Box<T>>` have the ABI of a pointer that may be null, so the rest needs no unsafe block.

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_result_status(answer: Option<&Answer>) -> Status {
    answer.map_or(Status::Usage, |answer| answer.status)
}

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_result_data(answer: Option<&Answer>) -> *const u8 {
    answer.and_then(|answer| answer.output.as_ref()).map_or(ptr::null(), Vec::as_ptr)
}

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_result_size(answer: Option<&Answer>) -> usize {
    answer.and_then(|answer| answer.output.as_ref()).map_or(0, Vec::len)
}

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_result_report(answer: Option<&Answer>) -> *const c_char {
    answer.and_then(|answer| answer.report.as_deref()).map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_result_error(answer: Option<&Answer>) -> *const c_char {
    answer.and_then(|answer| answer.error.as_deref()).map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
pub extern "C" fn bcshift_result_free(answer: Option<Box<Answer>>) {
    drop(answer);
}
