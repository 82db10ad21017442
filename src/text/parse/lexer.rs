//! Splits a text into tokens. They borrow from it, and whoever wants a number or a keyword reads it from a word.

use std::borrow::Cow;
use std::fmt;

use bstr::ByteSlice;

use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword, a type such as `i32`, a number or `...`.
    Word(&'a [u8]),
    /// What precedes a colon: the name of a block or of a field.
    Label(Spelled<'a>),
    /// What is between the quotes, still escaped.
    String(&'a [u8]),
    Local(Spelled<'a>),
    Global(Spelled<'a>),
    Comdat(Spelled<'a>),
    /// `!` and a name, still escaped.
    MetadataName(&'a [u8]),
    /// `!` and digits.
    Node(&'a [u8]),
    /// `#` and a word: an attribute group or a debug record.
    Hash(&'a [u8]),
    /// `^` and a word: a summary entry.
    Caret(&'a [u8]),
    /// Any other byte. A quote is the start of a string that never ends, and a zero stands for a name with one in it.
    Mark(u8),
    End,
}

/// A name as the text has it, with any quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spelled<'a>(pub &'a [u8]);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Text(Cow<'a, [u8]>),
    /// What stands for something that has no name.
    Number(u64),
}

impl<'a> Spelled<'a> {
    #[inline]
    pub fn name(self) -> Name<'a> {
        decimal(self.0).map_or_else(|| Name::Text(self.text()), Name::Number)
    }

    #[inline(always)]
    fn token(self, kind: fn(Self) -> Token<'a>) -> Token<'a> {
        if self.0[0] == b'"' && self.text().contains(&0) { Token::Mark(0) } else { kind(self) }
    }

    #[inline]
    pub fn text(self) -> Cow<'a, [u8]> {
        match self.0 {
            [b'"', escaped @ .., _] => unescape(escaped),
            plain => Cow::Borrowed(plain),
        }
    }
}

impl Name<'_> {
    /// Empty for a number.
    pub fn text(&self) -> &[u8] {
        match self {
            Self::Text(text) => text,
            Self::Number(_) => &[],
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.as_bstr().fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[inline]
pub fn decimal(digits: &[u8]) -> Option<u64> {
    let step = |number: u64, &byte: &u8| number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into());
    digits.iter().try_fold(0, step).filter(|_| !digits.is_empty())
}

/// A backslash that starts no escape stands for itself, as in LLVM. A line break is one, however the file was saved.
#[inline]
pub fn unescape(mut text: &[u8]) -> Cow<'_, [u8]> {
    if text.find_byteset(b"\\\r").is_none() {
        return Cow::Borrowed(text);
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let (byte, length) = match *text {
            [] => return Cow::Owned(bytes),
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (digit(high) << 4 | digit(low), 3)
            }
            [b'\\', byte @ b'\\', ..] | [b'\r', byte @ b'\n', ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        text = &text[length..];
    }
}

const fn byte_set(members: &[u8]) -> [bool; 256] {
    let (mut set, mut position) = ([false; 256], 0);
    while position < members.len() {
        set[members[position] as usize] = true;
        position += 1;
    }
    set
}

static IN_WORDS: [bool; 256] = byte_set(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._");
static OF_STRUCTURE: [bool; 256] = byte_set(b"()[]{}\";/");

/// A place in a text, with the token that starts there.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    text: &'a [u8],
    pub token: Token<'a>,
    /// Where the token starts.
    pub offset: usize,
    end: usize,
    pub follows_comma: bool,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a [u8], offset: usize) -> Self {
        let mut input = Self { text, token: Token::End, offset, end: offset, follows_comma: false };
        input.advance();
        input
    }

    pub fn seek(&mut self, offset: usize) {
        *self = Self::new(self.text, offset);
    }

    /// The token after this one.
    pub fn peek(mut self) -> Token<'a> {
        self.advance();
        self.token
    }

    pub fn advance(&mut self) {
        self.follows_comma = self.is(b',');
        let (text, mut start) = (self.text, self.end);
        let first = loop {
            match text.get(start) {
                Some(b' ' | b'\n' | b'\t' | b'\r' | b'\x0C') => start += 1,
                Some(b';' | b'/') if self.comment_end(start) > start => start = self.comment_end(start),
                first => break first,
            }
        };
        self.offset = start;
        (self.token, self.end) = match first {
            None => (Token::End, start),
            Some(&byte) if IN_WORDS[usize::from(byte)] || byte == b'+' => self.word(start),
            Some(b'%') => self.name(start, Token::Local),
            Some(b'@') => self.name(start, Token::Global),
            Some(b'!') => self.metadata_name(start),
            Some(b'#') => (Token::Hash(&text[start + 1..self.word_end(start + 1)]), self.word_end(start + 1)),
            Some(b'^') => (Token::Caret(&text[start + 1..self.word_end(start + 1)]), self.word_end(start + 1)),
            Some(b'"') => match self.string_end(start) {
                Some(end) if text.get(end) == Some(&b':') => (Spelled(&text[start..end]).token(Token::Label), end + 1),
                Some(end) => (Token::String(&text[start + 1..end - 1]), end),
                None => (Token::Mark(b'"'), text.len()),
            },
            Some(&byte) => (Token::Mark(byte), start + 1),
        };
    }

    /// `start` itself if no comment starts there.
    fn comment_end(&self, start: usize) -> usize {
        let length = match &self.text[start..] {
            rest @ [b';', ..] => rest.find_byteset(b"\n\r").unwrap_or(rest.len()),
            [b'/', b'*', rest @ ..] => rest.find("*/").map_or(rest.len() + 2, |inside| inside + 4),
            _ => 0,
        };
        start + length
    }

    fn string_end(&self, quote: usize) -> Option<usize> {
        Some(quote + 2 + self.text[quote + 1..].find_byte(b'"')?)
    }

    #[inline(always)]
    fn word_end(&self, start: usize) -> usize {
        start + self.text[start..].iter().take_while(|&&byte| IN_WORDS[usize::from(byte)]).count()
    }

    #[inline(always)]
    fn word(&self, start: usize) -> (Token<'a>, usize) {
        let (text, end) = (self.text, self.word_end(start + 1));
        match text.get(end) {
            Some(b':') => (Token::Label(Spelled(&text[start..end])), end + 1),
            // The sign of an exponent.
            Some(b'+') => (Token::Word(&text[start..self.word_end(end + 1)]), self.word_end(end + 1)),
            _ if text[start] == b'$' => self.name(start, Token::Comdat),
            _ => (Token::Word(&text[start..end]), end),
        }
    }

    #[inline(always)]
    fn name(&self, sigil: usize, token: fn(Spelled<'a>) -> Token<'a>) -> (Token<'a>, usize) {
        let start = sigil + 1;
        let end = if self.text.get(start) == Some(&b'"') { self.string_end(start) } else { Some(self.word_end(start)) };
        match end {
            Some(end) if end > start => (Spelled(&self.text[start..end]).token(token), end),
            _ => (Token::Mark(self.text[sigil]), start),
        }
    }

    #[inline(always)]
    fn metadata_name(&self, sigil: usize) -> (Token<'a>, usize) {
        let mut end = self.word_end(sigil + 1);
        while self.text.get(end) == Some(&b'\\') {
            end = self.word_end(end + 1);
        }
        match &self.text[sigil + 1..end] {
            [] => (Token::Mark(b'!'), end),
            digits @ [b'0'..=b'9', ..] => (Token::Node(digits), end),
            name => (Token::MetadataName(name), end),
        }
    }

    /// Passes over a token, or from an opening bracket to the one that closes it, without splitting what is between.
    pub fn skip(&mut self) -> Result<()> {
        let Some((opening, closing)) = self.bracket() else {
            self.advance();
            return Ok(());
        };
        let (mut depth, mut position) = (1usize, self.end);
        while depth > 0 {
            let Some(gap) = self.text[position..].iter().position(|&byte| OF_STRUCTURE[usize::from(byte)]) else {
                return Err(self.unclosed());
            };
            position += gap;
            let byte = self.text[position];
            depth = depth + usize::from(byte == opening) - usize::from(byte == closing);
            position = match byte {
                b'"' => self.string_end(position).unwrap_or(self.text.len()),
                _ => self.comment_end(position).max(position + 1),
            };
        }
        self.seek(position);
        Ok(())
    }

    #[inline]
    fn bracket(&self) -> Option<(u8, u8)> {
        [(b'(', b')'), (b'[', b']'), (b'{', b'}')].into_iter().find(|&(opening, _)| self.is(opening))
    }

    /// Finds where a closing bracket is missing.
    #[cold]
    fn unclosed(mut self) -> Error {
        let mut awaited = Vec::new();
        loop {
            match (self.token, awaited.last()) {
                (Token::Mark(mark), Some(&closing)) if mark == closing => _ = awaited.pop(),
                (
                    Token::Mark(b')' | b']' | b'}' | b'"') | Token::Word(b"define" | b"declare") | Token::End,
                    closing,
                ) => {
                    return self.expected(format_args!("`{}`", char::from(*closing.unwrap_or(&b'}'))));
                }
                _ => awaited.extend(self.bracket().map(|(_, closing)| closing)),
            }
            self.advance();
        }
    }

    #[inline(always)]
    pub fn is(&self, mark: u8) -> bool {
        matches!(self.token, Token::Mark(own) if own == mark)
    }

    /// The token if it is a word, and otherwise nothing.
    #[inline(always)]
    pub fn word_or_empty(&self) -> &'a [u8] {
        if let Token::Word(word) = self.token { word } else { &[] }
    }

    #[inline(always)]
    pub fn eat(&mut self, mark: u8) -> bool {
        self.advance_if(self.is(mark))
    }

    #[inline(always)]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.advance_if(self.word_or_empty() == word.as_bytes())
    }

    pub fn eat_label(&mut self, label: &str) -> bool {
        self.advance_if(self.token == Token::Label(Spelled(label.as_bytes())))
    }

    #[inline(always)]
    fn advance_if(&mut self, condition: bool) -> bool {
        if condition {
            self.advance();
        }
        condition
    }

    #[inline(always)]
    pub fn expect(&mut self, mark: u8) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(format_args!("`{}`", char::from(mark)))) }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(format_args!("`{word}`"))) }
    }

    /// Takes the token if `read` makes something of it.
    #[inline(always)]
    pub fn take<T>(&mut self, what: &str, read: impl FnOnce(Token<'a>) -> Option<T>) -> Result<T> {
        let value = read(self.token).ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(value)
    }

    #[inline]
    pub fn unsigned<T: TryFrom<u64>>(&mut self) -> Result<T> {
        let number = decimal(self.word_or_empty()).and_then(|number| T::try_from(number).ok());
        let number = number.ok_or_else(|| self.expected(format_args!("a number of up to {} bits", 8 * size_of::<T>())));
        self.advance();
        number
    }

    #[inline]
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        self.take(
            "a string in quotes",
            |token| if let Token::String(text) = token { Some(unescape(text)) } else { None },
        )
    }

    /// Takes what follows the opening of a list or one of its items, and says whether there is another item.
    #[inline]
    pub fn has_item(&mut self, is_first: bool, closing: u8) -> Result<bool> {
        match self.eat(closing) {
            false if !is_first && !self.eat(b',') => {
                Err(self.expected(format_args!("`,` or `{}`", char::from(closing))))
            }
            is_closed => Ok(!is_closed),
        }
    }

    #[cold]
    pub fn expected(&self, what: impl fmt::Display) -> Error {
        const SHOWN_BYTES: usize = 60;
        let found = match self.token {
            Token::End => "the end of the file".into(),
            Token::Mark(b'"') => "a string that never ends".into(),
            Token::Mark(0) => "a null byte, which no name may have".into(),
            Token::Mark(0x80..) => {
                let letter = self.text[self.offset..].chars().next().unwrap_or_default();
                format!("`{letter}` (U+{:04X}), which is not ASCII", u32::from(letter))
            }
            _ => format!("`{}`", self.text[self.offset..self.end.min(self.offset + SHOWN_BYTES)].as_bstr()),
        };
        error_at(self.offset, format_args!("expected {what}, found {found}"))
    }
}

#[cold]
pub fn error_at(offset: usize, message: impl fmt::Display) -> Error {
    Error::malformed(message).in_text(offset)
}

/// Returns an error about a place in the text unless the condition holds.
macro_rules! ensure_at {
    ($offset:expr, $condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::text::parse::lexer::error_at($offset, format_args!($($message)+)));
        }
    };
}

pub(super) use ensure_at;
