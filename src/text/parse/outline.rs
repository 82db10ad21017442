//! Finds what a text defines, and where, without reading the definitions.
//!
//! Anything may be used ahead of its definition. With an outline, each kind is read after the kinds that it mentions,
//! and the bodies in parallel.

use super::lexer::{Input, Token};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    /// The triple, the datalayout, module-level assembly and the like.
    Settings,
    Types,
    Comdats,
    Groups,
    Globals,
    Nodes,
    NamedLists,
    Summary,
    /// The order of a value's uses has no meaning, and any rewrite would make it stale.
    UseLists,
}

/// Something at the top level.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub section: Section,
    /// What it defines, or else its first token.
    pub name: Token<'a>,
    pub start: usize,
    /// Where the next one starts.
    pub end: usize,
}

pub const AN_ENTITY: &str = "`define`, `declare` or another definition";

pub fn outline(text: &[u8], start: usize) -> Result<Vec<Entity<'_>>> {
    let (mut input, mut entities) = (Input::new(text, start), Vec::<Entity>::new());
    while input.token != Token::End {
        match (section_at(input), entities.last_mut(), input.token) {
            (Some(section), last, name) => {
                last.into_iter().for_each(|last| last.end = input.offset);
                entities.push(Entity { section, name, start: input.offset, end: text.len() });
            }
            (None, None, _) => return Err(input.expected(AN_ENTITY)),
            (None, Some(Entity { name: name @ Token::Word(_), .. }), Token::Global(_)) => *name = input.token,
            _ => {}
        }
        input.skip()?;
    }
    Ok(entities)
}

#[inline]
fn section_at(input: Input) -> Option<Section> {
    let defined = match input.token {
        Token::Word(b"define" | b"declare") => return Some(Section::Globals),
        Token::Word(b"attributes") => return Some(Section::Groups),
        Token::Word(b"source_filename" | b"deplibs" | b"module") => return Some(Section::Settings),
        Token::Word(b"target") if matches!(input.peek(), Token::Word(_)) => return Some(Section::Settings),
        Token::Word(b"uselistorder" | b"uselistorder_bb") => return Some(Section::UseLists),
        Token::Local(_) => Section::Types,
        Token::Comdat(_) => Section::Comdats,
        Token::Global(_) => Section::Globals,
        Token::Node(_) => Section::Nodes,
        Token::MetadataName(_) => Section::NamedLists,
        Token::Caret(_) => Section::Summary,
        _ => return None,
    };
    (input.peek() == Token::Mark(b'=')).then_some(defined)
}

/// Whether a line starts a definition in a way that other languages' lines do not.
pub fn is_definition(line: &[u8]) -> bool {
    let mut input = Input::new(line, 0);
    let (Some(section), first) = (section_at(input), input.token) else { return false };
    input.advance();
    let (second, third) = (input.token, input.peek());
    let has_word =
        |words: &[&str]| line.split(u8::is_ascii_whitespace).any(|own| words.iter().any(|word| own == word.as_bytes()));
    match (section, first) {
        (Section::Settings, _) => {
            matches!(second, Token::Word(b"triple" | b"datalayout" | b"asm"))
                || first == Token::Word(b"source_filename")
        }
        (Section::Types, _) => third == Token::Word(b"type"),
        (Section::Comdats, _) => third == Token::Word(b"comdat"),
        (Section::Groups, _) => matches!(second, Token::Hash(_)),
        (Section::Globals, Token::Word(_)) => line.contains(&b'@') && line.contains(&b'('),
        (Section::Globals, _) => has_word(&["global", "constant", "alias", "ifunc"]),
        (Section::Nodes, _) => true,
        (Section::NamedLists, _) => third == Token::Mark(b'!'),
        (Section::Summary, _) => matches!(third, Token::Label(_)),
        (Section::UseLists, _) => false,
    }
}
