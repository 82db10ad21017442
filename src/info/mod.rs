//! What a file is and what it holds.

mod container;

use serde::Serialize;

pub use self::container::{ContainerInfo, FunctionInfo};
use crate::container::wrapper::Wrapper;
use crate::container::{Package, Piece};
use crate::convert::{Bitcode, embedded};
use crate::error::Result;
use crate::ir::{Global, GlobalKind, Module};
use crate::version::{Release, Releases};

/// A description of a file of bitcode or assembly, or of the bitcode in an archive or an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// The header before the bitcode, if the file starts with one.
    pub wrapper: Option<Wrapper>,
    /// What a Metal library or a DirectX container says about itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<ContainerInfo>,
    /// Nearly always one, except in an archive or a Metal library.
    pub modules: Vec<ModuleInfo>,
}

/// A description of one module. Text that is not UTF-8 has replacement characters in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModuleInfo {
    /// The name of the archive's member that it is in, or of its function in a Metal library;
    /// for device code in a host's module, `@` and the variable's.
    pub member: Option<String>,
    /// Whether it is in a section of a native object.
    pub is_embedded: bool,
    /// Whether it is a ThinLTO index or a file for the thin link, which describe other modules and are themselves empty.
    pub is_index: bool,
    /// Whether it is assembly text. Its releases are then those whose syntax fits it, and it is read as the newest.
    pub is_text: bool,
    /// What the file says wrote it. Files from before 3.8 do not say.
    pub producer: Option<String>,
    /// The oldest release that may have written it, going by the producer or else by the structure.
    pub oldest_release: Release,
    /// The newest release that may have written it.
    pub newest_release: Release,
    /// The target triple.
    pub triple: String,
    /// The datalayout.
    pub datalayout: String,
    /// The name of the source file.
    pub source_filename: String,
    /// Whether pointers say what they point to.
    pub typed_pointers: bool,
    /// Whether it has a compile unit or source locations.
    pub has_debug_info: bool,
    /// Whether it has a summary for link-time optimization.
    pub has_summary: bool,
    /// Functions with a body.
    pub functions: usize,
    /// Functions without one.
    pub declarations: usize,
    /// Global variables.
    pub variables: usize,
    /// Aliases and ifuncs.
    pub aliases: usize,
    /// Instructions in all bodies, debug records included.
    pub instructions: usize,
    /// Metadata nodes and strings.
    pub metadata_nodes: usize,
}

/// Reads a file and describes it.
pub fn info(input: &[u8]) -> Result<Info> {
    info_from(input, None)
}

/// The same, with the release that assembly text was written for, as in [`Options::from`](crate::Options::from).
pub fn info_from(input: &[u8], from: Option<Release>) -> Result<Info> {
    let mut info = Info { wrapper: None, container: ContainerInfo::of(input)?, modules: Vec::new() };
    Package::File(input).for_each_piece(|piece| {
        let bitcode = Bitcode::read_piece(&piece, from, true)?;
        info.wrapper = bitcode.wrapper.filter(|_| piece.place.is_whole_file());
        for module in &bitcode.modules {
            info.modules.push(ModuleInfo {
                member: piece.place.member.clone(),
                is_embedded: piece.place.section.is_some(),
                is_index: bitcode.index().is_some(),
                ..describe(module)
            });
            describe_embedded(module, &mut info.modules)?;
        }
        Ok(())
    })?;
    Ok(info)
}

fn describe_embedded(host: &Module, modules: &mut Vec<ModuleInfo>) -> Result<()> {
    for (id, bytes) in embedded::sections(host) {
        let member = format!("@{}", host[id].name);
        let add = |piece: Piece| {
            for module in &Bitcode::read_piece(&piece, None, true)?.modules {
                modules.push(ModuleInfo { member: Some(member.clone()), ..describe(module) });
            }
            Ok(())
        };
        Package::Section(bytes).for_each_piece(add).map_err(|error| error.inside(&member))?;
    }
    Ok(())
}

fn describe(module: &Module) -> ModuleInfo {
    let count = |holds: fn(&Global) -> bool| module.globals.iter().filter(|global| holds(global)).count();
    let has_units = module.named_lists.iter().any(|list| list.name.starts_with(b"llvm.dbg."));
    ModuleInfo {
        member: None,
        is_embedded: false,
        is_index: false,
        is_text: module.origin.syntax.is_some(),
        producer: module.origin.producer.as_ref().map(ToString::to_string),
        oldest_release: module.origin.syntax.map_or(*module.origin.releases.start(), Releases::oldest),
        newest_release: *module.origin.releases.end(),
        triple: module.triple.to_string(),
        datalayout: module.datalayout.to_string(),
        source_filename: module.source_filename.to_string(),
        typed_pointers: module.typed_pointers,
        has_debug_info: has_units || module.bodies.iter().any(|body| !body.locations().is_empty()),
        has_summary: module.origin.has_summary,
        functions: module.bodies.len(),
        declarations: count(|global| global.is_function() && !global.has_body),
        variables: count(|global| global.kind == GlobalKind::Variable),
        aliases: count(|global| matches!(global.kind, GlobalKind::Alias | GlobalKind::IFunc)),
        instructions: module.bodies.iter().map(|body| body.order().len()).sum(),
        metadata_nodes: module.pool.node_count()
            + module.bodies.iter().map(|body| body.pool.node_count()).sum::<usize>(),
    }
}
