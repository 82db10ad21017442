//! Picks one definition for each name and one group for each comdat (`ModuleLinker` in LLVM's LinkModules.cpp).

use bstr::{BStr, BString, ByteSlice};
use hashbrown::HashMap;

use super::{Unit, conflict};
use crate::error::Result;
use crate::ir::*;

/// A global, by the position of its unit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Symbol {
    unit: usize,
    id: GlobalId,
}

/// Of two globals with one name, the stronger wins, and of equals the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    WeakReference,
    Reference,
    AvailableExternally,
    Linkonce,
    Weak,
    Common,
    Strong,
}

impl Strength {
    fn of(global: &Global) -> Self {
        match global.linkage {
            Linkage::ExternWeak => Self::WeakReference,
            _ if global.is_declaration() => Self::Reference,
            Linkage::AvailableExternally => Self::AvailableExternally,
            Linkage::Linkonce | Linkage::LinkonceOdr | Linkage::LinkonceOdrAutoHide => Self::Linkonce,
            Linkage::Weak | Linkage::WeakOdr => Self::Weak,
            Linkage::Common => Self::Common,
            _ => Self::Strong,
        }
    }
}

/// Whether other modules mean this global by its name. Arrays that are appended and intrinsics have their own ways.
pub(super) fn is_shared(global: &Global) -> bool {
    !(global.name.is_empty()
        || global.linkage.is_local()
        || global.linkage == Linkage::Appending
        || global.is_intrinsic())
}

/// Leaves at most one definition of each name, with what all of its namesakes say about it.
pub fn resolve(units: &mut [Unit]) -> Result<()> {
    discard_comdats(units)?;
    let mut namesakes: Vec<Vec<Symbol>> = Vec::new();
    let mut positions: HashMap<&BStr, usize> = HashMap::new();
    for (unit, Unit { module, .. }) in units.iter().enumerate() {
        for (id, global) in module.iter_globals().filter(|(_, global)| is_shared(global)) {
            let position = *positions.entry(global.name.as_bstr()).or_insert(namesakes.len());
            namesakes.resize_with(namesakes.len().max(position + 1), Vec::new);
            namesakes[position].push(Symbol { unit, id });
        }
    }
    drop(positions);
    let mut losers = vec![Vec::new(); units.len()];
    for symbols in namesakes.iter().filter(|symbols| symbols.len() > 1) {
        let winner = choose(units, symbols)?;
        share_properties(units, symbols, winner);
        for &Symbol { unit, id } in symbols.iter().filter(|&&symbol| symbol != winner) {
            if !units[unit].module[id].is_declaration() {
                losers[unit].push(id);
            }
        }
    }
    for (unit, losers) in units.iter_mut().zip(losers) {
        discard(&mut unit.module, &losers);
    }
    Ok(())
}

fn global(units: &[Unit], symbol: Symbol) -> &Global {
    &units[symbol.unit].module[symbol.id]
}

fn size_of(units: &[Unit], symbol: Symbol) -> Option<u64> {
    let module = &units[symbol.unit].module;
    let layout = DataLayout::parse(&module.datalayout);
    Some(layout.extent(&module.types, module[symbol.id].value_type, &mut HashMap::new())?.size)
}

fn choose(units: &[Unit], symbols: &[Symbol]) -> Result<Symbol> {
    let mut winner = symbols[0];
    for &rival in &symbols[1..] {
        let held = global(units, winner);
        let offered = global(units, rival);
        let fail = |fault: &str| {
            Err(conflict(format_args!("@{} {fault}", held.name), &units[winner.unit].name, &units[rival.unit].name))
        };
        if held.is_thread_local() != offered.is_thread_local() {
            return fail("is thread-local in only one of");
        }
        let replaces = match (Strength::of(held), Strength::of(offered)) {
            (Strength::Strong, Strength::Strong) => return fail("is defined in both"),
            (Strength::Common, Strength::Common) => size_of(units, rival) > size_of(units, winner),
            (held, offered) => offered > held,
        };
        if replaces {
            winner = rival;
        }
    }
    Ok(winner)
}

