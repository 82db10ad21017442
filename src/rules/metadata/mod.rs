//! Metadata other than debug info.

pub mod attachments;
pub mod module_flags;
pub mod profiles;
pub mod structure;
pub mod tbaa;

/// Whether assembly can spell the name of a list or of a kind of attachment without escapes.
fn is_plain_name(name: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    name.first().is_some_and(|first| !first.is_ascii_digit()) && name.iter().all(is_plain)
}
