//! LLVM assembly: a whole module for people and for `llvm-as`, or a canonical form for comparing modules.
//!
//! Assembly has the syntax of the module's own release. Constants, metadata and types are printed with explicit
//! stacks, and all text counts against one budget, because what a module shares its text must repeat.

mod attributes;
mod constants;
mod debug_nodes;
mod globals;
mod index;
mod instructions;
mod metadata;
mod names;
mod numbers;
mod printer;
#[cfg(test)]
mod tests;
mod types;

use bstr::{BString, ByteSlice};

pub use self::index::index;
use self::printer::{Printer, Style, put};
use crate::error::Result;
use crate::ir::Module;

/// The text of one global, or of something that belongs to the module as a whole.
pub struct Section {
    pub title: String,
    pub text: String,
}

/// The module as `llvm-as` reads it. `file_bytes`, the size of its file, bounds the size of the text.
pub fn assembly(module: &Module, file_bytes: usize) -> Result<String> {
    let mut printer = Printer::new(module, Style::Assembly, file_bytes);
    let header = printer.capture(Printer::header);
    let comdats = printer.capture(|printer| module.comdats.iter().for_each(|comdat| printer.comdat(comdat)));
    let globals = printer.capture(|printer| {
        for (position, id) in names::in_text_order(module, printer.syntax).into_iter().enumerate() {
            printer.put_if(position != 0 && module[id].is_function(), "\n");
            printer.global(id);
        }
    });
    let lists = printer.capture(|printer| module.named_lists.iter().for_each(|list| printer.named_list(list)));
    let groups = printer.capture(Printer::attribute_groups);
    let types = printer.type_definitions();
    let nodes = std::mem::take(&mut printer.nodes.definitions);
    printer.finish()?;
    let mut parts = vec![header, types, comdats, globals, groups, lists, nodes];
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n"))
}

/// The module in sections whose text depends on no order, number or name that LLVM is free to choose.
///
/// Every pointer is `ptr`, structs and metadata nodes are known by their contents, and local values by their position.
/// `%` before a digit always starts a local value or a block.
pub fn canonical(module: &Module, file_bytes: usize) -> Result<Vec<Section>> {
    let mut printer = Printer::new(module, Style::Canonical, file_bytes);
    let mut sections = vec![Section { title: "module".into(), text: printer.capture(Printer::header) }];

    // The lists come first, so that what many functions share is not labelled after whichever of them sorts first.
    let mut lists: Vec<_> = module.named_lists.iter().filter(|list| !list.nodes.is_empty()).collect();
    lists.sort_by_key(|list| &list.name);
    let mut metadata = printer.capture(|printer| lists.iter().for_each(|list| printer.named_list(list)));

    // A reader declares intrinsics by its own table, whatever the file says.
    let mut globals = module.select_globals(|global| !global.is_intrinsic());
    globals.sort_by_key(|id| &printer.global_names[id.index()]);
    for id in globals {
        let title = printer.global_names[id.index()].clone();
        printer.nodes.user.clone_from(&title);
        let text = printer.capture(|printer| {
            module[id].comdat.iter().for_each(|&comdat| printer.comdat(&module.comdats[comdat as usize]));
            printer.global(id);
        });
        sections.push(Section { title, text });
    }
    sections.push(Section { title: "types".into(), text: printer.type_definitions() });
    metadata.push_str(&printer.nodes.definitions);
    sections.push(Section { title: "metadata".into(), text: metadata });
    printer.finish().map(|()| sections)
}

impl Printer<'_> {
    fn header(&mut self) {
        let module = self.module;
        let settings = [
            ("source_filename", &module.source_filename),
            ("target datalayout", &module.datalayout),
            ("target triple", &module.triple),
        ];
        for (key, value) in settings.into_iter().filter(|(_, value)| !value.is_empty()) {
            put!(self, "{key} = {}\n", self.quoted(value));
        }
        if !module.dependent_libraries.is_empty() {
            self.list("deplibs = [", &module.dependent_libraries, "]\n", |this, name| this.string(name));
        }
        module.asm.iter().for_each(|(settings, text)| self.module_asm(settings, text));
    }

    fn module_asm(&mut self, settings: &[BString], text: &[u8]) {
        if !settings.is_empty() {
            self.list("module asm(", settings, ")\n", |this, setting| {
                let (key, value) = setting.split_once_str("\0").unwrap_or((setting, b""));
                put!(this, "{}: {}", names::Bare(key), this.quoted(value));
            });
        }
        let lead = if settings.is_empty() { "module asm" } else { "   " };
        for line in text.lines_with_terminator() {
            let line = self.quoted(line.strip_suffix(b"\n").unwrap_or(line));
            put!(self, "{lead} {line}\n");
        }
    }
}
