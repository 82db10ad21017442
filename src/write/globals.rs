//! Writes the records of the module block: its settings, its comdats and its globals.
//!
//! Releases have only ever appended fields to a global's record. Each writes the first so many.

use hashbrown::HashMap;

use super::numbering::Ids;
use crate::bitstream::BlockWriter;
use crate::format::{self, module};
use crate::ir::{Global, GlobalKind};
use crate::version::Feature;

/// How an era starts a global's record: its code, and the fields up to and without the initializer or aliasee.
pub type Head = fn(Ids, &Global, &mut Vec<u64>) -> u32;

pub fn write_settings(out: &mut BlockWriter, ids: Ids) {
    let module = ids.scope.module;
    for (code, text) in [(module::TRIPLE, &module.triple), (module::DATALAYOUT, &module.datalayout)] {
        if !text.is_empty() {
            out.text(code, &[], text);
        }
    }
    for (settings, text) in &module.asm {
        settings.iter().for_each(|setting| out.text(module::ASM_PROPERTY, &[], setting));
        out.text(module::ASM, &[], text);
    }
    module.dependent_libraries.iter().for_each(|name| out.text(module::DEPENDENT_LIBRARY, &[], name));
    module.sections.iter().for_each(|name| out.text(module::SECTION_NAME, &[], name));
    module.collectors.iter().for_each(|name| out.text(module::GC_NAME, &[], name));
    if !module.source_filename.is_empty() {
        out.text(module::SOURCE_FILENAME, &[], &module.source_filename);
    }
}

/// The string table of a release that has one. A comdat usually shares its name with a function.
#[derive(Default)]
struct Strings<'a> {
    bytes: Vec<u8>,
    comdat_offsets: HashMap<&'a [u8], u64>,
}

impl Strings<'_> {
    fn add(&mut self, text: &[u8]) -> [u64; 2] {
        let offset = self.comdat_offsets.get(text).copied().unwrap_or_else(|| {
            self.bytes.extend_from_slice(text);
            (self.bytes.len() - text.len()) as u64
        });
        [if text.is_empty() { 0 } else { offset }, text.len() as u64]
    }
}

/// Returns the string table.
pub fn write(out: &mut BlockWriter, ids: Ids, head: Head) -> Vec<u8> {
    let (module, has_table) = (ids.scope.module, ids.release.has(Feature::StringTable));
    let (mut strings, mut operands) = (Strings::default(), Vec::new());
    let mut comdat_numbers = vec![0; module.comdats.len()];
    let mut count = 0;
    for index in ids.numbering.globals.order.iter().filter_map(|&id| module[id].comdat) {
        let (comdat, number) = (&module.comdats[index as usize], &mut comdat_numbers[index as usize]);
        if *number != 0 {
            continue;
        }
        count += 1;
        *number = count;
        if has_table {
            let [offset, length] = strings.add(&comdat.name);
            strings.comdat_offsets.insert(&comdat.name, offset);
            out.record(module::COMDAT, &[offset, length, comdat.selection.into()]);
        } else {
            out.text(module::COMDAT, &[comdat.selection.into(), comdat.name.len() as u64], &comdat.name);
        }
    }
    for global in ids.numbering.globals.order.iter().map(|&id| &module[id]) {
        operands.clear();
        operands.extend(has_table.then(|| strings.add(&global.name)).into_iter().flatten());
        let start = operands.len();
        let code = head(ids, global, &mut operands);
        let comdat = global.comdat.map_or(0, |index| comdat_numbers[index as usize]);
        let partition = if global.partition.is_empty() { [0; 2] } else { strings.add(&global.partition) };
        let fields = append_fields(ids, global, comdat, partition, &mut operands);
        operands.truncate(start + fields);
        out.record(code, &operands);
    }
    strings.bytes
}

/// Appends every field that any release has. Returns how many this release's record holds, the head included.
fn append_fields(
    ids: Ids,
    global: &Global,
    comdat: u64,
    [partition, partition_length]: [u64; 2],
    operands: &mut Vec<u64>,
) -> usize {
    let values = ids.release.values();
    let number = |index: Option<u32>| index.map_or(0, |index| u64::from(index) + 1);
    let (linkage, section) = (format::linkage_code(global, ids.release), number(global.section));
    let (align, attributes) = (global.align.0.into(), ids.attributes(global.attributes));
    let [visibility, dll, tls, unnamed_addr]: [u64; 4] =
        [global.visibility.into(), global.dll_storage.into(), global.thread_local.into(), global.unnamed_addr.into()];
    let dso_local = global.dso_local.into();
    match global.kind {
        GlobalKind::Variable => {
            const SHORT_FORM: usize = 6;
            let rare = [
                visibility,
                tls,
                unnamed_addr,
                global.externally_initialized.into(),
                dll,
                comdat,
                attributes,
                dso_local,
                partition,
                partition_length,
                global.sanitizer.into(),
                global.code_model.into(),
            ];
            operands.extend([ids.optional(global.value), linkage, align, section].iter().chain(&rare));
            if rare == [0; 12] { SHORT_FORM } else { values.variable_fields as usize }
        }
        GlobalKind::Function => {
            let address_space = ids.scope.types().address_space(global.ty).unwrap_or(0).into();
            operands.extend([
                global.convention.into(),
                (!global.has_body).into(),
                linkage,
                attributes,
                align,
                section,
                visibility,
                number(global.collector),
                unnamed_addr,
                ids.optional(global.prologue),
                dll,
                comdat,
                ids.optional(global.prefix),
                ids.optional(global.personality),
                dso_local,
                address_space,
                partition,
                partition_length,
                global.preferred_align.0.into(),
            ]);
            values.function_fields as usize
        }
        GlobalKind::Alias => {
            operands.extend([
                ids.of(global.value),
                linkage,
                visibility,
                dll,
                tls,
                unnamed_addr,
                dso_local,
                partition,
                partition_length,
            ]);
            values.alias_fields as usize
        }
        GlobalKind::IFunc => {
            operands.extend([ids.of(global.value), linkage, visibility, dso_local, partition, partition_length]);
            // It is an alias's record without the three fields in the middle.
            values.alias_fields as usize - 3
        }
    }
}
