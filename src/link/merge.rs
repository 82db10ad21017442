//! Builds one module of what is needed of several.

use bstr::{BStr, BString, ByteSlice};
use hashbrown::{HashMap, HashSet};

use super::lists::{self, Part};
use super::mover::{Mover, position_in};
use super::reach::{Live, words_of};
use super::{Unit, conflict, flags, machine, symbols, types};
use crate::error::{Error, Result};
use crate::ir::*;
use crate::limits;

const MODULE_FLAGS: &str = "llvm.module.flags";

pub struct Merged {
    pub module: Module,
    /// The module flags that were left out, in words.
    pub warnings: Vec<String>,
    /// What each global of the first unit has become, or none.
    pub globals: Vec<Value>,
}

/// There must be a unit, and no two may define one name. `live` has an entry for each.
pub fn merge(mut units: Vec<Unit>, live: &[Live]) -> Result<Merged> {
    let mut joined = header_for(&units)?;
    let types = types::unify(&mut joined, &units)?;
    let bodies: Vec<_> = units.iter_mut().map(|unit| std::mem::take(&mut unit.module.bodies)).collect();
    let mover = Mover::new(joined, &units, types)?;
    let mut merger =
        Merger { mover, units: &units, live, owners: Vec::new(), sections: HashMap::new(), comdats: HashMap::new() };
    merger.add_globals();
    merger.rename_locals()?;
    merger.fill_globals();
    merger.join_arrays()?;
    let mut warnings = Vec::new();
    merger.join_named_metadata(&mut warnings)?;

    let Merger { mut mover, .. } = merger;
    let mut adopted = Vec::new();
    for (unit, bodies) in bodies.into_iter().enumerate() {
        for mut body in bodies.into_iter().filter(|body| live[unit].has(body.function.into())) {
            body.function = mover.numberings[unit].globals[body.function.index()].global().unwrap_or_default();
            mover.adopt(unit, &mut body);
            adopted.push(body);
        }
    }
    let globals = std::mem::take(&mut mover.numberings[0].globals);
    let header = mover.finish()?;
    if header.pool.constant_count().max(header.pool.node_count()).max(header.globals.len()) > limits::TABLE_ENTRIES {
        return Err(Error::too_large("constants, nodes or globals", limits::TABLE_ENTRIES));
    }
    Ok(Merged { module: Module { header, bodies: adopted }, warnings, globals })
}

/// A header without types, globals or metadata.
fn header_for(units: &[Unit]) -> Result<Header> {
    let first = &units[0].module;
    let mut header = Header {
        origin: first.origin.clone(),
        source_filename: first.source_filename.clone(),
        triple: machine::triple(units)?,
        datalayout: machine::datalayout(units)?,
        typed_pointers: first.typed_pointers,
        ..Header::default()
    };
    for Unit { module, .. } in units {
        for (settings, text) in &module.asm {
            match header.asm.last_mut().filter(|(earlier, _)| earlier == settings) {
                Some((_, earlier)) => {
                    if !earlier.ends_with(b"\n") {
                        earlier.push(b'\n');
                    }
                    earlier.extend_from_slice(text);
                }
                None => header.asm.push((settings.clone(), text.clone())),
            }
        }
        for library in &module.dependent_libraries {
            position_in(&mut header.dependent_libraries, library);
        }
    }
    for (what, count) in units[1..].iter().flat_map(|unit| &unit.module.origin.skipped) {
        *header.origin.skipped.entry(what.clone()).or_default() += count;
    }
    Ok(header)
}

struct Merger<'a> {
    mover: Mover<'a>,
    units: &'a [Unit],
    live: &'a [Live],
    /// For each global of the joined module, the unit and the global that it is made from.
    owners: Vec<(usize, GlobalId)>,
    sections: HashMap<&'a BString, u32>,
    comdats: HashMap<&'a BString, u32>,
}

