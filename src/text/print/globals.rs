//! Variables, functions, aliases, ifuncs and comdats.

use super::names::{self, Name};
use super::printer::{Printer, put};
use super::types::closing_parenthesis;
use crate::format::LINKAGES;
use crate::ir::{
    Align, Comdat, ComdatSelection, DllStorage, Global, GlobalId, GlobalKind, Kind, Linkage, Slot, TypeId, Value,
    Visibility,
};
use crate::version::{Feature, Form, keywords};

impl<'a> Printer<'a> {
    pub fn comdat(&mut self, comdat: &Comdat) {
        let selection =
            self.keyword(&keywords::COMDAT_SELECTION, u64::from(comdat.selection).max(ComdatSelection::Any.into()));
        put!(self, "${} = comdat {selection}\n", Name(&comdat.name, self.style));
    }

    pub fn global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        if global.is_function() {
            return self.function(id, global);
        }
        put!(self, "{} =", self.global_names[id.index()]);
        if global.kind == GlobalKind::Variable {
            self.variable(global)
        } else {
            self.alias(global)
        }
        self.attachments(&global.attachments, ", ");
        self.function_attributes(global.attributes);
        self.put("\n");
    }

    fn linkage(&mut self, global: &Global) {
        if global.dll_storage != DllStorage::None && self.syntax.takes(Form::ImportedLinkage) {
            return self.optional_keyword(&keywords::DLL_STORAGE, global.dll_storage);
        }
        // Without `external`, a variable is expected to have an initializer.
        if global.linkage != Linkage::External || global.is_declaration() && !global.is_function() {
            let own = keywords::LINKAGE.of(self.syntax).find(|own| LINKAGES[own.number as usize].0 == global.linkage);
            put!(self, " {}", own.map_or(global.linkage.into(), |keyword| keyword.name));
        }
    }

    /// What follows the linkage of any global.
    fn visibility(&mut self, global: &Global) {
        let must_be_local = global.linkage.is_local()
            || global.visibility != Visibility::Default && global.linkage != Linkage::ExternWeak;
        self.put_if(global.dso_local && !must_be_local, " dso_local");
        self.optional_keyword(&keywords::VISIBILITY, global.visibility);
        if !self.syntax.takes(Form::ImportedLinkage) {
            self.optional_keyword(&keywords::DLL_STORAGE, global.dll_storage);
        }
        self.put_if(global.is_thread_local(), " thread_local");
        if let Some(model) = keywords::THREAD_LOCAL_MODEL.nearest_name(global.thread_local.into(), self.syntax) {
            put!(self, "({model})");
        }
    }

    fn alias(&mut self, global: &Global) {
        let is_linkage_first = self.syntax.takes(Form::LinkageBeforeAlias);
        if is_linkage_first {
            self.linkage(global);
        }
        self.visibility(global);
        self.optional_keyword(&keywords::UNNAMED_ADDRESS, global.unnamed_addr);
        self.put(if global.kind == GlobalKind::Alias { " alias" } else { " ifunc" });
        if !is_linkage_first {
            self.linkage(global);
        }
        if self.syntax.has(Feature::ExplicitAliasTypes) {
            self.list(" ", [global.value_type], ",", Self::ty);
        }
        self.clause(" ", global.value);
        self.placement(global, ", ");
    }

    fn variable(&mut self, global: &Global) {
        self.linkage(global);
        self.visibility(global);
        if self.syntax.takes(Form::UnnamedAddressFirst) {
            self.optional_keyword(&keywords::UNNAMED_ADDRESS, global.unnamed_addr);
            self.address_space(" ", global.ty, 0);
        } else {
            self.address_space(" ", global.ty, 0);
            self.optional_keyword(&keywords::UNNAMED_ADDRESS, global.unnamed_addr);
        }
        self.put_if(global.externally_initialized, " externally_initialized");
        self.put(if global.is_constant { " constant " } else { " global " });
        match global.value.some() {
            Some(initializer) => self.typed(initializer),
            None => self.ty(global.value_type),
        }
        self.placement(global, ", ");
        if global.code_model != 0 {
            put!(self, ", code_model \"{}\"", self.keyword(&keywords::CODE_MODEL, global.code_model));
        }
        if global.sanitizer != 0 {
            put!(self, ", {}", self.flag_names(&keywords::SANITIZER_SETTING, global.sanitizer.into(), ", "));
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
            Some(name) if self.syntax.takes(Form::BareComdats) => {
                put!(self, "{separator}comdat ${}", Name(name, self.style));
            }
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
        if let Some(address_space) =
            self.module.types.address_space(pointer).filter(|&address_space| address_space != 0 || default != 0)
        {
            put!(self, "{separator}addrspace({address_space})");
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
        self.attachments(body.attachments(), " ");
        self.put(" {\n");
        self.blocks(body);
        self.put("}\n");
        self.body = None;
        self.nodes.leave_body();
    }

    fn function_header(&mut self, id: GlobalId, global: &Global) {
        let signature = self.module.types.signature(global.value_type);
        self.linkage(global);
        self.visibility(global);
        self.convention(global.convention);
        self.attributes(global.attributes, Slot::RESULT);
        self.put(" ");
        self.ty(signature.result);
        put!(self, " {}", self.global_names[id.index()]);
        let close = closing_parenthesis(signature.variadic, signature.parameters.is_empty());
        self.list("(", signature.parameters.iter().enumerate(), close, |this, (index, &ty)| {
            this.ty(ty);
            this.attributes(global.attributes, Slot::parameter(index));
            let name = this.body.and(this.local_names.get(&Value::new(Kind::Argument, index)));
            if let Some(name) =
                name.filter(|name| this.syntax.takes(Form::NumberedArguments) || !names::is_numbered(name))
            {
                put!(this, " %{name}");
            }
        });
        self.optional_keyword(&keywords::UNNAMED_ADDRESS, global.unnamed_addr);
        self.address_space(" ", global.ty, self.layout.program_address_space);
        self.function_attributes(global.attributes);
        self.placement(global, " ");
        if let Some(bytes) = global.preferred_align.bytes() {
            put!(self, " prefalign({bytes})");
        }
        if let Some(collector) = global.collector {
            put!(self, " gc {}", self.quoted(&self.module.collectors[collector as usize]));
        }
        self.clause(" prefix ", global.prefix);
        // What 3.4 and 3.5 call prefix data has been called prologue data since.
        self.clause(if self.syntax.has(Feature::PrefixData) { " prologue " } else { " prefix " }, global.prologue);
        if self.syntax.takes(Form::FunctionPersonalities) {
            self.clause(" personality ", global.personality);
        }
    }
}
