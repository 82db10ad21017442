//! Sizes and alignments, as a datalayout string gives them.

use bstr::ByteSlice;
use hashbrown::HashMap;

use super::{PostOrder, Type, TypeId, Types};

/// The parts of a datalayout that conversions depend on. Whatever it cannot parse keeps LLVM's default.
#[derive(Clone, Debug)]
pub struct DataLayout {
    pub big_endian: bool,
    pub alloca_address_space: u32,
    pub program_address_space: u32,
    pub globals_address_space: u32,
    pub non_integral_address_spaces: Vec<u32>,
    /// `ve`.
    pub aligns_vectors_as_elements: bool,
    /// By address space.
    pointers: HashMap<u32, PointerLayout>,
    /// By the specifier's letter and width in bits.
    alignments: HashMap<(u8, u64), Alignment>,
}

/// In bytes.
#[derive(Clone, Copy, Debug)]
struct Alignment {
    abi: u64,
    preferred: u64,
}

impl Alignment {
    fn of(bytes: u64) -> Self {
        Self { abi: bytes, preferred: bytes }
    }
}

#[derive(Clone, Copy, Debug)]
struct PointerLayout {
    bits: u32,
    align: Alignment,
    index_bits: u32,
}

/// How a type lies in memory, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Including the padding up to the next element of an array.
    pub size: u64,
    pub align: u64,
}

impl DataLayout {
    pub fn parse(text: &[u8]) -> Self {
        let defaults =
            [(b'i', 1, 1, 1), (b'i', 8, 1, 1), (b'i', 16, 2, 2), (b'i', 32, 4, 4), (b'i', 64, 4, 8), (b'a', 0, 1, 8)];
        let mut layout = Self {
            big_endian: false,
            alloca_address_space: 0,
            program_address_space: 0,
            globals_address_space: 0,
            non_integral_address_spaces: Vec::new(),
            aligns_vectors_as_elements: false,
            pointers: [(0, PointerLayout { bits: 64, align: Alignment::of(8), index_bits: 64 })].into(),
            alignments: defaults
                .map(|(letter, bits, abi, preferred)| ((letter, bits), Alignment { abi, preferred }))
                .into(),
        };
        for specifier in text.split_str("-") {
            let Some((&letter, fields)) = specifier.split_first() else { continue };
            let number = |field: &[u8]| {
                // A pointer's address space may have flags before it and a name after it.
                field.trim_start_with(char::is_alphabetic).split_str("(").next()?.to_str().ok()?.parse::<u32>().ok()
            };
            let fields: Vec<Option<u32>> = fields.split_str(":").map(number).collect();
            let field = |index: usize| fields.get(index).copied().flatten();
            let bytes = |bits: u32| u64::from(bits / 8).next_power_of_two();
            let alignment = |abi: u32, preferred: Option<u32>| Alignment {
                abi: bytes(abi),
                preferred: bytes(preferred.unwrap_or(abi)),
            };
            let first = field(0).unwrap_or(0);
            match (letter, field(1)) {
                (b'e' | b'E', _) => layout.big_endian = letter == b'E',
                (b'v', _) if specifier == b"ve" => layout.aligns_vectors_as_elements = true,
                (b'A', _) => layout.alloca_address_space = first,
                (b'P', _) => layout.program_address_space = first,
                (b'G', _) => layout.globals_address_space = first,
                (b'n', _) if specifier.starts_with(b"ni") => {
                    layout.non_integral_address_spaces.extend(fields.iter().flatten())
                }
                (b'p', Some(bits @ 1..=4096)) => {
                    let index_bits = field(4).filter(|index| (1..=bits).contains(index)).unwrap_or(bits);
                    layout.pointers.insert(
                        first,
                        PointerLayout { bits, align: alignment(field(2).unwrap_or(bits), field(3)), index_bits },
                    );
                }
                (b'i' | b'f' | b'v' | b'a', Some(align)) => {
                    _ = layout.alignments.insert((letter, first.into()), alignment(align, field(2)))
                }
                _ => {}
            }
        }
        layout
    }

    /// The address space that `addrspace("name")` means in a module with this datalayout.
    pub fn address_space_named(text: &[u8], name: &[u8]) -> Option<u32> {
        let named = |specifier: &[u8]| {
            let (number, rest) = specifier.strip_prefix(b"p")?.split_once_str("(")?;
            let number = number.trim_start_with(char::is_alphabetic).to_str().ok()?;
            (rest.split_str(")").next()? == name).then(|| number.parse().unwrap_or(0))
        };
        match name {
            b"A" => Some(Self::parse(text).alloca_address_space),
            b"G" => Some(Self::parse(text).globals_address_space),
            b"P" => Some(Self::parse(text).program_address_space),
            _ => text.split_str("-").find_map(named),
        }
    }

