//! Says what a file is when it is neither bitcode nor assembly, and what to do about it.

use bstr::ByteSlice;

use super::{Kind, signature};
use crate::error::{Error, ErrorKind};

const NATIVE: &str =
    "a native object or program with no bitcode in it; compile with `-emit-llvm -c`, `-flto` or `-fembed-bitcode`";
const LFS_POINTER: &[u8] = b"version https://git-lfs";

const COMPRESSED: &[(&[u8], &str)] = &[
    (b"\x1F\x8B", "compressed with gzip; run `gunzip` on it first"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; run `unzstd` on it first"),
    (b"\xFD7zXZ\0", "compressed with xz; run `unxz` on it first"),
    (b"BZh", "compressed with bzip2; run `bunzip2` on it first"),
    (b"\x04\x22\x4D\x18", "compressed with lz4; run `unlz4` on it first"),
    (b"PK\x03\x04", "a zip file; run `unzip` on it first"),
    (b"PAR1", "a Parquet file; convert the values of its bitcode column"),
];

const OTHER_FORMATS: &[(&[u8], &str)] = &[
    (b"\x03\x02\x23\x07", "SPIR-V; `llvm-spirv -r` turns it into bitcode"),
    (b"\x07\x23\x02\x03", "SPIR-V; `llvm-spirv -r` turns it into bitcode"),
    (LFS_POINTER, "a Git LFS pointer; run `git lfs pull` to fetch the file that it stands for"),
    (b"CPCH", "a precompiled header or module of clang's; compile the source with `-emit-llvm -c`"),
    (b"BC\xEF\xBF\xBD", "bitcode that was damaged by being saved as text; copy it again in binary mode"),
    (b"BC\xC3\x80", "bitcode that was damaged by being saved as text; copy it again in binary mode"),
    (b"\xFF\xFEB\0C\0", "bitcode that PowerShell's `>` damaged by saving it as text; write it with `-o` instead"),
];

/// How lines start in the languages that are mistaken for LLVM assembly.
const OTHER_LANGUAGES: &[(&[&str], &str)] = &[
    (&[".version ", ".target "], "PTX, which is made from bitcode; use the file that was compiled to it"),
    (
        &[
            "module {",
            "module @",
            "module attributes",
            "llvm.func ",
            "func.func ",
            "tt.func ",
            "\"builtin.module\"",
            "#loc",
        ],
        "MLIR; `mlir-translate --mlir-to-llvmir` turns its LLVM dialect into LLVM assembly",
    ),
    (&["OpCapability "], "SPIR-V assembly; `spirv-as` and `llvm-spirv -r` turn it into bitcode"),
    (&[".text", ".globl", ".section", ".file"], "a machine's assembly; compile its source with `-emit-llvm`"),
    (&["%%", "%{"], "a grammar for Flex, whose files end in .ll too"),
    (&["#include", "int main(", "__global__ ", "__kernel "], "source code; compile it with `clang -emit-llvm -c`"),
];

#[cfg(feature = "cli")]
pub fn is_compressed(file: &[u8]) -> bool {
    COMPRESSED.iter().any(|(magic, _)| file.starts_with(magic))
}

#[cfg(feature = "cli")]
pub fn is_lfs_pointer(file: &[u8]) -> bool {
    file.starts_with(LFS_POINTER)
}

/// Whether it is text, but neither assembly nor a stand-in for bitcode.
#[cfg(feature = "cli")]
pub fn is_plain_text(file: &[u8]) -> bool {
    let is_binary = file.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    !is_binary && !file.trim_ascii().is_empty() && describe(file).is_none() && !super::is_assembly(file)
}

pub fn diagnose(file: &[u8]) -> Error {
    let message = describe(file).or_else(|| describe_text(file)).unwrap_or_else(|| {
        let start = file[..file.len().min(4)].escape_ascii();
        format!("this is not LLVM bitcode: it starts with \"{start}\", not \"BC\\xc0\\xde\"")
    });
    Error::new(ErrorKind::NotBitcode, message)
}

fn describe(file: &[u8]) -> Option<String> {
    if let Some((_, what)) = COMPRESSED.iter().chain(OTHER_FORMATS).find(|(magic, _)| file.starts_with(magic)) {
        return Some(format!("this is {what}"));
    }
    if let Some(offset) = signature::find(file) {
        return Some(format!("there is bitcode at offset {offset:#x}, but in no container that bcshift can open"));
    }
    Some(match Kind::of(file) {
        Kind::Archive => {
            "this is an archive with no bitcode in it; compile its members with `-flto` or `-fembed-bitcode`".into()
        }
        Kind::Object | Kind::Wasm | Kind::Universal => format!("this is {NATIVE}"),
        Kind::OffloadBinary | Kind::Bundle | Kind::CompressedBundle => {
            "this is a bundle of device code with no bitcode in it; compile with `-fgpu-rdc` or `-emit-llvm`".into()
        }
        Kind::MetalLibrary => "this is a Metal library with no functions in it".into(),
        _ if file.is_empty() => "the file is empty; did the command that was to write it fail?".into(),
        _ if crate::format::MAGIC.starts_with(file) => {
            "the file ends inside bitcode's magic number; is it truncated?".into()
        }
        _ => return None,
    })
}

fn describe_text(file: &[u8]) -> Option<String> {
    // Dropping the bytes that are not ASCII also reads text that was saved with a byte order mark or as UTF-16.
    let head: Vec<u8> = file.iter().take(8192).copied().filter(|&byte| byte != 0 && byte.is_ascii()).collect();
    if head.is_empty() || head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
        return None;
    }
    let has_line = |starts: &[&str]| {
        head.lines().any(|line| starts.iter().any(|start| line.trim_ascii_start().starts_with(start.as_bytes())))
    };
    Some(match OTHER_LANGUAGES.iter().find(|(starts, _)| has_line(starts)) {
        _ if super::is_assembly(&head) && file.contains(&0) => {
            "this is LLVM assembly that was saved as UTF-16, as by PowerShell's `>`; save it as UTF-8".into()
        }
        Some((_, what)) => format!("this is {what}"),
        None if file.contains(&0) || file.to_str().is_err() => return None,
        None => "this is text, but not LLVM assembly or bitcode: no line of it defines or declares anything".into(),
    })
}
