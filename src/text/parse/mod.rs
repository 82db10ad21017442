//! Reads the assembly of any release into IR, and checks it as `llvm-as` would.

mod attributes;
mod body;
mod calls;
mod constants;
mod debug_nodes;
mod entries;
mod evidence;
mod globals;
mod index;
mod instructions;
mod lexer;
mod memory;
mod metadata;
mod module;
mod needs;
mod numbers;
mod outline;
mod parser;
mod summary;
mod type_definitions;
mod types;

use bstr::ByteSlice;

use self::evidence::Evidence;
use self::lexer::{Input, Token};
use self::outline::Entity;
use crate::error::{Error, Line, Result};
use crate::ir::Module;
use crate::limits;
use crate::summary::Found;
use crate::version::{Feature, Release};
use crate::workers::Workers;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

type Parsed = (Module, Option<Found>);

/// Whether a file is meant to be LLVM assembly, going by any one line. It may still have errors.
pub fn is_assembly(file: &[u8]) -> bool {
    let text = &file[start_of(file)..];
    let is_binary = text.iter().take(256).any(|&byte| byte == 0);
    // All that `llvm-dis` prints for an empty module is a comment.
    let is_empty_module = || text.trim_ascii_start().starts_with(b";") && Input::new(text, 0).token == Token::End;
    !is_binary && (text.lines().any(outline::is_definition) || is_empty_module())
}

fn start_of(file: &[u8]) -> usize {
    if file.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
}

/// Reads a text as that of `release`, or else of the newest release whose syntax fits it.
pub fn parse(text: &[u8], release: Option<Release>, workers: Workers) -> Result<Parsed> {
    let _span = tracing::info_span!("parse", bytes = text.len()).entered();
    if text.len() > limits::FILE_BYTES {
        return Err(Error::too_large("bytes of assembly", limits::FILE_BYTES));
    }
    let parsed = outline::outline(text, start_of(text)).and_then(|entities| {
        let mut evidence = Evidence::new(release);
        let mut parsed = parse_until_settled(text, &entities, &mut evidence, workers);
        // Two changes gave old syntax a new meaning, so that only an error shows the age of a text: up to 3.6 a call
        // named the type of its callee, and in 2.9 types of the same structure were the same and no block was a pad.
        for change in [Feature::ExplicitTypes, Feature::IdentifiedStructs] {
            let (Err(error), Some(mut older)) = (&parsed, evidence.before(change)) else { continue };
            match parse_until_settled(text, &entities, &mut older, workers) {
                Err(other) if other.offset() <= error.offset() => {}
                better => (parsed, evidence) = (better, older),
            }
        }
        parsed
    });
    parsed.map_err(|error| error.on_line(|offset| line_at(text, offset)))
}

fn parse_until_settled(text: &[u8], entities: &[Entity], evidence: &mut Evidence, workers: Workers) -> Result<Parsed> {
    loop {
        let earlier = evidence.clone();
        match module::parse(text, entities, evidence, workers) {
            Ok((mut module, summary)) if evidence.reading() == earlier.reading() => {
                module.origin.syntax = Some(evidence.releases());
                return Ok((module, summary));
            }
            Err(error) if *evidence == earlier => return Err(error),
            _ => {}
        }
    }
}

fn line_at(text: &[u8], offset: usize) -> Line {
    /// Characters shown on either side. A line can hold a whole table.
    const CONTEXT: usize = 72;
    // The end of the file is shown as the end of its last line.
    let (before, after) = text.split_at(if offset < text.len() { offset } else { text.trim_ascii_end().len() });
    let ahead = &before[before.rfind_byte(b'\n').map_or(start_of(before), |end| end + 1)..];
    let column = ahead.chars().count() + 1;
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    let left: String = ahead.chars().skip(column.saturating_sub(CONTEXT)).map(visible).collect();
    let right: String = after.lines().next().unwrap_or_default().chars().take(CONTEXT).map(visible).collect();
    let excerpt = format!("  {left}{right}\n  {}^", " ".repeat(left.chars().count()));
    Line { number: before.find_iter("\n").count() + 1, column, excerpt }
}
