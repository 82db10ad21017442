//! Variables, functions, aliases, ifuncs and comdats.

use super::names::{self, Name};
use super::printer::{Printer, put};
use super::types::closing_parenthesis;
use crate::ir::{Align, Comdat, Global, GlobalId, GlobalKind, Kind, Linkage, Slot, TypeId, Value};

// Each table is indexed by the number that records hold.
const SELECTIONS: [&str; 6] = ["any", "any", "exactmatch", "largest", "nodeduplicate", "samesize"];
const VISIBILITIES: [&str; 3] = ["", " hidden", " protected"];
const DLL_STORAGE: [&str; 3] = ["", " dllimport", " dllexport"];
const UNNAMED_ADDRESSES: [&str; 3] = ["", " unnamed_addr", " local_unnamed_addr"];
const THREAD_LOCAL_MODELS: [&str; 5] =
    ["", " thread_local", " thread_local(localdynamic)", " thread_local(initialexec)", " thread_local(localexec)"];
const CODE_MODELS: [&str; 6] = ["", "tiny", "small", "kernel", "medium", "large"];

/// One for each bit.
const SANITIZER_SETTINGS: [&str; 4] =
    [", no_sanitize_address", ", no_sanitize_hwaddress", ", sanitize_memtag", ", sanitize_address_dyninit"];

fn keyword(table: &[&'static str], number: u8) -> &'static str {
    table.get(usize::from(number)).copied().unwrap_or_default()
}

impl<'a> Printer<'a> {
    pub fn comdat(&mut self, comdat: &Comdat) {
        put!(self, "${} = comdat {}\n", Name(&comdat.name, self.style), keyword(&SELECTIONS, comdat.selection));
    }

    pub fn global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        if global.is_function() {
            return self.function(id, global);
        }
        put!(self, "{} =", self.global_names[id.index()]);
        self.put_if(global.linkage == Linkage::External && global.is_declaration(), " external");
        self.linkage(global);
        self.put(keyword(&THREAD_LOCAL_MODELS, global.thread_local));
        self.put(keyword(&UNNAMED_ADDRESSES, global.unnamed_addr));
        if global.kind == GlobalKind::Variable {
            self.variable(global);
        } else {
            self.put(if global.kind == GlobalKind::Alias { " alias " } else { " ifunc " });
            self.ty(global.value_type);
            self.clause(", ", global.value);
            self.placement(global, ", ");
        }
        self.attachments(&global.attachments, ", ");
        self.function_attributes(global.attributes);
        self.put("\n");
    }

    fn linkage(&mut self, global: &Global) {
        match global.linkage {
            Linkage::External => {}
            other => put!(self, " {}", <&str>::from(other)),
        }
        let must_be_local =
            global.linkage.is_local() || global.visibility != 0 && global.linkage != Linkage::ExternWeak;
        self.put_if(global.dso_local && !must_be_local, " dso_local");
        self.put(keyword(&VISIBILITIES, global.visibility));
        self.put(keyword(&DLL_STORAGE, global.dll_storage));
    }

    fn variable(&mut self, global: &Global) {
        self.address_space(" ", global.ty, 0);
        self.put_if(global.externally_initialized, " externally_initialized");
        self.put(if global.is_constant { " constant " } else { " global " });
        match global.value.some() {
            Some(initializer) => self.typed(initializer),
            None => self.ty(global.value_type),
        }
        self.placement(global, ", ");
        if global.code_model != 0 {
            put!(self, ", code_model \"{}\"", keyword(&CODE_MODELS, global.code_model));
        }
        for (bit, setting) in SANITIZER_SETTINGS.iter().enumerate() {
            self.put_if(global.sanitizer >> bit & 1 != 0, setting);
        }
    }

    fn placement(&mut self, global: &Global, separator: &str) {
        let module = self.module;
        if let Some(section) = global.section {
            put!(self, "{separator}section {}", self.quoted(&module.sections[section as usize]));
        }
        if !global.partition.is_empty() {
            put!(self, "{separator}partition {}", self.quoted(&global.partition));
        }
        match global.comdat.map(|comdat| &module.comdats[comdat as usize].name) {
            Some(name) if *name == global.name => put!(self, "{separator}comdat"),
            Some(name) => put!(self, "{separator}comdat(${})", Name(name, self.style)),
            None => {}
        }
        self.alignment(separator, global.align);
    }

    pub fn alignment(&mut self, separator: &str, align: Align) {
        if let Some(bytes) = align.bytes() {
            put!(self, "{separator}align {bytes}");
        }
    }

    /// The address space of a pointer type, unless both it and the default for its kind of thing are zero.
    pub fn address_space(&mut self, separator: &str, pointer: TypeId, default: u32) {
        if let Some(space) = self.module.types.space(pointer).filter(|&space| space != 0 || default != 0) {
            put!(self, "{separator}addrspace({space})");
        }
    }

    /// A value, if there is one, after some words.
    pub fn clause(&mut self, lead: &str, value: Value) {
        if value.is_some() {
            self.put(lead);
            self.typed(value);
        }
    }

    fn function(&mut self, id: GlobalId, global: &Global) {
        let Some(body) = self.module.body_of(id) else {
            self.put("declare");
            self.attachments(&global.attachments, " ");
            self.function_header(id, global);
            return self.put("\n");
        };
        (self.body, self.local_names) = (Some(body), names::of_locals(body, self.style));
        self.put("define");
        self.function_header(id, global);
        self.attachments(&body.attachments, " ");
        self.put(" {\n");
        self.blocks(body);
        self.put("}\n");
        self.body = None;
        self.nodes.leave_body();
    }

    fn function_header(&mut self, id: GlobalId, global: &Global) {
        let signature = self.module.types.signature(global.value_type);
        self.linkage(global);
        self.convention(global.convention);
        self.attributes(global.attributes, Slot::RESULT);
        self.put(" ");
        self.ty(signature.result);
        put!(self, " {}", self.global_names[id.index()]);
        let close = closing_parenthesis(signature.variadic, signature.parameters.is_empty());
        self.list("(", signature.parameters.iter().enumerate(), close, |this, (index, &ty)| {
            this.ty(ty);
            this.attributes(global.attributes, Slot::parameter(index));
            if this.body.is_some() {
                this.put(" ");
                this.value(Value::new(Kind::Argument, index));
            }
        });
        self.put(keyword(&UNNAMED_ADDRESSES, global.unnamed_addr));
        self.address_space(" ", global.ty, self.layout.program_space);
        self.function_attributes(global.attributes);
        self.placement(global, " ");
        if let Some(bytes) = global.preferred_align.bytes() {
            put!(self, " prefalign({bytes})");
        }
        if let Some(collector) = global.collector {
            put!(self, " gc {}", self.quoted(&self.module.collectors[collector as usize]));
        }
        self.clause(" prefix ", global.prefix);
        self.clause(" prologue ", global.prologue);
        self.clause(" personality ", global.personality);
    }
}
