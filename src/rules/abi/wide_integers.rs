//! `i128` arguments on x86-64, once the registers run out.

use hashbrown::HashMap;

use super::crosses;
use crate::driver::prelude::*;
use crate::passes::passing::{self, Content, Passing, Scheme, Site, Verdict};

pub static RULES: &[Rule] = &[Rule {
    id: "i128-arguments",
    kind: Meaning,
    applies: about(Feature::WholeI128Arguments).or(&[Feature::ReusedLastRegister]).only_if(|conversion| {
        crosses(conversion, Feature::WholeI128Arguments) || crosses(conversion, Feature::ReusedLastRegister)
    }),
    machines: Machines::Where("x86-64, except on Windows", |triple| {
        triple.arch() == Arch::X86_64 && !triple.is_windows()
    }),
    treatment: Treatment::Rewritten,
    why: "It becomes two `i64`, and the arguments are reordered and padded until each is where the source release \
              put it. Up to LLVM 17 it is split between the last register and the stack. From 18 it goes whole to the \
              stack, aligned to 16, and from 21 a later argument gets that register.",
    evidence: "X86CallingConv.cpp, `CC_X86_64_I128`",
    hooks: &[Hook::Pass { stage: Stage::Input, run: |rewriter| passing::apply(rewriter, &SCHEME) }],
}];

const SCHEME: Scheme =
    Scheme { concerns: |query, ty| query.types()[ty] == Type::Int(128), decide, convert: |_, value, _| value };

const GENERAL_REGISTERS: u32 = 6;
const VECTOR_REGISTERS: u32 = 8;
/// `ccc`, `fastcc`, `coldcc` and `x86_64_sysvcc`.
const CONVENTIONS: [u16; 4] = [0, 8, 9, 78];

/// In the order in which the new parameters are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    General(u32),
    /// A vector register, or one that an attribute names.
    Other(usize),
    Stack {
        offset: u64,
        end: u64,
    },
}

/// Follows `CC_X86_64_C` in X86CallingConv.td.
#[derive(Default)]
struct Assignment {
    general: u32,
    vector: u32,
    stack: u64,
    places: Vec<(Place, TypeId, Content)>,
}

impl Assignment {
    fn on_stack(&mut self, size: u64, align: u64) -> Place {
        let offset = self.stack.next_multiple_of(align.max(8));
        self.stack = offset.saturating_add(size.next_multiple_of(8)).min(u32::MAX.into());
        Place::Stack { offset, end: self.stack }
    }

    fn word(&mut self) -> Place {
        if self.general == GENERAL_REGISTERS {
            return self.on_stack(8, 8);
        }
        self.general += 1;
        Place::General(self.general - 1)
    }

    fn pair(&mut self, release: Release, argument: usize) {
        let is_whole = release.has(Feature::WholeI128Arguments) && self.general + 2 > GENERAL_REGISTERS;
        if is_whole && release.lacks(Feature::ReusedLastRegister) {
            self.general = GENERAL_REGISTERS;
        }
        for is_high in [false, true] {
            let place = if is_whole { self.on_stack(8, if is_high { 8 } else { 16 }) } else { self.word() };
            self.places.push((place, TypeId::I64, Content::Half { argument, is_high }));
        }
    }

    /// `None` for an argument that the back end takes apart.
    fn of(query: &Query, site: &Site, release: Release) -> Option<Self> {
        let types = query.types();
        let table = &query.module.attributes;
        let extent = |ty: TypeId| query.conversion.source_layout.extent(types, ty, &mut HashMap::new());
        let mut own = Self::default();
        for (index, &ty) in site.function.parameters.iter().enumerate() {
            let slot = Slot::parameter(index);
            let has_own_register = [Attr::Nest, Attr::Swiftself, Attr::Swifterror, Attr::Swiftasync]
                .iter()
                .any(|&kind| table.has(site.attributes, slot, kind));
            let place = match (&types[ty], table.get(site.attributes, slot, Attr::Byval)) {
                (_, Some(payload)) => {
                    let copied = if let Payload::Type(copied) = payload { Some(*copied) } else { types.pointee(ty) };
                    let Extent { size, align } = extent(copied?)?;
                    own.on_stack(
                        size.clamp(8, u32::MAX.into()),
                        table.number(site.attributes, slot, Attr::Align).unwrap_or(align),
                    )
                }
                _ if has_own_register => Place::Other(index),
                (Type::Int(128), _) => {
                    own.pair(release, index);
                    continue;
                }
                (Type::Int(..=64) | Type::Pointer { .. }, _) => own.word(),
                (Type::Float(FloatKind::X86Extended), _) => own.on_stack(16, 16),
                (Type::Float(_) | Type::Vector { .. }, _)
                    if own.vector < VECTOR_REGISTERS && types.plain_bits(ty)? <= 128 =>
                {
                    own.vector += 1;
                    Place::Other(index)
                }
                (Type::Float(_), _) => own.on_stack(extent(ty)?.size, extent(ty)?.align),
                (Type::Vector { .. }, _) if types.plain_bits(ty)? <= 128 => own.on_stack(16, 16),
                _ => return None,
            };
            own.places.push((place, ty, Content::Whole(index)));
        }
        Some(own)
    }
}

fn decide(query: &Query, site: &Site) -> Verdict {
    let types = query.types();
    let words = |&ty: &TypeId| {
        if types.float_kind(ty).is_some() {
            0
        } else {
            query.layout().extent(types, ty, &mut HashMap::new()).map_or(1, |own| own.size.div_ceil(8))
        }
    };
    let parameters = &site.function.parameters;
    let up_to_last = parameters.iter().rposition(|&ty| types[ty] == Type::Int(128)).map_or(0, |last| last + 1);
    let fits = parameters[..up_to_last].iter().map(words).fold(0, u64::saturating_add) <= GENERAL_REGISTERS.into();
    if fits || !CONVENTIONS.contains(&site.convention) {
        return Verdict::Same;
    }
    let [Some(mut source), Some(target)] =
        [query.conversion.source, query.conversion.release].map(|release| Assignment::of(query, site, release))
    else {
        return Verdict::Impossible;
    };
    if source.places == target.places {
        return Verdict::Same;
    }

    source.places.sort_by_key(|&(place, ..)| place);
    let padding = |words: u64| std::iter::repeat_n((TypeId::I64, Content::Padding), words as usize);
    let mut parameters = Vec::new();
    let mut free_registers = GENERAL_REGISTERS;
    let mut stack = 0;
    for (place, ty, content) in source.places {
        match place {
            Place::General(_) => free_registers -= 1,
            Place::Other(_) => {}
            Place::Stack { offset, end } => {
                parameters.extend(padding(std::mem::take(&mut free_registers).into()));
                // Any other argument aligns itself.
                if matches!(content, Content::Half { .. }) {
                    parameters.extend(padding((offset - stack) / 8));
                }
                stack = end;
            }
        }
        parameters.push((ty, content));
    }
    Verdict::Changed(Passing { result: site.function.result, parameters })
}