impl<'a> Merger<'a> {
    /// The globals that are needed, unit by unit.
    fn needed(&self) -> impl Iterator<Item = (usize, GlobalId, &'a Global)> + use<'a> {
        self.units.iter().zip(self.live).enumerate().flat_map(|(unit, (Unit { module, .. }, live))| {
            module.iter_globals().filter(|&(id, _)| live.has(id.into())).map(move |(id, global)| (unit, id, global))
        })
    }

    /// What the globals that become one have in common. An intrinsic's name need not tell its type: releases spell
    /// overloads differently, and a struct's name may have changed.
    fn identity(&self, unit: usize, global: &'a Global) -> Option<(&'a BStr, Option<TypeId>)> {
        match global.is_intrinsic() {
            true => Some((global.name.as_bstr(), Some(self.mover.numberings[unit].ty(global.value_type)))),
            false => (symbols::is_shared(global) || is_joined_array(global)).then_some((global.name.as_bstr(), None)),
        }
    }

    /// Gives every needed global its place in the joined module, so far without what it mentions.
    fn add_globals(&mut self) {
        let mut chosen = HashMap::new();
        for (unit, id, global) in self.needed() {
            if let Some(identity) = self.identity(unit, global) {
                let (held, is_declaration) = chosen.entry(identity).or_insert(((unit, id), global.is_declaration()));
                if *is_declaration && !global.is_declaration() {
                    *held = (unit, id);
                    *is_declaration = false;
                }
            }
        }
        let mut namesakes = Vec::new();
        for (unit, id, global) in self.needed() {
            match self.identity(unit, global).map(|identity| chosen[&identity].0) {
                Some(owner) if owner != (unit, id) => namesakes.push((unit, id, owner)),
                _ => {
                    let shell = self.shell(unit, global);
                    self.mover.numberings[unit].globals[id.index()] = self.mover.joined.add_global(shell).into();
                    self.owners.push((unit, id));
                }
            }
        }
        self.size_arrays();
        for (unit, id, (owner_unit, owner)) in namesakes {
            let address = self.mover.numberings[owner_unit].globals[owner.index()];
            let ty = self.mover.numberings[unit].ty(self.units[unit].module[id].ty);
            self.mover.numberings[unit].globals[id.index()] = cast(&mut self.mover.joined, address, ty);
        }
        for (unit, live) in self.live.iter().enumerate() {
            for kept in live.kept.iter().filter_map(|id| self.mover.numberings[unit].globals[id.index()].global()) {
                // An optimizer deletes a `linkonce` definition that nothing uses.
                let linkage = &mut self.mover.joined[kept].linkage;
                *linkage = match *linkage {
                    Linkage::Linkonce => Linkage::Weak,
                    Linkage::LinkonceOdr | Linkage::LinkonceOdrAutoHide => Linkage::WeakOdr,
                    other => other,
                };
            }
        }
    }

    /// Gives each array that is joined the type of the whole, before anything takes its address.
    fn size_arrays(&mut self) {
        let mut lengths: HashMap<&BString, u64> = HashMap::new();
        for (unit, _, array) in self.needed().filter(|(_, _, global)| is_joined_array(global)) {
            let length = lengths.entry(&array.name).or_default();
            *length = length.saturating_add(self.units[unit].module.types.member_count(array.value_type).unwrap_or(0));
        }
        for (id, &(unit, original)) in (0..).map(GlobalId).zip(&self.owners) {
            let joined = &mut self.mover.joined;
            let Some(&length) = lengths.get(&joined[id].name).filter(|_| is_joined_array(&joined[id])) else {
                continue;
            };
            let Global { ty: own_type, value_type, .. } = joined[id];
            let whole = joined.types.array(joined.types.member(value_type, 0).unwrap_or(TypeId::I8), length);
            joined[id].ty = joined.pointer_to(whole, joined.types.address_space(own_type).unwrap_or(0));
            self.mover.numberings[unit].globals[original.index()] = cast(joined, id.into(), own_type);
        }
    }

    fn shell(&mut self, unit: usize, global: &Global) -> Global {
        let module = &self.units[unit].module;
        let Mover { joined, numberings, .. } = &mut self.mover;
        let section = global.section.and_then(|index| module.sections.get(index as usize)).map(|name| {
            *self.sections.entry(name).or_insert_with(|| {
                joined.sections.push(name.clone());
                joined.sections.len() as u32 - 1
            })
        });
        let comdat = global.comdat.and_then(|index| module.comdats.get(index as usize)).map(|comdat| {
            *self.comdats.entry(&comdat.name).or_insert_with(|| {
                joined.comdats.push(comdat.clone());
                joined.comdats.len() as u32 - 1
            })
        });
        let collector = global.collector.and_then(|index| module.collectors.get(index as usize));
        Global {
            ty: numberings[unit].ty(global.ty),
            value_type: numberings[unit].ty(global.value_type),
            attributes: numberings[unit].attributes(global.attributes),
            section,
            comdat,
            collector: collector.map(|name| position_in(&mut joined.collectors, name)),
            ..global.clone()
        }
    }

    /// A name belongs to the global that other modules can see, or else to the first. The rest get a number.
    fn rename_locals(&mut self) -> Result<()> {
        let globals = &mut self.mover.joined.globals;
        let mut order: Vec<usize> = (0..globals.len()).filter(|&index| !globals[index].name.is_empty()).collect();
        order.sort_by_key(|&index| globals[index].linkage.is_local());
        let mut holders: HashMap<BString, usize> = HashMap::new();
        order.retain(|&index| holders.try_insert(globals[index].name.clone(), index).is_err());

        let in_assembly = |unit: &'a Unit| unit.module.asm.iter().flat_map(|(_, text)| words_of(text)).collect();
        let mentioned: Vec<HashSet<&BStr>> = self.units.iter().map(in_assembly).collect();
        let mut numbers = 1..;
        for index in order {
            let name = &mut globals[index].name;
            let unit = self.owners[index].0;
            if mentioned[unit].contains(name.as_bstr()) {
                let fault = format_args!("@{name} cannot be renamed, as assembly mentions it, but is defined in both");
                return Err(conflict(fault, &self.units[self.owners[holders[&*name]].0].name, &self.units[unit].name));
            }
            let mut candidates =
                numbers.by_ref().map(|number: u64| [name.as_bytes(), format!(".{number}").as_bytes()].concat());
            *name = candidates.find(|candidate| !holders.contains_key(candidate.as_bstr())).unwrap_or_default().into();
        }
        Ok(())
    }

    fn fill_globals(&mut self) {
        for (id, &(unit, original)) in (0..).map(GlobalId).zip(&self.owners) {
            let original = &self.units[unit].module[original];
            let [value, personality, prefix, prologue] =
                original.operands().map(|operand| self.mover.copy(unit, operand));
            let attachments = original.attachments.iter().map(|&own| self.mover.copy_attachment(unit, own)).collect();
            let shell = &mut self.mover.joined[id];
            *shell = Global { value, personality, prefix, prologue, attachments, ..std::mem::take(shell) };
        }
    }

    fn join_arrays(&mut self) -> Result<()> {
        let mut arrays: Vec<Vec<Part>> = Vec::new();
        for (unit, Unit { module, .. }) in self.units.iter().enumerate() {
            for (id, variable) in module.iter_globals().filter(|(_, global)| global.linkage == Linkage::Appending) {
                let Some(part) = self.part(unit, id, variable)? else { continue };
                match arrays.iter_mut().find(|parts| parts[0].variable.name == variable.name) {
                    Some(parts) => parts.push(part),
                    None => arrays.push(vec![part]),
                }
            }
        }
        let joined = &mut self.mover.joined;
        for parts in arrays {
            let array = lists::join(joined, parts, self.units)?;
            match joined.global_named(&array.name) {
                Some(id) => joined[id] = Global { attachments: std::mem::take(&mut joined[id].attachments), ..array },
                None => _ = joined.add_global(array),
            }
        }
        Ok(())
    }

    fn part(&mut self, unit: usize, id: GlobalId, variable: &Global) -> Result<Option<Part>> {
        let module = &self.units[unit].module;
        let live = &self.live[unit];
        let Type::Array { length, element } = module.types[variable.value_type] else { return Ok(None) };
        let entries: Vec<Value> = if live.has(id.into()) && variable.value.is_some() {
            if length > limits::APPENDED_ELEMENTS {
                return Err(Error::too_large("elements in an array that is appended", limits::APPENDED_ELEMENTS));
            }
            let whole = self.mover.copy(unit, variable.value);
            (0..length).filter_map(|index| self.mover.joined.member(whole, index)).collect()
        } else if lists::is_list(variable) {
            let needed = module.scope().operands(variable.value).iter().filter(|&&entry| live.has(entry));
            needed.map(|&entry| self.mover.copy(unit, entry)).collect()
        } else {
            Vec::new()
        };
        if entries.is_empty() && !live.has(id.into()) {
            return Ok(None);
        }
        let variable = Global { attachments: Vec::new(), ..self.shell(unit, variable) };
        Ok(Some(Part { unit, variable, element: self.mover.numberings[unit].ty(element), entries }))
    }

    fn join_named_metadata(&mut self, warnings: &mut Vec<String>) -> Result<()> {
        let mut flags = vec![Vec::new(); self.units.len()];
        let mut positions: HashMap<&BString, usize> = HashMap::new();
        let mut earlier = HashSet::new();
        for (unit, Unit { module, .. }) in self.units.iter().enumerate() {
            for list in &module.named_lists {
                let mut nodes = Vec::new();
                for &node in &list.nodes {
                    // An entry that starts with a global, as in `!nvvm.annotations`, goes with that global.
                    let subject = module.scope().tuple(node).first().map(|&first| self.mover.copy(unit, first));
                    if !subject.is_some_and(|subject| self.mover.is_gap(subject)) {
                        nodes.push(self.mover.copy(unit, node));
                    }
                }
                let lists = &mut self.mover.joined.named_lists;
                let position = *positions.entry(&list.name).or_insert_with(|| {
                    lists.push(NamedList { name: list.name.clone(), nodes: Vec::new() });
                    lists.len() - 1
                });
                if list.name == MODULE_FLAGS {
                    flags[unit] = nodes;
                } else {
                    nodes.retain(|&node| !earlier.contains(&(position, node)));
                    earlier.extend(nodes.iter().map(|&node| (position, node)));
                    lists[position].nodes.append(&mut nodes);
                }
            }
        }
        let flags = flags::merge(&mut self.mover.joined, &flags, self.units, warnings)?;
        if !flags.is_empty() {
            *self.mover.joined.named_list_mut(MODULE_FLAGS) = flags;
        }
        Ok(())
    }
}

/// Whether it is an `appending` array that code may use, as opposed to one of LLVM's lists.
fn is_joined_array(global: &Global) -> bool {
    global.linkage == Linkage::Appending && !lists::is_list(global)
}

/// An address, as the type of pointer that a module declared it with.
fn cast(module: &mut Header, address: Value, ty: TypeId) -> Value {
    match module.types.address_space(module.type_of(address)) == module.types.address_space(ty) {
        true => module.constant_bitcast(address, ty),
        false => module.expression(Op::Cast(Cast::AddrSpaceCast), ty, &[address]),
    }
}
