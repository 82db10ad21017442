//! The command line of JuliaLLVM's llvm-downgrade, as another spelling of `bcshift convert`.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::{Parser, Subcommand};

use crate::Target;

const VERSION_FLAG: &str = "--bitcode-version";

/// Writes bitcode for another release, with the command line of llvm-downgrade.
#[derive(Parser)]
#[command(name = "bcshift", version, after_help = "Example:\n  bcshift in.bc -o out.bc --bitcode-version=14.0")]
struct Arguments {
    /// The bitcode or assembly to convert; - is standard input
    #[arg(default_value = "-")]
    input: OsString,
    /// The file to write; - is standard output
    #[arg(short, alias = "o", default_value = "-", value_name = "FILE")]
    output: OsString,
    /// The target, such as 5.0, 7.0 or 14.0
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| text.parse::<Target>().map(|_| text.to_owned()))]
    bitcode_version: String,
    /// Accept what these rules refuse by default, as `bcshift convert` does
    #[arg(long, value_name = "ID,...")]
    allow: Vec<String>,
    /// List everything that was rewritten, dropped or kept
    #[arg(short, long)]
    verbose: bool,
}

/// Turns a command line of llvm-downgrade's into one of ours, and leaves any other as it is.
pub fn translate(words: Vec<OsString>) -> clap::error::Result<Vec<OsString>> {
    if !is_meant(&words) {
        return Ok(words);
    }
    let Arguments { input, output, bitcode_version, allow, verbose } =
        Arguments::try_parse_from(words.iter().map(|word| with_two_dashes(word)))?;
    // Its callers are compilers, which expect silence on success, unless the output may fail to link.
    let volume = if verbose { "--verbose" } else { "--only-warnings" };
    let flags = ["bcshift", "convert", volume, "--to", &bitcode_version].map(OsString::from);
    let output: OsString = ["--output=".into(), output].into_iter().collect();
    let allowed = allow.iter().map(|ids| format!("--allow={ids}").into());
    Ok(flags.into_iter().chain(allowed).chain([output, "--".into(), input]).collect())
}

/// Whether the program was started through a link of that name, or with its flag and no command of ours.
fn is_meant(words: &[OsString]) -> bool {
    let Some((program, words)) = words.split_first() else { return false };
    let has_command = words.first().and_then(|word| word.to_str()).is_some_and(super::Command::has_subcommand);
    Path::new(program).file_stem() == Some("llvm-downgrade".as_ref())
        || !has_command && words.iter().any(|word| is_flag(&with_two_dashes(word), VERSION_FLAG))
}

/// LLVM's tools take a long flag with one dash as well.
fn with_two_dashes(word: &OsStr) -> OsString {
    let is_long = [VERSION_FLAG, "--help", "--version"].iter().any(|flag| is_flag(word, &flag[1..]));
    if is_long { ["-".as_ref(), word].into_iter().collect() } else { word.into() }
}

fn is_flag(word: &OsStr, flag: &str) -> bool {
    word.to_str().is_some_and(|word| word.split('=').next() == Some(flag))
}
