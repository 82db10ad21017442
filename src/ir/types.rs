//! Types, and the table that interns them.

use std::sync::OnceLock;

use bstr::BString;

use super::interner::Interner;

/// A type in a module's [`Types`]. Equal ids mean equal types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    Mmx,
    Amx,
    Int(u32),
    Byte(u32),
    Float(FloatKind),
    /// Opaque without a pointee.
    Pointer {
        address_space: u32,
        pointee: Option<TypeId>,
    },
    Array {
        length: u64,
        element: TypeId,
    },
    Vector {
        lanes: u32,
        scalable: bool,
        element: TypeId,
    },
    Struct(Box<StructType>),
    Function(Box<FunctionType>),
    Target(Box<TargetType>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatKind {
    Half,
    BFloat,
    Single,
    Double,
    X86Extended,
    Quad,
    PpcDoubleDouble,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructType {
    /// `Some` gives the struct an identity, even with an empty name. `None` makes it a literal.
    pub name: Option<BString>,
    pub packed: bool,
    pub opaque: bool,
    pub fields: Vec<TypeId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    pub result: TypeId,
    pub parameters: Vec<TypeId>,
    pub variadic: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetType {
    pub name: BString,
    pub types: Vec<TypeId>,
    pub numbers: Vec<u64>,
}

macro_rules! predefined {
    ($($index:literal $name:ident = $type:expr,)*) => {
        impl TypeId {
            $(pub const $name: Self = Self($index);)*
        }
        const PREDEFINED: &[Type] = &[$($type),*];
    };
}

predefined! {
    0 VOID = Type::Void,
    1 LABEL = Type::Label,
    2 METADATA = Type::Metadata,
    3 TOKEN = Type::Token,
    4 I1 = Type::Int(1),
    5 I8 = Type::Int(8),
    6 I16 = Type::Int(16),
    7 I32 = Type::Int(32),
    8 I64 = Type::Int(64),
    9 HALF = Type::Float(FloatKind::Half),
    10 FLOAT = Type::Float(FloatKind::Single),
    11 DOUBLE = Type::Float(FloatKind::Double),
    12 PTR = Type::Pointer { address_space: 0, pointee: None },
    13 I8_PTR = Type::Pointer { address_space: 0, pointee: Some(TypeId::I8) },
}

impl TypeId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
            Self::X86Extended => 80,
            Self::Quad | Self::PpcDoubleDouble => 128,
        }
    }

    /// A `ppc_fp128` has the sign of its first double.
    pub fn sign_bit(self) -> u32 {
        if self == Self::PpcDoubleDouble { 63 } else { self.bits() - 1 }
    }

    /// The bits that the exponent and the stored significand take, for the formats that IEEE 754 would recognise.
    pub fn ieee_fields(self) -> Option<(u32, u32)> {
        match self {
            Self::Half => Some((5, 10)),
            Self::BFloat => Some((8, 7)),
            Self::Single => Some((8, 23)),
            Self::Double => Some((11, 52)),
            Self::Quad => Some((15, 112)),
            Self::X86Extended | Self::PpcDoubleDouble => None,
        }
    }
}

impl Type {
    /// The types that this one mentions.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest): (_, &[TypeId]) = match self {
            Self::Pointer { pointee, .. } => (*pointee, &[]),
            Self::Array { element, .. } | Self::Vector { element, .. } => (Some(*element), &[]),
            Self::Struct(fields) => (None, &fields.fields),
            Self::Function(function) => (Some(function.result), &function.parameters),
            Self::Target(target) => (None, &target.types),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The same shape over other types.
    pub fn map_children(&self, map: impl FnMut(TypeId) -> TypeId) -> Self {
        self.clone().with_children(map)
    }

    pub fn with_children(mut self, mut map: impl FnMut(TypeId) -> TypeId) -> Self {
        let (first, rest): (_, &mut [TypeId]) = match &mut self {
            Self::Pointer { pointee, .. } => (pointee.as_mut(), &mut []),
            Self::Array { element, .. } | Self::Vector { element, .. } => (Some(element), &mut []),
            Self::Struct(fields) => (None, &mut fields.fields),
            Self::Function(function) => (Some(&mut function.result), &mut function.parameters),
            Self::Target(target) => (None, &mut target.types),
            _ => (None, &mut []),
        };
        first.into_iter().chain(rest).for_each(|child| *child = map(*child));
        self
    }

