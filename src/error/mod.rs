//! The one error type of the library.

mod release;

use std::fmt;

use crate::report::Report;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no output.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is neither LLVM bitcode nor LLVM assembly.
    NotBitcode,
    /// The input is truncated, corrupted or ill-formed.
    Malformed,
    /// The input holds something from a release newer than this library knows.
    TooNew,
    /// The input exceeds a limit on size or nesting.
    TooLarge,
    /// The target cannot express the input. [`Error::report`] lists every obstacle.
    Refused,
    /// The options name no target, or contradict each other.
    Usage,
    /// The inputs conflict, or nothing defines a symbol that is to be kept.
    Link,
    /// libNVVM cannot be loaded, has rejected the module, or has left a kernel out or a call unresolved.
    Compile,
    /// The sink of [`convert_into`](crate::convert_into), or its temporary file, cannot be written.
    Io,
}

#[derive(Debug, thiserror::Error)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// Among several inputs, the one that has the fault.
    file: Option<String>,
    /// The member of an archive that has the fault.
    member: Option<String>,
    position: Option<Position>,
    report: Option<Report>,
    is_skippable: bool,
}

#[derive(Debug)]
struct Position {
    byte: usize,
    within: Within,
}

#[derive(Debug)]
enum Within {
    Block(String),
    /// Text whose lines have not been counted yet.
    Text,
    Line(Line),
}

/// A place in a text, as people look for it.
#[derive(Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub column: usize,
    /// The text around it, and under that a line that points to it.
    pub excerpt: String,
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = self.position.as_ref().map(|position| &position.within);
        if let Some(file) = &self.file {
            write!(f, "{file}:{}", if matches!(within, Some(Within::Line(_))) { "" } else { " " })?;
        }
        if let Some(member) = &self.member {
            write!(f, "member {member}: ")?;
        }
        if let Some(Within::Line(Line { number, column, .. })) = within {
            write!(f, "{number}:{column}: ")?;
        }
        match self.kind {
            ErrorKind::Malformed if matches!(within, Some(Within::Line(_))) => f.write_str(&self.message)?,
            ErrorKind::Malformed => write!(f, "malformed bitcode: {}", self.message)?,
            ErrorKind::TooNew => write!(
                f,
                "unknown {}: the file is damaged, or comes from a release newer than LLVM {}",
                self.message,
                crate::Release::LATEST
            )?,
            ErrorKind::TooLarge => write!(f, "over a limit: {}", self.message)?,
            _ => f.write_str(&self.message)?,
        }
        match &self.position {
            Some(Position { byte, within: Within::Block(block) }) => write!(f, " (at offset {byte:#x}, in {block})"),
            Some(Position { within: Within::Line(line), .. }) => write!(f, "\n{}", line.excerpt),
            _ => Ok(()),
        }
    }
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// For a refusal, everything that the conversion found, obstacles included.
    pub fn report(&self) -> Option<&Report> {
        self.0.report.as_ref()
    }

    /// The byte of the input at which reading failed, if it did.
    pub fn offset(&self) -> Option<usize> {
        self.0.position.as_ref().map(|position| position.byte)
    }

    /// For an error in assembly text, the line and the column, both counted from 1. The message starts with them.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        match &self.0.position.as_ref()?.within {
            Within::Line(line) => Some((line.number, line.column)),
            _ => None,
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.to_string(),
            file: None,
            member: None,
            position: None,
            report: None,
            is_skippable: false,
        }))
    }

    #[cold]
    pub(crate) fn malformed(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    #[cold]
    pub(crate) fn unknown(what: &str, code: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooNew, format_args!("{what} {code}"))
    }

    /// Something unknown that LLVM's own reader passes over. All else in its record must have been read.
    #[cold]
    pub(crate) fn skippable(what: &str, code: impl fmt::Display) -> Self {
        let mut error = Self::unknown(what, code);
        error.0.is_skippable = true;
        error
    }

    pub(crate) fn skippable_subject(&self) -> Option<&str> {
        self.0.is_skippable.then_some(&self.0.message)
    }

    #[cold]
    pub(crate) fn too_large(what: &str, limit: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooLarge, format_args!("more than {limit} {what}"))
    }

    pub(crate) fn io(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format_args!("cannot write the output: {error}"))
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn refused(report: Report) -> Self {
        let mut error = Self::new(ErrorKind::Refused, report.refusal());
        error.0.report = Some(report);
        error
    }

    /// Says where reading failed. The innermost caller knows best, so the first position stays.
    #[cold]
    pub(crate) fn at(mut self, byte: usize, block: impl fmt::Display) -> Self {
        self.0.position.get_or_insert_with(|| Position { byte, within: Within::Block(block.to_string()) });
        self
    }

    /// The same for a text.
    #[cold]
    pub(crate) fn in_text(mut self, byte: usize) -> Self {
        self.0.position.get_or_insert(Position { byte, within: Within::Text });
        self
    }

    /// Turns a byte of a text into a line and a column.
    pub(crate) fn on_line(mut self, find: impl FnOnce(usize) -> Line) -> Self {
        if let Some(position) = &mut self.0.position {
            position.within = Within::Line(find(position.byte));
        }
        self
    }

    /// Names the input that this is about, where there are several.
    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(name.into());
        self
    }

    /// Names the member of an archive that this is about.
    pub(crate) fn inside(mut self, member: impl fmt::Display) -> Self {
        self.0.member = Some(member.to_string());
        self
    }

    /// Names the function that this is about, where no position in a file does.
    pub(crate) fn inside_function(mut self, name: impl fmt::Display) -> Self {
        self.0.message = format!("in @{name}: {}", self.0.message);
        self
    }

    /// Makes the position relative to a file that holds the bitcode at `start`.
    pub(crate) fn shifted(mut self, start: usize) -> Self {
        if let Some(position) = &mut self.0.position {
            position.byte += start;
        }
        self
    }
}

/// Returns a [`ErrorKind::Malformed`] error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::error::Error::malformed(format_args!($($message)+)));
        }
    };
}

/// Returns a [`ErrorKind::Malformed`] error.
macro_rules! malformed {
    ($($message:tt)+) => {
        return Err($crate::error::Error::malformed(format_args!($($message)+)))
    };
}

pub(crate) use {ensure, malformed};
