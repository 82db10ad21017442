//! Reads the records of variables, functions, aliases, ifuncs and comdats.

use bstr::BString;
use hashbrown::HashMap;

use super::module::ModuleReader;
use super::tables::{out_of_range, placeholder};
use crate::error::{Error, Result, ensure, malformed};
use crate::format::fields::{Fields, check_table_size, narrow};
use crate::format::{FIRST_RENUMBERED_LINKAGE, LINKAGES, module};
use crate::ir::{
    Comdat, ComdatSelection, DllStorage, Global, GlobalId, GlobalKind, Module, ThreadLocalMode, Type, TypeId,
    UnnamedAddr, Value, Visibility,
};
use crate::limits;

impl ModuleReader<'_> {
    pub(super) fn comdat(&mut self, mut fields: Fields) -> Result<()> {
        let name = self.name(&mut fields)?;
        let selection = fields.optional_variant("comdat selection kind", ComdatSelection::from_repr)?;
        let name = if self.has_string_table { name } else { fields.counted_text()? };
        self.module.comdats.push(Comdat { name, selection });
        fields.skip_rest(module::COMDAT)
    }

    pub(super) fn global(&mut self, code: u32, mut fields: Fields) -> Result<()> {
        let mut global = Global { name: self.name(&mut fields)?, ..Global::default() };
        match code {
            module::VARIABLE => self.variable(&mut global, &mut fields)?,
            module::FUNCTION => self.function(&mut global, &mut fields)?,
            _ => self.indirect_symbol(code, &mut global, &mut fields)?,
        }
        let id = self.module.add_global(global);
        self.tables.values.push(id.into());
        check_table_size(self.tables.values.len())?;
        fields.skip_rest(code)
    }

    fn name(&mut self, fields: &mut Fields) -> Result<BString> {
        if self.has_string_table { self.string(fields.next()?, fields.next()?) } else { Ok(BString::default()) }
    }

    fn string(&mut self, offset: u64, length: u64) -> Result<BString> {
        if length == 0 {
            return Ok(BString::default());
        }
        let text = self.strings.get(offset as usize..).and_then(|rest| rest.get(..length as usize));
        let Some(text) = text else { malformed!("a name lies outside the string table; is the file truncated?") };
        self.name_bytes += text.len();
        if self.name_bytes > limits::NAME_OVERLAP * self.file_bytes {
            return Err(Error::too_large("times the module's size in names", limits::NAME_OVERLAP));
        }
        Ok(text.into())
    }

    fn variable(&mut self, global: &mut Global, fields: &mut Fields) -> Result<()> {
        self.evidence.variable_fields = self.evidence.variable_fields.max(fields.len() as u64);
        let (ty, bits) = (self.tables.ty(fields.next()?)?, fields.next()?);
        let (value_type, address_space) =
            if bits & 2 != 0 { (ty, narrow(bits >> 2, "address space")?) } else { self.pointee(ty)? };
        (global.value_type, global.ty) = (value_type, self.module.pointer_to(value_type, address_space));
        global.is_constant = bits & 1 != 0;
        global.value = optional_value(fields.next()?)?;
        linkage(global, fields.next()?)?;
        global.align = fields.align()?;
        global.section = optional_index(fields.next()?, self.module.sections.len(), "section")?;
        global.visibility = fields.optional_variant("visibility", Visibility::from_repr)?;
        global.thread_local = fields.optional_variant("thread-local model", ThreadLocalMode::from_repr)?;
        global.unnamed_addr = fields.optional_variant("unnamed_addr kind", UnnamedAddr::from_repr)?;
        global.externally_initialized = fields.or_zero() != 0;
        self.dll_storage_and_comdat(global, fields)?;
        global.attributes = self.tables.attributes(&self.module, fields.or_zero(), |_| None)?;
        global.dso_local = fields.or_zero() != 0;
        global.partition = self.string(fields.or_zero(), fields.or_zero())?;
        global.sanitizer = fields.choice("sanitizer setting", 15)?;
        global.code_model = fields.choice("code model", 5)?;
        Ok(())
    }

    fn function(&mut self, global: &mut Global, fields: &mut Fields) -> Result<()> {
        self.evidence.function_fields = Some(fields.len() as u64);
        let ty = self.tables.ty(fields.next()?)?;
        let types = &self.module.types;
        global.kind = GlobalKind::Function;
        global.value_type = types.pointee(ty).unwrap_or(ty);
        let Some(signature) = types.as_function(global.value_type) else {
            malformed!("a function has the type {}", types.spell(ty))
        };
        global.convention = fields.small("calling convention")?;
        global.has_body = !fields.flag()?;
        linkage(global, fields.next()?)?;
        global.attributes =
            self.tables.attributes(&self.module, fields.next()?, |index| signature.parameters.get(index).copied())?;
        global.align = fields.align()?;
        global.section = optional_index(fields.next()?, self.module.sections.len(), "section")?;
        global.visibility = fields.optional_variant("visibility", Visibility::from_repr)?;
        global.collector = optional_index(fields.or_zero(), self.module.collectors.len(), "garbage collector")?;
        global.unnamed_addr = fields.optional_variant("unnamed_addr kind", UnnamedAddr::from_repr)?;
        // What 3.4 and 3.5 call prefix data sits after the entry point, and has been called prologue data since.
        global.prologue = optional_value(fields.or_zero())?;
        self.dll_storage_and_comdat(global, fields)?;
        global.prefix = optional_value(fields.or_zero())?;
        global.personality = optional_value(fields.or_zero())?;
        global.dso_local = fields.or_zero() != 0;
        let address_space = fields
            .optional()
            .map_or(Ok(self.program_address_space), |address_space| narrow(address_space, "address space"))?;
        global.ty = self.module.pointer_to(global.value_type, address_space);
        global.partition = self.string(fields.or_zero(), fields.or_zero())?;
        global.preferred_align = fields.align()?;
        Ok(())
    }

    fn indirect_symbol(&mut self, code: u32, global: &mut Global, fields: &mut Fields) -> Result<()> {
        let ty = self.tables.ty(fields.next()?)?;
        let (value_type, address_space) =
            if code == module::ALIAS_3_7 { self.pointee(ty)? } else { (ty, fields.small("address space")?) };
        global.kind = if code == module::IFUNC { GlobalKind::IFunc } else { GlobalKind::Alias };
        (global.value_type, global.ty) = (value_type, self.module.pointer_to(value_type, address_space));
        global.value = placeholder(fields.next()?)?;
        linkage(global, fields.next()?)?;
        global.implies_comdat = false;
        global.visibility = fields.optional_variant("visibility", Visibility::from_repr)?;
        if code != module::IFUNC {
            global.dll_storage =
                global.dll_storage.max(fields.optional_variant("DLL storage class", DllStorage::from_repr)?);
            global.thread_local = fields.optional_variant("thread-local model", ThreadLocalMode::from_repr)?;
            global.unnamed_addr = fields.optional_variant("unnamed_addr kind", UnnamedAddr::from_repr)?;
        }
        global.dso_local = fields.or_zero() != 0;
        global.partition = self.string(fields.or_zero(), fields.or_zero())?;
        Ok(())
    }

    fn dll_storage_and_comdat(&self, global: &mut Global, fields: &mut Fields) -> Result<()> {
        global.dll_storage =
            global.dll_storage.max(fields.optional_variant("DLL storage class", DllStorage::from_repr)?);
        global.implies_comdat &= fields.is_empty();
        global.comdat = optional_index(fields.or_zero(), self.module.comdats.len(), "comdat")?;
        Ok(())
    }

    fn pointee(&self, ty: TypeId) -> Result<(TypeId, u32)> {
        match self.module.types[ty] {
            Type::Pointer { pointee: Some(pointee), address_space } => Ok((pointee, address_space)),
            _ => malformed!("a global has the type {}, which is no typed pointer", self.module.types.spell(ty)),
        }
    }
}