    /// Whether a type may be the one at a position among its [children](Self::children).
    pub fn can_have_child(&self, position: usize, child: &Self) -> bool {
        match (self, child) {
            (Self::Vector { .. }, _) => {
                matches!(child, Self::Int(_) | Self::Byte(_) | Self::Float(_) | Self::Pointer { .. } | Self::Target(_))
            }
            (Self::Function(_), Self::Void) => position == 0,
            (Self::Function(_), Self::Label | Self::Metadata) => position != 0,
            (Self::Target(_), _) | (Self::Pointer { .. }, Self::Function(_)) => true,
            _ => !matches!(child, Self::Void | Self::Label | Self::Metadata | Self::Function(_)),
        }
    }

    /// Whether it is a struct that is equal only to itself.
    pub fn is_identified(&self) -> bool {
        matches!(self, Self::Struct(fields) if fields.name.is_some())
    }
}

#[derive(Clone, Default)]
struct Entry {
    ty: OnceLock<Type>,
    /// A typed pointer to this type in address space 0. Every GEP and alloca asks for one, and this takes no lock.
    pointer: OnceLock<TypeId>,
}

impl Entry {
    #[inline(always)]
    fn ty(&self) -> &Type {
        self.ty.get().unwrap_or(&Type::Void)
    }
}

#[derive(Clone)]
pub struct Types {
    all: Interner<Entry>,
    /// Copies of the first so many. Nearly every lookup is of one of these, and a plain slice is several times faster.
    settled: Vec<Type>,
}

impl Default for Types {
    fn default() -> Self {
        let types = Self { all: Interner::default(), settled: PREDEFINED.to_vec() };
        for ty in PREDEFINED {
            types.intern(ty.clone());
        }
        types
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline(always)]
    fn index(&self, id: TypeId) -> &Type {
        self.settled.get(id.index()).unwrap_or_else(|| self.all.get(id.0).ty())
    }
}

