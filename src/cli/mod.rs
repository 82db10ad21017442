//! The command line: one file per command, and the only code that prints.

mod bisect;
mod check;
mod compile;
mod completions;
mod convert;
mod diff;
mod dis;
mod downgrade;
mod dump;
mod explain;
mod extract;
mod files;
mod function;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod info;
mod link;
mod matrix;
mod outcome;
mod releases;
mod settings;
mod threads;
mod trial;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use clap::{Parser, Subcommand};

use self::threads::Threads;
use crate::ErrorKind;

const SUCCESS: u8 = 0;
/// The input cannot be read or expressed, or the output cannot be written.
const FAILURE: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Reads LLVM bitcode or assembly of any release from 2.9 to 23 and writes it for any other.
#[derive(Parser)]
#[command(
    name = "bcshift",
    version,
    after_help = "Example:
  bcshift convert kernel.bc --to 7 -o kernel.llvm7.bc

The command line of llvm-downgrade works too:
  bcshift kernel.bc -o kernel.llvm14.bc --bitcode-version=14.0"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one per core]
    #[arg(short, long, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the time that each phase and pass takes
    #[arg(long, global = true)]
    trace: bool,
}

#[derive(Subcommand)]
enum Command {
    Convert(convert::Arguments),
    Link(link::Arguments),
    Compile(compile::Arguments),
    Check(check::Arguments),
    Explain(explain::Arguments),
    Info(info::Arguments),
    Extract(extract::Arguments),
    Dis(dis::Arguments),
    Diff(diff::Arguments),
    Matrix(matrix::Arguments),
    Bisect(bisect::Arguments),
    Dump(dump::Arguments),
    Releases(releases::Arguments),
    Completions(completions::Arguments),
}

/// Runs the command. Returns its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = match downgrade::translate(words.into_iter().collect()).and_then(Arguments::try_parse_from) {
        Ok(arguments) => arguments,
        Err(error) => {
            // There is nowhere left to say that the message could not be printed.
            let _ = error.print();
            return if error.use_stderr() { WRONG_USAGE } else { SUCCESS };
        }
    };
    execute(arguments).unwrap_or_else(|error| {
        complain(&error);
        let is_usage = error.downcast_ref::<crate::Error>().is_some_and(|error| error.kind() == ErrorKind::Usage);
        if is_usage { WRONG_USAGE } else { FAILURE }
    })
}

fn execute(Arguments { command, jobs, trace }: Arguments) -> anyhow::Result<u8> {
    if trace {
        let spans = tracing_subscriber::fmt::format::FmtSpan::CLOSE;
        tracing_subscriber::fmt()
            .with_max_level(tracing::Level::DEBUG)
            .with_span_events(spans)
            .with_writer(io::stderr)
            .with_target(false)
            .with_timer(tracing_subscriber::fmt::time::uptime())
            .init();
    }
    let threads = Threads::new(jobs);
    match command {
        Command::Convert(arguments) => arguments.run(threads),
        Command::Link(arguments) => arguments.run(threads.start()?),
        Command::Compile(arguments) => arguments.run(threads.start()?),
        Command::Check(arguments) => arguments.run(threads.start()?),
        Command::Explain(arguments) => arguments.run(),
        Command::Info(arguments) => arguments.run(),
        Command::Extract(arguments) => arguments.run(threads.start()?),
        Command::Dis(arguments) => arguments.run(threads.start()?),
        Command::Diff(arguments) => arguments.run(threads.start()?),
        Command::Matrix(arguments) => arguments.run(threads.start()?),
        Command::Bisect(arguments) => arguments.run(),
        Command::Dump(arguments) => arguments.run(),
        Command::Releases(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
    }
}

/// Prints an error with its causes.
fn complain(error: &anyhow::Error) {
    // Whoever closed the pipe, as `head` does, has seen enough.
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
        || error.chain().count() > 1
    {
        say(format_args!("error: {}", with_causes(error)));
    }
}

/// An error in a text follows the name of its file as in `kernel.ll:3:7`, which editors can jump to.
fn with_causes(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for cause in error.chain().skip(1) {
        let has_line = cause.downcast_ref::<crate::Error>().is_some_and(|own| own.line_and_column().is_some());
        text = format!("{text}:{}{cause}", if has_line { "" } else { " " });
    }
    text
}

/// Prints a line to standard error. Names come from users' files, so control characters are escaped.
fn say(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}