/// What one module assumes of a symbol has to hold for all: the narrowest visibility, and a significant address.
fn share_properties(units: &mut [Unit], symbols: &[Symbol], winner: Symbol) {
    let all = || symbols.iter().map(|&symbol| global(units, symbol));
    let chosen = global(units, winner);
    let visibility = [Visibility::Hidden, Visibility::Protected]
        .into_iter()
        .find(|&narrow| all().any(|global| global.visibility == narrow))
        .unwrap_or_default();
    let unnamed_addr = [UnnamedAddr::None, UnnamedAddr::Local]
        .into_iter()
        .find(|&significant| all().any(|global| global.unnamed_addr == significant))
        .unwrap_or(UnnamedAddr::Global);
    let commons = all().filter(|global| global.linkage == Linkage::Common && chosen.linkage == Linkage::Common);
    let align = commons.map(|global| global.align).fold(chosen.align, Align::max);
    let is_undefined = chosen.is_declaration();
    let linkage = chosen.linkage;
    let is_constant = all().all(|global| global.is_constant);

    // Pruning may leave any one of the declarations, so each gets the whole truth.
    for &symbol in symbols.iter().filter(|&&symbol| is_undefined || symbol == winner) {
        let global = &mut units[symbol.unit].module[symbol.id];
        if visibility != Visibility::Default && global.dll_storage == DllStorage::None {
            global.visibility = visibility;
            global.dso_local |= linkage != Linkage::ExternWeak;
        }
        global.unnamed_addr = unnamed_addr;
        global.linkage = linkage;
        global.is_constant &= is_constant || !is_undefined;
        if symbol == winner {
            global.align = align;
        }
    }
}

/// One module's group of the comdats that share a name.
#[derive(Clone, Copy)]
struct Group {
    unit: usize,
    selection: ComdatSelection,
}

fn discard_comdats(units: &mut [Unit]) -> Result<()> {
    let mut winners: HashMap<BString, Group> = HashMap::new();
    for (unit, Unit { module, .. }) in units.iter().enumerate() {
        for comdat in module.iter_globals().filter_map(|(_, global)| module.comdats.get(global.comdat? as usize)) {
            let is_any = comdat.selection == ComdatSelection::Unspecified;
            let offered = Group { unit, selection: if is_any { ComdatSelection::Any } else { comdat.selection } };
            let held = winners.entry(comdat.name.clone()).or_insert(offered);
            if held.unit != unit {
                *held = choose_group(units, comdat.name.as_bstr(), *held, offered)?;
            }
        }
    }
    for (unit, Unit { module, .. }) in units.iter_mut().enumerate() {
        let has_lost = |comdat: &Comdat| {
            let winner = winners.get(&comdat.name);
            winner.is_some_and(|winner| winner.unit != unit && winner.selection != ComdatSelection::NoDeduplicate)
        };
        let members = module.select_globals(|global| {
            global.comdat.and_then(|index| module.comdats.get(index as usize)).is_some_and(has_lost)
        });
        // A private member stays for as long as something that is kept uses it.
        let (private, shared): (Vec<_>, Vec<_>) = members.into_iter().partition(|&id| module[id].linkage.is_local());
        private.into_iter().for_each(|id| module[id].comdat = None);
        discard(module, &shared);
    }
    Ok(())
}

fn choose_group(units: &[Unit], name: &BStr, held: Group, offered: Group) -> Result<Group> {
    use ComdatSelection::*;
    let fail = |fault: &str| {
        conflict(format_args!("the comdat ${name} {fault}"), &units[held.unit].name, &units[offered.unit].name)
    };
    let selection = match (held.selection, offered.selection) {
        (Any, Largest) | (Largest, Any) => Largest,
        (one, other) if one == other => one,
        _ => return Err(fail("has different kinds of selection in")),
    };
    if matches!(selection, Any | NoDeduplicate) {
        return Ok(held);
    }
    let leader = |Group { unit, .. }: Group| {
        let module = &units[unit].module;
        let named = module.global_named(name)?;
        let id = if module[named].kind == GlobalKind::Alias { aliased(module, named)? } else { named };
        (module[id].kind == GlobalKind::Variable).then_some(Symbol { unit, id })
    };
    let (one, other) = leader(held).zip(leader(offered)).ok_or_else(|| fail("has no variable to compare in"))?;
    match selection {
        Largest if size_of(units, other) > size_of(units, one) => Ok(Group { selection, ..offered }),
        SameSize | ExactMatch if size_of(units, other) != size_of(units, one) => Err(fail("has different sizes in")),
        ExactMatch if !have_same_contents(units, one, other) => Err(fail("has different contents in")),
        _ => Ok(Group { selection, ..held }),
    }
}