impl Types {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The types that exist now, used or not, in no dependable order.
    pub fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.len() as u32).map(TypeId)
    }

    /// Speeds up lookups of the types that exist now. Each reserved one must have been defined.
    pub fn settle(&mut self) {
        let first = self.settled.len() as u32;
        self.settled.extend((first..self.all.len() as u32).map(|number| self.all.get(number).ty().clone()));
    }

    /// The id of a type that has no identity.
    pub fn intern(&self, ty: Type) -> TypeId {
        TypeId(self.all.intern(ty, Entry::ty, |ty| Entry { ty: ty.into(), pointer: OnceLock::new() }))
    }

    /// An id for a type with an identity, which others can mention before it is [defined](Self::define).
    pub fn reserve(&self) -> TypeId {
        TypeId(self.all.push(Entry::default()))
    }

    pub fn define(&self, reserved: TypeId, ty: Type) {
        self.all.get(reserved.0).ty.get_or_init(|| ty);
    }

    pub fn int(&self, bits: u32) -> TypeId {
        match bits {
            1 => TypeId::I1,
            8 => TypeId::I8,
            32 => TypeId::I32,
            64 => TypeId::I64,
            _ => self.intern(Type::Int(bits)),
        }
    }

    #[inline]
    pub fn pointer(&self, pointee: Option<TypeId>, address_space: u32) -> TypeId {
        match (pointee, address_space) {
            (None, 0) => TypeId::PTR,
            (Some(id), 0) => {
                *self.all.get(id.0).pointer.get_or_init(|| self.intern(Type::Pointer { address_space, pointee }))
            }
            _ => self.intern(Type::Pointer { address_space, pointee }),
        }
    }

    pub fn array(&self, element: TypeId, length: u64) -> TypeId {
        self.intern(Type::Array { length, element })
    }

    pub fn vector(&self, element: TypeId, lanes: u32) -> TypeId {
        self.intern(Type::Vector { lanes, scalable: false, element })
    }

    pub fn tuple(&self, fields: &[TypeId]) -> TypeId {
        self.intern(Type::Struct(Box::new(StructType { fields: fields.into(), ..StructType::default() })))
    }

    pub fn function(&self, result: TypeId, parameters: &[TypeId], variadic: bool) -> TypeId {
        self.intern(Type::Function(Box::new(FunctionType { result, parameters: parameters.into(), variadic })))
    }

    /// The element of a vector; any other type itself.
    #[inline]
    pub fn scalar(&self, id: TypeId) -> TypeId {
        match self[id] {
            Type::Vector { element, .. } => element,
            _ => id,
        }
    }

    /// `scalar` in as many lanes as `shape` has.
    #[inline]
    pub fn shaped_like(&self, shape: TypeId, scalar: TypeId) -> TypeId {
        match self[shape] {
            Type::Vector { lanes, scalable, .. } => self.intern(Type::Vector { lanes, scalable, element: scalar }),
            _ => scalar,
        }
    }

    /// The lane count of a vector, and whether it is scalable.
    #[inline]
    pub fn shape(&self, id: TypeId) -> Option<(u32, bool)> {
        match self[id] {
            Type::Vector { lanes, scalable, .. } => Some((lanes, scalable)),
            _ => None,
        }
    }

    pub fn is_scalable(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Vector { scalable: true, .. })
    }

    #[inline]
    pub fn is_vector(&self, id: TypeId) -> bool {
        self.shape(id).is_some()
    }

    /// The width of an integer, or of the integers in a vector.
    #[inline]
    pub fn int_bits(&self, id: TypeId) -> Option<u32> {
        match self[self.scalar(id)] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// The format of a float, or of the floats in a vector.
    #[inline]
    pub fn float_kind(&self, id: TypeId) -> Option<FloatKind> {
        match self[self.scalar(id)] {
            Type::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// The address space of a pointer, or of the pointers in a vector.
    #[inline]
    pub fn address_space(&self, id: TypeId) -> Option<u32> {
        match self[self.scalar(id)] {
            Type::Pointer { address_space, .. } => Some(address_space),
            _ => None,
        }
    }

    /// What a typed pointer, or each in a vector, points to.
    #[inline]
    pub fn pointee(&self, id: TypeId) -> Option<TypeId> {
        match self[self.scalar(id)] {
            Type::Pointer { pointee, .. } => pointee,
            _ => None,
        }
    }

    /// Whether two types are the same, or are pointers or vectors of them that differ only in their pointees.
    #[inline]
    pub fn differ_only_in_pointee(&self, one: TypeId, other: TypeId) -> bool {
        one == other
            || self.address_space(one).is_some()
                && (self.address_space(one), self.shape(one)) == (self.address_space(other), self.shape(other))
    }

    /// The width of a type that `bitcast` can reinterpret; for a scalable vector, the minimum.
    pub fn plain_bits(&self, id: TypeId) -> Option<u64> {
        let bits = match self[self.scalar(id)] {
            Type::Int(bits) | Type::Byte(bits) => bits,
            Type::Float(kind) => kind.bits(),
            Type::Mmx => 64,
            Type::Amx => 8192,
            _ => return None,
        };
        Some(u64::from(bits) * self.shape(id).map_or(1, |(lanes, _)| lanes.into()))
    }

    #[inline]
    pub fn as_function(&self, id: TypeId) -> Option<&FunctionType> {
        match &self[id] {
            Type::Function(function) => Some(function),
            _ => None,
        }
    }

    /// A type that the verifier has seen to be a function's.
    #[inline]
    pub fn signature(&self, id: TypeId) -> &FunctionType {
        static NONE: FunctionType = FunctionType { result: TypeId::VOID, parameters: Vec::new(), variadic: false };
        self.as_function(id).unwrap_or(&NONE)
    }

    #[inline]
    pub fn as_struct(&self, id: TypeId) -> Option<&StructType> {
        match &self[id] {
            Type::Struct(fields) => Some(fields),
            _ => None,
        }
    }

    pub fn is_opaque_struct(&self, id: TypeId) -> bool {
        self.as_struct(id).is_some_and(|fields| fields.opaque)
    }

    pub fn has_scalable_member(&self, id: TypeId) -> bool {
        self[id].children().any(|member| self.is_scalable(member))
    }

    /// Whether it is a struct with this name.
    pub fn is_named(&self, id: TypeId, name: &BString) -> bool {
        self.as_struct(id).is_some_and(|fields| fields.name.as_ref() == Some(name))
    }

    /// The type of one member of a struct, an array or a vector.
    #[inline]
    pub fn member(&self, id: TypeId, index: u64) -> Option<TypeId> {
        match &self[id] {
            Type::Struct(fields) => fields.fields.get(usize::try_from(index).ok()?).copied(),
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(*element),
            _ => None,
        }
    }

    /// How many members a struct, an array or a fixed vector has.
    pub fn member_count(&self, id: TypeId) -> Option<u64> {
        match &self[id] {
            Type::Struct(fields) => Some(fields.fields.len() as u64),
            Type::Array { length, .. } => Some(*length),
            Type::Vector { lanes, scalable: false, .. } => Some((*lanes).into()),
            _ => None,
        }
    }

    pub fn is_aggregate(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Struct(_) | Type::Array { .. })
    }

    pub fn can_be_pointee(&self, id: TypeId) -> bool {
        !matches!(self[id], Type::Void | Type::Label | Type::Metadata | Type::Token)
    }
}
