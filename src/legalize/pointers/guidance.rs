//! What is known about pointees before looking at any body.

use super::mangled::Demangler;
use super::pointees::{Place, Pointees};
use super::reference::Reference;
use crate::ir::*;
use crate::legalize::Goal;
use crate::legalize::retype::TypeMap;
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
    reference: Option<Reference>,
    suggested: Vec<(Place, TypeId)>,
    /// Nothing is inferred for a place that another module can see.
    is_uniform: bool,
}

impl Guidance {
    pub fn new(module: &Module, reference: Option<Reference>, is_uniform: bool) -> Self {
        Self { requested: requested(module), reference, suggested: Vec::new(), is_uniform }
    }

    /// Adds what a consumer expects. What the user has asked for comes first.
    pub fn suggest(&mut self, pointees: impl IntoIterator<Item = (Place, TypeId)>) {
        self.suggested.extend(pointees);
    }

    /// Whether the uses of a place may decide its type.
    #[inline]
    pub(super) fn may_infer(&self, module: &Module, place: Place) -> bool {
        match place {
            _ if !self.is_uniform => true,
            Place::Parameter(id, _) | Place::Result(id) | Place::Variable(id) => module[id].linkage.is_local(),
            Place::Field(..) => false,
        }
    }
}

/// `!arg_eltypes` alternates the index of a parameter with a constant of its pointee type.
/// `!ret_eltype` holds one such constant.
fn requested(module: &Module) -> Vec<(Place, TypeId)> {
    let (of_arguments, of_result) = (module.metadata_kind("arg_eltypes"), module.metadata_kind("ret_eltype"));
    let mut found = Vec::new();
    if module.typed_pointers || of_arguments.or(of_result).is_none() {
        return found;
    }
    let declared = module.iter_globals().map(|(id, global)| (id, module.scope(), &global.attachments));
    let defined = module.bodies.iter().map(|body| (body.function, module.scope_of(body), &body.attachments));
    for (id, scope, attachments) in declared.chain(defined) {
        let type_of = |node: Value| scope.unwrapped(node).map(|constant| scope.type_of(constant));
        for attachment in attachments {
            let operands = scope.tuple(attachment.node);
            if Some(attachment.kind) == of_arguments {
                found.extend(operands.chunks_exact(2).filter_map(|pair| {
                    Some((Place::Parameter(id, scope.wrapped_unsigned(pair[0])?.try_into().ok()?), type_of(pair[1])?))
                }));
            } else if Some(attachment.kind) == of_result {
                found.extend(operands.first().and_then(|&first| Some((Place::Result(id), type_of(first)?))));
            }
        }
    }
    found.retain(|&(_, pointee)| module.types.can_be_pointee(pointee));
    found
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
pub fn settled_pointees(module: &Module, map: &TypeMap, goal: &Goal) -> Pointees {
    let (guidance, mut settled) = (&goal.guidance, Pointees::new(module));
    let functions = || module.iter_globals().filter(|(_, global)| global.is_function());
    for (id, function) in functions() {
        for index in module.attributes.list(function.attributes).iter().filter_map(|(slot, _)| slot.as_parameter()) {
            if let Some(pointee) = required_pointee(&module.attributes, function.attributes, index, |ty| map[ty]) {
                settled.fill(Place::Parameter(id, index as u32), pointee);
            }
        }
    }
    guidance.requested.iter().for_each(|&(place, pointee)| settled.fill(place, map.get(pointee)));
    if let Some(reference) = &guidance.reference {
        reference.fill(module, map, &mut settled);
    }
    guidance.suggested.iter().for_each(|&(place, pointee)| settled.fill(place, map.get(pointee)));
    let mut demangler = Demangler::new(module, map, &goal.layout);
    for (id, function) in functions().filter(|&(id, _)| guidance.may_infer(module, Place::Result(id))) {
        if !function.has_body && BYTE_FUNCTIONS.binary_search_by(|name| name.as_bytes().cmp(&function.name)).is_ok() {
            let parameters = (0..module.types.signature(function.value_type).parameters.len() as u32)
                .map(|index| Place::Parameter(id, index));
            parameters.chain([Place::Result(id)]).for_each(|place| settled.fill(place, TypeId::I8));
        }
        for (index, pointee) in demangler.pointees(function) {
            settled.fill(Place::Parameter(id, index), pointee);
        }
    }
    settled
}
