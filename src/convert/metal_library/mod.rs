//! Makes the functions of a Metal library out of modules of AIR.

mod describe;
mod isolate;

use std::collections::BTreeMap;

use bstr::{BString, ByteSlice};

use self::describe::describe;
use self::isolate::isolate;
use super::Bitcode;
use crate::air::{self, Entry, Versions};
use crate::container::Replacement;
use crate::container::metallib::{self, Identity, Library, NewFunction};
use crate::error::Result;
use crate::ir::{Header, MetadataComparison, Module, Value};
use crate::report::Finding;
use crate::rules::files::{METAL_LIBRARY, SIZE_LIMITS};
use crate::{Options, limits};

/// Those of the modules so far.
#[derive(Default)]
pub struct Functions {
    list: Vec<NewFunction>,
    positions: BTreeMap<BString, usize>,
    /// What a new library of them says about itself.
    identity: Option<Identity>,
    bytes: usize,
}

impl Functions {
    /// Adds each entry point of legalized bitcode, with a module of its own. `untouched` is that module, if it need
    /// not be written again. `library` is the one that they will go into, if that exists.
    pub fn add(
        &mut self,
        bitcode: &Bitcode,
        untouched: Option<&[u8]>,
        library: Option<&Library>,
        options: &Options,
        findings: &mut Vec<Finding>,
    ) {
        for module in &bitcode.modules {
            let entries: Vec<_> = air::entries(module).collect();
            let versions = Versions::of(module, options.target.macos());
            if entries.len().saturating_mul(module.globals.len() + module.pool.node_count()) > limits::LIBRARY_COPIES {
                findings.push(SIZE_LIMITS.finding_about("so many entry points in so large a module"));
                continue;
            }
            if let Err(obstacle) = self.note_platform(&versions, &entries) {
                findings.push(METAL_LIBRARY.finding_about(&obstacle));
                continue;
            }
            for &entry in &entries {
                let name = &module[entry.function].name;
                let function = describe(module, entry, &versions).and_then(|function| {
                    if self.positions.insert(name.clone(), self.list.len()).is_some() {
                        return Err("a second entry point of this name".into());
                    }
                    library.map_or(Ok(()), |library| check_fit(library, module, entry)).map(|()| function)
                });
                match function {
                    Ok(function) if self.bytes <= limits::FILE_BYTES => {
                        let own = match untouched {
                            Some(bytes) => bytes.to_vec(),
                            None if entries.len() == 1 => bitcode.write_part(module, options),
                            None => bitcode.write_part(&isolate(module, entry), options),
                        };
                        self.bytes += own.len();
                        self.list.push(NewFunction { module: own, ..function });
                    }
                    Ok(_) => {}
                    Err(obstacle) => findings
                        .push(Finding { place: Some(name.to_string()), ..METAL_LIBRARY.finding_about(&obstacle) }),
                }
            }
        }
        if self.bytes > limits::FILE_BYTES {
            findings.push(SIZE_LIMITS.finding_about("more bitcode than one file may have"));
        }
    }

    /// A library asks for the newest system that any of its functions does.
    fn note_platform(&mut self, versions: &Versions, entries: &[Entry]) -> Result<(), String> {
        if entries.is_empty() {
            return Err("a module with no function in `!air.kernel`, `!air.vertex`, `!air.fragment` or the like".into());
        }
        let platform = versions.platform.ok_or_else(|| format!("the platform of \"{}\"", versions.triple))?;
        let own = Identity { kind: 0, platform: platform as u8, ..identity_for(versions) };
        let identity = self.identity.get_or_insert(own);
        if identity.platform != own.platform {
            return Err("modules for different platforms".into());
        }
        identity.format = identity.format.max(own.format);
        identity.oldest_os = identity.oldest_os.max(own.oldest_os);
        Ok(())
    }

    pub fn into_new_library(self) -> Result<Vec<u8>> {
        metallib::write(self.identity.unwrap_or_default(), &self.list)
    }

    pub fn put_into(mut self, library: &Library, options: &Options) -> Result<Vec<u8>> {
        let replacement = |old: &metallib::Function| {
            let position = *self.positions.get(old.name.as_bstr())?;
            Some(std::mem::take(&mut self.list[position].module).into())
        };
        rebuild(library, library.first_users().map(replacement).collect(), options)
    }
}

fn identity_for(versions: &Versions) -> Identity {
    let (major, minor) = versions.os;
    Identity {
        format: versions.generation.library_format,
        oldest_os: (major as u16, minor as u8, 0),
        ..Identity::default()
    }
}

/// The library with new modules, and with the macOS that the target names.
pub fn rebuild(library: &Library, replacements: Vec<Option<Replacement>>, options: &Options) -> Result<Vec<u8>> {
    let identity = options.target.macos().map(|macos| {
        let named = identity_for(&Versions::of(&Header::default(), Some(macos)));
        // A function that stays as it is may need a later system.
        let oldest_os = match replacements.iter().all(Option::is_some) {
            true => named.oldest_os,
            false => named.oldest_os.max(library.identity.oldest_os),
        };
        Identity { oldest_os, ..library.identity }
    });
    library.rebuild_as(identity, replacements)
}

/// The library's tags and reflection data were made from the metadata of the module that it has now.
fn check_fit(library: &Library, new: &Module, entry: Entry) -> Result<(), String> {
    let name = &new[entry.function].name;
    let mut namesakes = library.functions.iter().filter(|function| function.name == name);
    let (Some(function), None) = (namesakes.next(), namesakes.next()) else {
        return Err("a function that the library does not have".into());
    };
    if library.functions.iter().filter(|other| other.module == function.module).count() > 1 {
        return Err("a function that shares its module with another in the library".into());
    }
    let old = Bitcode::read(library.module_of(function), None, false)
        .map_err(|error| format!("a function whose module in the library is unreadable ({error})"))?;
    let old = &old.modules[0];
    let counterpart = air::entries(old).find(|own| old[own.function].name == *name && own.list == entry.list);
    let comparison = MetadataComparison::new(old, new);
    if !comparison.are_same(&[counterpart.map_or(Value::NONE, |own| own.node)], &[entry.node]) {
        return Err("other arguments or results than the library describes".into());
    }
    let lists = ["air.function_constants", "air.version", "air.language_version"];
    match lists.into_iter().find(|list| !comparison.are_same(old.named_list(list), new.named_list(list))) {
        Some(list) => Err(format!("another `!{list}` than the library describes")),
        None => Ok(()),
    }
}
