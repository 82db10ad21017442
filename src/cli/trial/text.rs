//! Makes what files and programs hold safe to show.

use std::borrow::Cow;
use std::ffi::OsStr;

/// One line of text. What would steer a terminal, cannot be in XML or is not UTF-8 is escaped.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if needs_escape(character) {
                text.extend(character.escape_default());
            } else {
                text.push(character);
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

/// [`visible`] for a line that a program printed, which may be of any length.
pub fn excerpt(line: &[u8]) -> String {
    const SHOWN_BYTES: usize = 400;
    match line.split_at_checked(SHOWN_BYTES) {
        Some((start, rest)) if !rest.is_empty() => format!("{}… ({} bytes more)", visible(start), rest.len()),
        _ => visible(line),
    }
}

/// A word as a POSIX shell reads it back, with nothing in it that [`visible`] would change.
pub fn quoted(word: &OsStr) -> Cow<'_, str> {
    if let Some(text) = word.to_str().filter(|text| !text.contains(needs_escape)) {
        // An equals sign is special only after what could name a variable.
        let is_plain_flag = text.starts_with('-') && text.split('=').all(|part| shell_words::quote(part) == part);
        return if is_plain_flag { text.into() } else { shell_words::quote(text) };
    }
    let spelled = |&byte: &u8| match byte {
        b'/' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let format: String = word.as_encoded_bytes().iter().map(spelled).collect();
    format!("\"$(printf '{format}')\"").into()
}