fn linkage(global: &mut Global, code: u64) -> Result<()> {
    (global.linkage, global.dll_storage) =
        *LINKAGES.get(code as usize).ok_or_else(|| Error::unknown("linkage", code))?;
    global.implies_comdat = code < FIRST_RENUMBERED_LINKAGE - 1 && global.linkage.is_mergeable();
    Ok(())
}

fn optional_value(number: u64) -> Result<Value> {
    number.checked_sub(1).map_or(Ok(Value::NONE), placeholder)
}

fn optional_index(number: u64, count: usize, what: &str) -> Result<Option<u32>> {
    if number > count as u64 {
        return Err(out_of_range(what, number));
    }
    Ok(number.checked_sub(1).map(|index| index as u32))
}

/// LLVM's reader adds a number to a name that is taken. That keeps the meaning only if no linker sees the name.
pub fn make_names_unique(module: &mut Module) -> Result<()> {
    let mut owners = HashMap::with_capacity(module.globals.len());
    let mut to_rename = Vec::new();
    for (id, global) in module.iter_globals().filter(|(_, global)| !global.name.is_empty()) {
        let Err(mut taken) = owners.try_insert(&global.name, id) else { continue };
        let loser = if global.linkage.is_local() { id } else { taken.entry.insert(id) };
        ensure!(module[loser].linkage.is_local(), "two globals are named @{}", global.name.escape_ascii());
        to_rename.push(loser);
    }
    let mut numbers = 1u64..;
    let mut new_name = |id: GlobalId| {
        let mut names = numbers
            .by_ref()
            .map(|number| BString::from([&module[id].name[..], format!(".{number}").as_bytes()].concat()));
        names.find(|name| !owners.contains_key(name)).unwrap_or_default()
    };
    let renamed: Vec<_> = to_rename.into_iter().map(|id| (id, new_name(id))).collect();
    drop(owners);
    for (id, name) in renamed {
        module[id].name = name;
    }
    Ok(())
}
