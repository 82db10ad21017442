//! Puts new modules in a library. Only offsets, sizes and hashes change, so what is not understood keeps its bytes.

use bstr::ByteSlice;
use hashbrown::HashMap;
use sha2::{Digest, Sha256};

use super::header::{self, Identity, Section};
use super::{Library, UUID_BYTES, damaged, set_uuid};
use crate::container::field::Field;
use crate::container::layer::{Layer, Part, Replacement, Role, new_or_old};
use crate::error::{Error, ErrorKind, Result};

/// The tags that hold the offset and size of a section that does not refer to the modules: sources without and with
/// their folder, the dynamic header, reflection data, pipeline scripts and imported symbols.
const SECTION_TAGS: [&[u8]; 6] = [b"HSRC", b"HSRD", b"HDYN", b"RLST", b"SLST", b"ILST"];
/// Reflection data is padded to this within the file, so it may only move by a multiple of it.
const ALIGNMENT: usize = 16;

impl Layer for Library<'_> {
    fn parts(&self) -> Vec<Part> {
        let part = |function: &super::Function| Part {
            range: function.module.clone(),
            role: Role::Member { name: function.name.to_str_lossy().into() },
        };
        self.first_users().map(part).collect()
    }

    fn rebuild(&self, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        self.rebuild_as(None, replacements)
    }
}

impl Library<'_> {
    /// [`Layer::rebuild`], for another version of the platform if one is given.
    pub fn rebuild_as(&self, identity: Option<Identity>, replacements: Vec<Option<Replacement>>) -> Result<Vec<u8>> {
        let mut modules: Vec<_> = self.first_users().map(|function| &function.module).zip(replacements).collect();
        modules.sort_by_key(|(old, _)| old.start);

        let mut file = Vec::new();
        let mut copied = 0;
        let mut placed = HashMap::new();
        for (old, replacement) in modules {
            let module = new_or_old(replacement, &self.file[old.clone()]);
            file.extend_from_slice(&self.file[copied..old.start]);
            placed.insert(old.start, (file.len(), module.len(), Sha256::digest(&module)));
            file.extend_from_slice(&module);
            copied = old.end;
        }
        file.extend_from_slice(&self.file[copied..self.module_section.end]);
        let module_section = self.module_section.start..file.len();
        Section::Modules.field().set_range(&mut file, module_section)?;

        let mut has_moved = file.len() != self.module_section.end;
        for function in &self.functions {
            let (start, size, hash) = &placed[&function.module.start];
            has_moved |= *start != function.module.start;
            function.offset_field.set(&mut file, start - self.module_section.start)?;
            if let Some(field) = function.size_field {
                field.set(&mut file, *size)?;
            }
            if let Some(range) = function.hash.clone() {
                file[range].copy_from_slice(hash);
            }
        }
        if has_moved {
            self.move_later_sections(&mut file)?;
        } else {
            file.extend_from_slice(&self.file[self.module_section.end..]);
        }
        let size = file.len();
        header::file_size().set(&mut file, size)?;
        if let Some(identity) = identity {
            identity.write(&mut file);
        }
        let uuid = self.extension.iter().find(|tag| tag.name == b"UUID" && tag.value.len() == UUID_BYTES);
        if let Some(uuid) = uuid.filter(|_| file != self.file) {
            set_uuid(&mut file, uuid.value.start);
        }
        Ok(file)
    }

    /// Appends all that follows the modules, and corrects the offsets that lead there.
    fn move_later_sections(&self, file: &mut Vec<u8>) -> Result<()> {
        let mut later = Vec::new();
        for tag in self.extension.iter().filter(|tag| tag.name != b"UUID" && tag.value.len() >= 8) {
            if !SECTION_TAGS.contains(&tag.name) || tag.value.len() != 16 {
                let message = format_args!(
                    "this Metal library has a {} section, which may refer to where its modules are, so they cannot \
                     change their size; `bcshift extract` writes them out",
                    tag.name.escape_ascii()
                );
                return Err(Error::new(ErrorKind::NotBitcode, message));
            }
            let field = Field::little_endian(tag.value.start, 8);
            let section = field.range(self.file)?;
            if section.start >= self.module_section.end {
                later.push((field, section.start));
            } else if section.end > self.module_section.start {
                return Err(damaged("two of its sections overlap"));
            }
        }
        // Padding from an earlier move goes, or it would grow with each conversion.
        let first = later.iter().map(|&(_, start)| start).min().unwrap_or(self.file.len());
        let is_padding = self.file[self.module_section.end..first].iter().all(|&byte| byte == 0);
        let old_start = if is_padding { first } else { self.module_section.end };
        if old_start < self.file.len() {
            file.resize(file.len() + old_start.wrapping_sub(file.len()) % ALIGNMENT, 0);
        }
        let new_start = file.len();
        file.extend_from_slice(&self.file[old_start..]);
        later.into_iter().try_for_each(|(field, start)| field.set(file, start - old_start + new_start))
    }
}
