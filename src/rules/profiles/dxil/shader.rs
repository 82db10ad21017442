//! What a shader's metadata says about all of it (DXC's `DxilMetadataHelper.h` and `DxilShaderFlags.h`).

use crate::ir::*;

bitflags::bitflags! {
    /// Those of the shader flags that follow from the types and operations in the code.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct ShaderFlags: u64 {
        const DOUBLES = 1 << 2;
        const LOW_PRECISION = 1 << 5;
        const DOUBLE_EXTENSIONS = 1 << 6;
        /// A typed UAV is loaded from that has more than one component.
        const WIDE_TYPED_LOADS = 1 << 13;
        const WAVE_OPERATIONS = 1 << 19;
        const INT64 = 1 << 20;
        /// `half` and `i16` have 16 bits, and not merely at least 16.
        const NATIVE_LOW_PRECISION = 1 << 23;
    }
}

/// Among the properties of an entry point.
const FLAGS_TAG: u64 = 0;

#[derive(Clone, Copy, Default)]
pub struct Shader {
    pub is_library: bool,
    /// Of the shader model.
    pub version: (u64, u64),
    pub flags: ShaderFlags,
}

impl Shader {
    /// `None` if the module does not say that it is a shader.
    pub fn of(module: &Header) -> Option<Self> {
        let scope = module.scope();
        let &[kind, major, minor] = scope.tuple(*module.named_list("dx.shaderModel").first()?) else { return None };
        // In a library, the first entry stands for the whole.
        let &[_, _, _, _, properties] = scope.tuple(*module.named_list("dx.entryPoints").first()?) else { return None };
        Some(Self {
            is_library: scope.string(kind)? == "lib",
            version: (scope.wrapped_unsigned(major)?, scope.wrapped_unsigned(minor)?),
            flags: ShaderFlags::from_bits_truncate(property(scope, properties, FLAGS_TAG).unwrap_or(0)),
        })
    }

    pub fn has_vectors(self) -> bool {
        self.is_library || self.version >= (6, 9)
    }

    pub fn has_integer(self, bits: u32) -> bool {
        matches!(bits, 1 | 32 | 64) || bits == 16 && self.flags.contains(ShaderFlags::LOW_PRECISION)
    }
}

/// A number in a list that alternates tags with their values.
pub fn property(scope: Scope, list: Value, tag: u64) -> Option<u64> {
    let pair = scope.tuple(list).chunks_exact(2).find(|pair| scope.wrapped_unsigned(pair[0]) == Some(tag))?;
    scope.wrapped_unsigned(pair[1])
}

/// In the order of the lists in `!dx.resources`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ResourceClass {
    ShaderResource,
    UnorderedAccess,
    ConstantBuffer,
    Sampler,
}

/// An entry of one of those lists.
#[derive(Clone, Copy)]
pub struct Resource {
    pub class: ResourceClass,
    pub id: u64,
    pub node: Value,
    /// A variable in a library. Elsewhere it is `undef`, and only its type says anything.
    pub symbol: Value,
}

impl Resource {
    pub const SYMBOL: usize = 1;
    pub const NAME: usize = 2;
    pub const RANGE_SIZE: usize = 5;
    /// For a constant buffer, its size in bytes.
    pub const KIND: usize = 6;

    pub fn all(module: &Header) -> Vec<Self> {
        use ResourceClass::*;
        let scope = module.scope();
        let lists = module.named_list("dx.resources").first().map_or(&[][..], |&node| scope.tuple(node));
        let mut resources = Vec::new();
        for (class, &list) in [ShaderResource, UnorderedAccess, ConstantBuffer, Sampler].into_iter().zip(lists) {
            resources.extend(scope.tuple(list).iter().filter_map(|&node| {
                let fields = scope.tuple(node).get(..=Self::KIND)?;
                let symbol = scope.unwrapped(fields[Self::SYMBOL])?;
                Some(Self { class, id: scope.wrapped_unsigned(fields[0])?, node, symbol })
            }));
        }
        resources
    }
}
