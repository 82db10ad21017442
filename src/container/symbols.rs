//! The names that an archive's index lists for a member.

use bstr::{BString, ByteSlice};
use hashbrown::{HashMap, HashSet};
use object::read::coff::{ImportFile, ImportType};
use object::{Object, ObjectSymbol, SymbolKind};

use crate::ir::{Attribute, DataLayout, Extent, Global, GlobalKind, Linkage, Module, Payload, Scope, Slot, TypeId};
use crate::version::Arch;
use crate::version::{self, Attr};

/// What a member defines, spelled as a linker asks for it.
pub struct Symbols {
    pub names: Vec<BString>,
    /// Whether a library for ARM64EC has them in its second index.
    pub is_for_ec_index: bool,
    /// Top-level assembly can define names through macros, which only a real assembler finds.
    may_be_incomplete: bool,
}

impl Symbols {
    pub fn of_modules(modules: &[Module]) -> Self {
        let mut names: Vec<BString> = Vec::new();
        for module in modules {
            let mut mangler = Mangler::new(module);
            let defined = module.iter_globals().map(|(_, global)| global).filter(|global| is_exported(module, global));
            names.extend(defined.map(|global| mangler.spelling(global)));
            names.extend(module.asm.iter().flat_map(|(_, text)| exported_labels(text)).map(BString::from));
        }
        Self {
            names,
            is_for_ec_index: modules
                .iter()
                .map(|module| module.target())
                .any(|triple| triple.is_arm64ec() || triple.arch() == Arch::X86_64),
            may_be_incomplete: modules.iter().any(|module| !module.asm.is_empty()),
        }
    }

    /// `listed` is what the old index had for the member.
    pub fn completed_by(mut self, listed: &[&[u8]]) -> Self {
        if self.may_be_incomplete {
            self.names.extend(listed.iter().copied().map(BString::from));
        }
        let mut seen = HashSet::new();
        self.names.retain(|name| seen.insert(name.clone()));
        self
    }

    /// For a member that is not bitcode. Whoever made the old index may have known formats that are unknown here,
    /// such as GCC's for link-time optimization, so what that lists comes first.
    pub fn of_native(member: &[u8], listed: &[&[u8]]) -> Self {
        let names = match listed {
            [] => defined_by_object(member).or_else(|| defined_by_import(member)).unwrap_or_default(),
            _ => listed.iter().copied().map(BString::from).collect(),
        };
        let is_for_ec_index = (ar_archive_writer::DEFAULT_OBJECT_READER.is_ec_object_file)(member);
        Self { names, is_for_ec_index, may_be_incomplete: false }
    }
}

fn defined_by_object(member: &[u8]) -> Option<Vec<BString>> {
    let object = object::File::parse(member).ok()?;
    let defined = object.symbols().filter(|symbol| {
        symbol.is_global() && !symbol.is_undefined() && !matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section)
    });
    // Symbols can share the bytes of their names, so a small object could otherwise make a huge index.
    let mut room = member.len() * crate::limits::NAME_OVERLAP;
    let names = defined.filter_map(|symbol| symbol.name_bytes().ok());
    Some(names.map_while(|name| room.checked_sub(name.len()).map(|rest| room = rest).map(|()| name.into())).collect())
}

/// A member of an import library defines the address of its symbol, and unless that is data, a stub for it.
fn defined_by_import(member: &[u8]) -> Option<Vec<BString>> {
    let import = ImportFile::parse(member).ok()?;
    let stub = (import.import_type() != ImportType::Data).then(|| import.symbol().into());
    Some([[b"__imp_", import.symbol()].concat().into()].into_iter().chain(stub).collect())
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

/// Turns the names of a module into those of its object file, as LLVM's `Mangler` does.
struct Mangler<'a> {
    module: &'a Module,
    layout: DataLayout,
    extents: HashMap<TypeId, Option<Extent>>,
    is_windows_x86: bool,
}

impl<'a> Mangler<'a> {
    fn new(module: &'a Module) -> Self {
        let is_windows_x86 = module.target().is_windows() && module.target().arch() == Arch::X86;
        Self { module, layout: DataLayout::parse(&module.datalayout), extents: HashMap::new(), is_windows_x86 }
    }

    fn spelling(&mut self, global: &Global) -> BString {
        let name = global.name.as_slice();
        if let Some(verbatim) = name.strip_prefix(b"\x01") {
            return verbatim.into();
        }
        // Microsoft's C++ names already say all that a decoration would.
        if name.starts_with(b"?") && self.module.target().is_windows() {
            return name.into();
        }
        let function = self.function_behind(global);
        let convention = function.and_then(|function| version::convention(function.convention));
        let (prefix, separator) = match convention.map(|(name, _)| name) {
            Some("x86_vectorcallcc") => ("", Some("@@")),
            Some("x86_fastcallcc") if self.is_windows_x86 => ("@", Some("@")),
            Some("x86_stdcallcc") if self.is_windows_x86 => ("_", Some("@")),
            _ if self.is_windows_x86 || self.module.target().is_mach_o() => ("_", None),
            _ => ("", None),
        };
        let suffix = separator.zip(function).map_or_else(String::new, |(separator, function)| {
            match self.argument_bytes(function) {
                Some(bytes) => format!("{separator}{bytes}"),
                None => separator[1..].into(),
            }
        });
        [prefix.as_bytes(), name, suffix.as_bytes()].concat().into()
    }

    fn function_behind<'g>(&self, global: &'g Global) -> Option<&'g Global>
    where
        'a: 'g,
    {
        let scope = Scope { module: self.module, body: None };
        let aliasee = |alias: &&'g Global| {
            let id = scope.global_behind(alias.value).filter(|_| alias.kind == GlobalKind::Alias)?;
            Some(&self.module[id])
        };
        std::iter::successors(Some(global), aliasee)
            .take(crate::limits::ALIAS_CHAIN)
            .find(|global| global.is_function())
    }

    /// The bytes of stack that the function's parameters would take. `None` if it takes more than those.
    fn argument_bytes(&mut self, function: &Global) -> Option<u64> {
        let signature = self.module.types.signature(function.value_type);
        let slot_bytes = u64::from(self.layout.pointer_bits(0).div_ceil(8));
        let mut total = 0u64;
        for (index, &parameter) in signature.parameters.iter().enumerate() {
            let attributes = self.module.attributes.at(function.attributes, Slot::parameter(index));
            if attributes.iter().any(|attribute| attribute.is(Attr::Sret)) {
                continue;
            }
            if signature.variadic {
                return None;
            }
            let copied = attributes.iter().find_map(|attribute| match attribute {
                Attribute::Known(Attr::Byval | Attr::Inalloca | Attr::Preallocated, Payload::Type(ty)) => Some(*ty),
                _ => None,
            });
            let extent = self.layout.extent(&self.module.types, copied.unwrap_or(parameter), &mut self.extents)?;
            total = total.checked_add(extent.size.checked_next_multiple_of(slot_bytes)?)?;
        }
        Some(total)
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
