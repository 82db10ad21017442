//! What is known about pointees before looking at any body.

use super::mangled::Demangler;
use super::pointees::{Place, Pointees};
use super::reference::Reference;
use crate::driver::HeaderRewriter;
use crate::ir::*;
use crate::passes::retype::TypeMap;
use crate::version::Attr;

/// Library functions whose pointers are all `void *` or `char *`. Optimizers know them only by that type. Sorted.
const BYTE_FUNCTIONS: [&str; 24] = [
    "_Znam",
    "_Znwm",
    "__cxa_allocate_exception",
    "__cxa_begin_catch",
    "__cxa_throw",
    "aligned_alloc",
    "bcmp",
    "calloc",
    "free",
    "malloc",
    "memchr",
    "memcmp",
    "memcpy",
    "memmove",
    "memset",
    "printf",
    "puts",
    "realloc",
    "strchr",
    "strcmp",
    "strcpy",
    "strlen",
    "strncmp",
    "vprintf",
];

/// What the user and the consumer say about pointees. Types are those of the opaque module.
#[derive(Default)]
pub struct Guidance {
    /// From `!arg_eltypes` and `!ret_eltype`, which passes may drop before pointers get their types.
    requested: Vec<(Place, TypeId)>,
    suggested: Vec<(Place, TypeId)>,
}

impl Guidance {
    /// Adds what the module itself asks for.
    pub fn request(&mut self, pointees: Vec<(Place, TypeId)>) {
        self.requested = pointees;
    }

    /// The most binding pointee for each place that has any.
    pub fn by_place(&self) -> hashbrown::HashMap<Place, TypeId> {
        self.requested.iter().chain(&self.suggested).rev().copied().collect()
    }

    /// Adds what a consumer expects. What the user has asked for comes first.
    pub fn suggest(&mut self, pointees: impl IntoIterator<Item = (Place, TypeId)>) {
        self.suggested.extend(pointees);
    }
}

/// Whether the uses of a place may decide its type. With uniform pointers, they may not if another module can see it.
#[inline]
pub(super) fn may_infer(rewriter: &HeaderRewriter, place: Place) -> bool {
    match place {
        _ if !rewriter.conversion.uniform_pointers => true,
        Place::Parameter(id, _) | Place::Result(id) | Place::Variable(id) => rewriter[id].linkage.is_local(),
        Place::Field(..) => false,
    }
}

/// What a parameter must point to, because an attribute says so.
pub fn required_pointee(
    table: &AttributeTable,
    list: Attributes,
    index: usize,
    image: impl Fn(TypeId) -> TypeId,
) -> Option<TypeId> {
    table.at(list, Slot::parameter(index)).iter().find_map(|attribute| match attribute {
        Attribute::Known(_, Payload::Type(ty)) => Some(image(*ty)),
        // It may only be loaded and stored, never cast, so everyone has to use one type for it.
        Attribute::Known(Attr::Swifterror, _) => Some(TypeId::I8_PTR),
        _ => None,
    })
}

/// The pointees that inference may not change, each from the most binding source that has one.
pub fn settled_pointees(rewriter: &HeaderRewriter, map: &TypeMap) -> Pointees {
    let module: &Header = rewriter;
    let no_guidance = Guidance::default();
    let guidance = rewriter.plan().unwrap_or(&no_guidance);
    let mut settled = Pointees::new(module);
    let functions = || module.iter_globals().filter(|(_, global)| global.is_function());
    for (id, function) in functions() {
        for index in module.attributes.list(function.attributes).iter().filter_map(|(slot, _)| slot.as_parameter()) {
            if let Some(pointee) = required_pointee(&module.attributes, function.attributes, index, |ty| map[ty]) {
                settled.fill(Place::Parameter(id, index as u32), pointee);
            }
        }
    }
    for &(place, pointee) in &guidance.requested {
        settled.fill(place, map.get(pointee));
    }
    if let Some(reference) = rewriter.plan::<Reference>() {
        reference.fill(module, map, &mut settled);
    }
    for &(place, pointee) in &guidance.suggested {
        settled.fill(place, map.get(pointee));
    }
    let mut demangler = Demangler::new(module, map, &rewriter.conversion.source_layout);
    for (id, function) in functions().filter(|&(id, _)| may_infer(rewriter, Place::Result(id))) {
        if !function.has_body && BYTE_FUNCTIONS.binary_search_by(|name| name.as_bytes().cmp(&function.name)).is_ok() {
            let parameters = (0..module.types.signature(function.value_type).parameters.len() as u32)
                .map(|index| Place::Parameter(id, index));
            for place in parameters.chain([Place::Result(id)]) {
                settled.fill(place, TypeId::I8);
            }
        }
        for (index, pointee) in demangler.pointees(function) {
            settled.fill(Place::Parameter(id, index), pointee);
        }
    }
    settled
}