    fn pointer(&self, address_space: u32) -> PointerLayout {
        self.pointers.get(&address_space).copied().unwrap_or(self.pointers[&0])
    }

    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).bits
    }

    /// The width of the address part of a pointer.
    pub fn index_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).index_bits
    }

    /// The bits in a number, a pointer or a vector of them.
    pub fn bits(&self, types: &Types, ty: TypeId) -> Option<u64> {
        let lanes = types.shape(ty).map_or(1, |(lanes, _)| lanes.into());
        types.plain_bits(ty).or_else(|| Some(u64::from(self.pointer_bits(types.address_space(ty)?)) * lanes))
    }

    /// Gives the pointers outside address space 0 the sizes that another layout has for them.
    pub fn take_pointers_from(&mut self, other: &Self) {
        self.pointers.extend(other.pointers.iter().filter(|&(&address_space, _)| address_space != 0));
    }

    pub fn set_integer_alignment(&mut self, bits: u64, bytes: u64) {
        self.alignments.insert((b'i', bits), Alignment::of(bytes));
    }

    fn scalar_alignment(&self, types: &Types, ty: TypeId) -> Option<Alignment> {
        let bits = self.bits(types, ty)?;
        let natural = Alignment::of(bits.div_ceil(8).next_power_of_two());
        let exact = |letter: u8| self.alignments.get(&(letter, bits)).copied().unwrap_or(natural);
        Some(match types[ty] {
            Type::Vector { scalable: true, .. } => return None,
            Type::Vector { element, .. } if self.aligns_vectors_as_elements => self.scalar_alignment(types, element)?,
            Type::Pointer { address_space, .. } => self.pointer(address_space).align,
            Type::Float(_) => exact(b'f'),
            Type::Int(_) | Type::Byte(_) => {
                // The next wider integer that is listed, or else the widest.
                let listed = self.alignments.iter().filter(|((letter, _), _)| *letter == b'i');
                *listed.min_by_key(|((_, width), _)| (*width < bits, width.abs_diff(bits)))?.1
            }
            _ => exact(b'v'),
        })
    }

    fn scalar_extent(&self, types: &Types, ty: TypeId) -> Option<Extent> {
        let align = self.scalar_alignment(types, ty)?.abi;
        Some(Extent { size: self.bits(types, ty)?.div_ceil(8).next_multiple_of(align), align })
    }

    /// What an `alloca` gets that states no alignment (`DataLayout::getPrefTypeAlign`).
    pub fn preferred_alignment(
        &self,
        types: &Types,
        mut ty: TypeId,
        known: &mut HashMap<TypeId, Option<Extent>>,
    ) -> Option<u64> {
        while let Type::Array { element, .. } = types[ty] {
            ty = element;
        }
        match types[ty] {
            Type::Struct(_) => Some(self.extent(types, ty, known)?.align.max(self.alignments[&(b'a', 0)].preferred)),
            _ => Some(self.scalar_alignment(types, ty)?.preferred),
        }
    }

    /// The extent of a type that has a fixed size. `known` carries results from call to call.
    pub fn extent(&self, types: &Types, ty: TypeId, known: &mut HashMap<TypeId, Option<Extent>>) -> Option<Extent> {
        let mut walk = PostOrder::from(ty);
        while let Some(done) = walk.next(|ty, edges| {
            let is_new = known.try_insert(ty, None).is_ok();
            if is_new && types.is_aggregate(ty) {
                edges.follow(types[ty].children());
            }
            is_new
        }) {
            let extent = match &types[done] {
                Type::Array { length, element } => known[element]
                    .and_then(|element| Some(Extent { size: element.size.checked_mul(*length)?, ..element })),
                Type::Struct(_) => self.field_offsets(types, done, known).map(|(_, extent)| extent),
                _ => self.scalar_extent(types, done),
            };
            known.insert(done, extent);
        }
        known[&ty]
    }

    /// Where each field of a struct starts, and its extent. `known` must hold the extents of the fields.
    pub fn field_offsets(
        &self,
        types: &Types,
        ty: TypeId,
        known: &HashMap<TypeId, Option<Extent>>,
    ) -> Option<(Vec<u64>, Extent)> {
        let fields = types.as_struct(ty).filter(|fields| !fields.opaque)?;
        let (mut offsets, mut end, mut align) = (Vec::new(), 0u64, 1);
        for field in &fields.fields {
            let field = (*known.get(field)?)?;
            let field_align = if fields.packed { 1 } else { field.align };
            let offset = end.checked_next_multiple_of(field_align)?;
            offsets.push(offset);
            (end, align) = (offset.checked_add(field.size)?, align.max(field_align));
        }
        let align = if fields.packed { 1 } else { align.max(self.alignments[&(b'a', 0)].abi) };
        Some((offsets, Extent { size: end.checked_next_multiple_of(align)?, align }))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("", 24, 4)]
    #[case("e-i64:64", 32, 8)]
    #[case("e-i64:64-i128:128", 48, 16)]
    fn a_wide_integer_takes_the_alignment_of_the_widest_listed(
        #[case] text: &str,
        #[case] size: u64,
        #[case] align: u64,
    ) {
        let types = Types::default();
        let ty = types.tuple(&[TypeId::I8, types.int(128), TypeId::I8]);
        assert_eq!(
            DataLayout::parse(text.as_bytes()).extent(&types, ty, &mut HashMap::new()),
            Some(Extent { size, align })
        );
    }

    #[test]
    fn pointers_have_a_width_per_address_space() {
        let layout = DataLayout::parse(b"e-p:32:32-p7:160:256:256:32-A5");
        assert_eq!((layout.pointer_bits(3), layout.pointer_bits(7), layout.index_bits(7)), (32, 160, 32));
        assert_eq!(layout.alloca_address_space, 5);
    }
}
