//! The names that an archive's index lists for a member.

use bstr::{BString, ByteSlice};
use hashbrown::HashSet;
use object::{Object, ObjectSymbol, SymbolKind};

use crate::ir::{Global, Linkage, Module};

/// What the modules of a member define, spelled as a linker asks for it. `listed` is what the old index had for it.
pub fn of_modules(modules: &[Module], listed: &[&[u8]]) -> Vec<BString> {
    let mut names: Vec<BString> = Vec::new();
    for module in modules {
        let defined = module.iter_globals().map(|(_, global)| global).filter(|global| is_exported(module, global));
        names.extend(defined.map(|global| spelling(module, global)));
        names.extend(module.asm.iter().flat_map(|(_, text)| exported_labels(text)).map(BString::from));
    }
    // The old index came from a real assembler, which expands macros, and from LLVM, which decorates `stdcall` names.
    if modules.iter().any(|module| !module.asm.is_empty() || is_windows_x86(module)) {
        names.extend(listed.iter().copied().map(BString::from));
    }
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}

/// What an untouched member defines. Whoever made the old index may have known formats that are unknown here.
pub fn of_other(member: &[u8], listed: &[&[u8]]) -> Vec<BString> {
    if !listed.is_empty() {
        return listed.iter().copied().map(BString::from).collect();
    }
    let Ok(object) = object::File::parse(member) else { return Vec::new() };
    let defined = object.symbols().filter(|symbol| {
        symbol.is_global() && !symbol.is_undefined() && !matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section)
    });
    // Symbols can share the bytes of their names, so a small object could otherwise make a huge index.
    let mut room = member.len() * crate::limits::NAME_OVERLAP;
    let names = defined.filter_map(|symbol| symbol.name_bytes().ok());
    names.map_while(|name| room.checked_sub(name.len()).map(|rest| room = rest).map(|()| name.into())).collect()
}

fn is_exported(module: &Module, global: &Global) -> bool {
    let is_for_llvm = global.name.starts_with(b"llvm.")
        || global
            .section
            .and_then(|index| module.sections.get(index as usize))
            .is_some_and(|name| name == "llvm.metadata");
    let is_elsewhere = global.is_declaration() || global.linkage == Linkage::AvailableExternally;
    !(is_for_llvm || is_elsewhere || global.linkage.is_local() || global.name.is_empty())
}

fn is_windows_x86(module: &Module) -> bool {
    module.target().is_windows() && module.target().is_any(&["i386", "i486", "i586", "i686"])
}

fn spelling(module: &Module, global: &Global) -> BString {
    let gets_underscore = module.target().is_mach_o() || (is_windows_x86(module) && !global.name.starts_with(b"?"));
    match global.name.strip_prefix(b"\x01") {
        Some(verbatim) => verbatim.into(),
        None if gets_underscore => [b"_", global.name.as_slice()].concat().into(),
        None => global.name.clone(),
    }
}

/// The labels of a piece of assembly that it also declares global or weak.
fn exported_labels(assembly: &[u8]) -> impl Iterator<Item = &[u8]> {
    fn bare(name: &[u8]) -> &[u8] {
        name.trim_with(|c| c == '"' || c.is_whitespace())
    }
    let statements = || assembly.split(|byte| matches!(byte, b'\n' | b';')).map(<[u8]>::trim_ascii);
    let labels: HashSet<_> =
        statements().filter_map(|statement| Some(bare(statement.split_once_str(":")?.0))).collect();
    let lists = statements().filter_map(|statement| {
        let (directive, names) = statement.split_at(statement.find_byteset(" \t")?);
        matches!(directive, b".globl" | b".global" | b".weak").then_some(names)
    });
    lists.flat_map(|names| names.split_str(",")).map(bare).filter(move |name| labels.contains(name))
}