/// Whether two variables have the same initializer, where globals count as the same by their names.
fn have_same_contents(units: &[Unit], one: Symbol, other: Symbol) -> bool {
    let left = units[one.unit].module.scope();
    let right = units[other.unit].module.scope();
    let mut seen = hashbrown::HashSet::new();
    let mut is_same = true;
    PostOrder::from((global(units, one).value, global(units, other).value)).run(|pair, edges| {
        if !seen.insert(pair) {
            return false;
        }
        is_same &= match (left.constant(pair.0), right.constant(pair.1)) {
            (Some(one), Some(other)) => {
                edges.follow(one.operands.iter().copied().zip(other.operands.iter().copied()));
                let is_same_kind = match (one.kind, other.kind) {
                    (ConstantKind::Expression(one, _), ConstantKind::Expression(other, _)) => {
                        one.keyword() == other.keyword()
                    }
                    (ConstantKind::Data(_), ConstantKind::Data(_)) => one.bytes() == other.bytes(),
                    (ConstantKind::Wide(_), ConstantKind::Wide(_)) => one.words() == other.words(),
                    (one, other) => one == other,
                };
                is_same_kind && one.operands.len() == other.operands.len()
            }
            _ => left.global(pair.0).map(|global| &global.name) == right.global(pair.1).map(|global| &global.name),
        };
        is_same
    });
    is_same
}

/// The global that an alias points into.
fn aliased(module: &Header, alias: GlobalId) -> Option<GlobalId> {
    let scope = module.scope();
    let mut bases = std::iter::successors(Some(module[alias].value), |&value| scope.operands(value).first().copied());
    bases.find_map(Value::global)
}

/// Turns definitions into declarations.
fn discard(module: &mut Module, losers: &[GlobalId]) {
    if losers.is_empty() {
        return;
    }
    let mut has_lost = vec![false; module.globals.len()];
    losers.iter().for_each(|id| has_lost[id.index()] = true);
    let mut copies = HashMap::new();
    for alias in module.select_globals(|global| matches!(global.kind, GlobalKind::Alias | GlobalKind::IFunc)) {
        // An alias names a place in its own module, whichever definition the name of that place now stands for.
        if let Some(target) =
            aliased(module, alias).filter(|target| has_lost[target.index()] && !has_lost[alias.index()])
        {
            let copy = *copies.entry(target).or_insert_with(|| add_private_copy(module, target));
            let address = module[alias].value;
            module[alias].value = with_base(module, address, copy);
        }
    }
    module.bodies.retain(|body| has_lost.get(body.function.index()) != Some(&true));
    for &id in losers {
        let is_function = module.types.as_function(module[id].value_type).is_some();
        let Global { name, ty, value_type, visibility, thread_local, unnamed_addr, dso_local, convention, .. } =
            std::mem::take(&mut module[id]);
        let kind = if is_function { GlobalKind::Function } else { GlobalKind::Variable };
        module[id] = Global {
            name,
            kind,
            ty,
            value_type,
            visibility,
            thread_local,
            unnamed_addr,
            dso_local,
            convention,
            ..Global::default()
        };
    }
}

fn add_private_copy(module: &mut Module, original: GlobalId) -> GlobalId {
    let mut copy = Global { dso_local: true, comdat: None, implies_comdat: false, ..module[original].clone() };
    copy.linkage = Linkage::Private;
    copy.visibility = Visibility::Default;
    copy.dll_storage = DllStorage::None;
    let id = module.add_global(copy);
    if let Some(mut body) = module.body_of(original).cloned() {
        body.function = id;
        module.bodies.push(body);
    }
    id
}

/// The same casts and offsets, of another global.
fn with_base(module: &mut Header, address: Value, base: GlobalId) -> Value {
    let scope = module.scope();
    let constants = std::iter::successors(scope.constant(address), |outer| scope.constant(*outer.operands.first()?));
    let layers: Vec<_> = constants.map(|layer| (layer.ty, layer.kind, layer.operands.to_vec())).collect();
    layers.into_iter().rev().fold(base.into(), |inner, (ty, kind, mut operands)| {
        operands[0] = inner;
        module.pool.add_constant(ty, kind, &operands)
    })
}
