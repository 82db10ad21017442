//! Edits a datalayout string one specifier at a time.

use bstr::{BString, ByteSlice};

use crate::ir::{Header, Type};

pub fn specifiers(header: &Header) -> impl Iterator<Item = &[u8]> {
    header.datalayout.split_str("-").filter(|_| !header.datalayout.is_empty())
}

/// Returns whether anything changed.
pub fn edit_specifiers(header: &mut Header, edit: impl FnOnce(&Header, &mut Vec<BString>)) -> bool {
    let mut list = specifiers(header).map(BString::from).collect();
    edit(header, &mut list);
    let text = BString::from(bstr::join("-", list));
    std::mem::replace(&mut header.datalayout, text) != header.datalayout
}

pub fn number(digits: &[u8]) -> Option<u32> {
    digits.to_str().ok()?.parse().ok()
}

pub fn uses_address_space(header: &Header, wanted: u32) -> bool {
    header
        .types
        .ids()
        .any(|ty| matches!(header.types[ty], Type::Pointer { address_space, .. } if address_space == wanted))
}

/// The address space that a specifier such as `p3:32:32` gives the size of, if the module has pointers into it.
pub fn used_address_space(header: &Header, specifier: &[u8]) -> Option<u32> {
    let address_space = number(specifier.strip_prefix(b"p")?.split_str(":").next()?)?;
    uses_address_space(header, address_space).then_some(address_space)
}
