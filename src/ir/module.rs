//! A module and its globals.

use std::collections::BTreeMap;

use bstr::BString;

use super::{
    Align, Attachment, AttributeTable, Attributes, Body, Budget, Build, ComdatSelection, DllStorage, GlobalId, Pool,
    ThreadLocalMode, Triple, TypeId, Types, UnnamedAddr, Value, Visibility,
};
use crate::version::{Feature, Release, Releases};
use crate::workers::Workers;

#[derive(Clone, Default)]
pub struct Module {
    pub header: Header,
    /// In the order of their functions.
    pub bodies: Vec<Body>,
}

impl From<Header> for Module {
    fn from(header: Header) -> Self {
        Self { header, bodies: Vec::new() }
    }
}

impl std::ops::Deref for Module {
    type Target = Header;

    #[inline(always)]
    fn deref(&self) -> &Header {
        &self.header
    }
}

impl std::ops::DerefMut for Module {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Header {
        &mut self.header
    }
}

/// All of a module but the bodies of its functions. Whoever has only this cannot loop over them.
#[derive(Clone, Default)]
pub struct Header {
    pub origin: Origin,
    pub source_filename: BString,
    pub triple: BString,
    pub datalayout: BString,
    /// Module-level assembly in pieces, each after the `key\0value` settings that apply to it.
    pub asm: Vec<(Vec<BString>, BString)>,
    pub dependent_libraries: Vec<BString>,
    /// Whether pointers have pointees. Either all do or none.
    pub typed_pointers: bool,
    pub types: Types,
    /// LLVM 2.9's names for types, used or not. Any type can have any number of them.
    pub type_names: Vec<(TypeId, BString)>,
    /// Whether a type contains itself without a struct in between, as only LLVM 2.9 allows.
    pub has_structless_cycles: bool,
    /// Whether a struct holds itself by value. It then has no size, and LLVM 20 stopped allowing it.
    pub has_self_containing_structs: bool,
    pub attributes: AttributeTable,
    pub sections: Vec<BString>,
    pub collectors: Vec<BString>,
    pub comdats: Vec<Comdat>,
    pub globals: Vec<Global>,
    pub pool: Pool,
    pub named_lists: Vec<NamedList>,
    pub metadata_kinds: Vec<BString>,
    pub bundle_tags: Vec<BString>,
    pub sync_scopes: Vec<BString>,
    pub budget: Budget,
}

/// What the file that a module came from says about itself.
#[derive(Clone, Debug)]
pub struct Origin {
    pub producer: Option<BString>,
    /// The releases that may have written it: one where the producer or the structure settles it.
    pub releases: std::ops::RangeInclusive<Release>,
    /// For assembly text, the releases whose syntax fits it. It has been read as one of them.
    pub syntax: Option<Releases>,
    pub has_summary: bool,
    /// What the reader did not know and passed over, as LLVM's does, with how often.
    pub skipped: BTreeMap<String, u64>,
}

impl Default for Origin {
    fn default() -> Self {
        Self {
            producer: None,
            releases: Release::OLDEST..=Release::LATEST,
            syntax: None,
            has_summary: false,
            skipped: BTreeMap::new(),
        }
    }
}

impl Origin {
    /// The release whose rules the module is read by.
    pub fn release(&self) -> Release {
        *self.releases.end()
    }

    /// The same, unless the target itself may have written the module. A vendor's writer, such as Zig's, shows too
    /// little of its release to rule out what a later one allows.
    pub fn release_for(&self, target: Release) -> Release {
        // A target that names itself in its files did not write one without a producer.
        let may_be_own = self.producer.is_none() && target.lacks(Feature::Identification);
        if may_be_own && self.releases.contains(&target) { target } else { self.release() }
    }
}

#[derive(Clone, Debug)]
pub struct Comdat {
    pub name: BString,
    pub selection: ComdatSelection,
}

/// The named metadata that lists the module flags.
pub const MODULE_FLAGS: &str = "llvm.module.flags";

/// Named metadata.
#[derive(Clone, Debug)]
pub struct NamedList {
    pub name: BString,
    pub nodes: Vec<Value>,
}

/// In the order in which records list them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum GlobalKind {
    #[default]
    Variable,
    Function,
    Alias,
    IFunc,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Linkage {
    #[default]
    External,
    Weak,
    WeakOdr,
    Linkonce,
    LinkonceOdr,
    Appending,
    Internal,
    Private,
    ExternWeak,
    Common,
    AvailableExternally,
    LinkerPrivate,
    LinkerPrivateWeak,
    LinkonceOdrAutoHide,
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private | Self::LinkerPrivate | Self::LinkerPrivateWeak)
    }

    /// Whether the linker keeps one of several definitions.
    pub fn is_mergeable(self) -> bool {
        matches!(self, Self::Weak | Self::WeakOdr | Self::Linkonce | Self::LinkonceOdr | Self::LinkonceOdrAutoHide)
    }
}

/// A variable, function, alias or ifunc. Fields that a kind lacks keep their defaults; small numbers are as in records.
#[derive(Clone, Debug, Default)]
pub struct Global {
    pub name: BString,
    pub kind: GlobalKind,
    /// The type of its address.
    pub ty: TypeId,
    pub value_type: TypeId,
    /// The initializer, the aliasee or the resolver.
    pub value: Value,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dll_storage: DllStorage,
    pub thread_local: ThreadLocalMode,
    pub unnamed_addr: UnnamedAddr,
    pub dso_local: bool,
    pub align: Align,
    pub section: Option<u32>,
    pub comdat: Option<u32>,
    /// The file predates explicit comdats here, and readers from 3.7 on would give it one of its own.
    pub implies_comdat: bool,
    pub partition: BString,
    pub attributes: Attributes,
    /// Of a variable or a declaration. A body holds those of its function.
    pub attachments: Vec<Attachment>,
    pub is_constant: bool,
    pub externally_initialized: bool,
    pub sanitizer: u8,
    pub code_model: u8,
    pub has_body: bool,
    pub convention: u16,
    pub collector: Option<u32>,
    pub personality: Value,
    pub prefix: Value,
    pub prologue: Value,
    pub preferred_align: Align,
    /// A pass has taken it out of the module. Ids stay as they are.
    pub removed: bool,
}

impl Global {
    pub fn is_thread_local(&self) -> bool {
        self.thread_local != ThreadLocalMode::None
    }

    pub fn is_function(&self) -> bool {
        self.kind == GlobalKind::Function
    }

    pub fn is_declaration(&self) -> bool {
        !self.has_body && self.value.is_none()
    }

    /// The address space that it is in.
    pub fn address_space(&self, types: &Types) -> u32 {
        types.address_space(self.ty).unwrap_or(0)
    }

    /// Whether it declares something in LLVM's own namespace.
    pub fn is_intrinsic(&self) -> bool {
        self.is_function() && !self.has_body && self.name.starts_with(b"llvm.")
    }

    /// The constants that it mentions; some may be none.
    pub fn operands(&self) -> [Value; 4] {
        [self.value, self.personality, self.prefix, self.prologue]
    }
}

impl std::ops::Index<GlobalId> for Header {
    type Output = Global;

    #[inline(always)]
    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id.index()]
    }
}

impl std::ops::IndexMut<GlobalId> for Header {
    fn index_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id.index()]
    }
}

impl Header {
    /// The globals that have not been removed.
    pub fn iter_globals(&self) -> impl Iterator<Item = (GlobalId, &Global)> {
        (0..).map(GlobalId).zip(&self.globals).filter(|(_, global)| !global.removed)
    }

    /// The ids of the globals of which something holds, detached from the module so that it can be changed.
    pub fn select_globals(&self, holds: impl Fn(&Global) -> bool) -> Vec<GlobalId> {
        self.iter_globals().filter(|(_, global)| holds(global)).map(|(id, _)| id).collect()
    }

    /// Searches all globals: for a few well-known names, not for use in a loop.
    pub fn global_named(&self, name: impl AsRef<[u8]>) -> Option<GlobalId> {
        self.iter_globals().find(|(_, global)| global.name == name.as_ref()).map(|(id, _)| id)
    }

    /// `stem` with each number after it that no global has yet.
    pub fn unused_names(&self, stem: &[u8]) -> impl Iterator<Item = BString> {
        let taken: hashbrown::HashSet<_> =
            self.globals.iter().map(|global| &global.name).filter(|name| name.starts_with(stem)).collect();
        let names = (1..).map(move |number: u32| BString::from([stem, format!(".{number}").as_bytes()].concat()));
        names.filter(move |name| !taken.contains(name))
    }

    pub fn unused_name(&self, stem: &[u8]) -> BString {
        self.unused_names(stem).next().unwrap_or_default()
    }

    pub fn add_global(&mut self, global: Global) -> GlobalId {
        self.globals.push(global);
        GlobalId(self.globals.len() as u32 - 1)
    }

    /// A pointer in the module's style.
    #[inline]
    pub fn pointer_to(&self, pointee: TypeId, address_space: u32) -> TypeId {
        self.types.pointer(self.typed_pointers.then_some(pointee), address_space)
    }

    pub fn target(&self) -> Triple {
        Triple::new(&self.triple)
    }

    pub fn named_list(&self, name: &str) -> &[Value] {
        self.named_lists.iter().find(|list| list.name == name).map_or(&[], |list| &list.nodes)
    }

    /// The named metadata with this name, added if there is none.
    pub fn named_list_mut(&mut self, name: &str) -> &mut Vec<Value> {
        let position = self.named_lists.iter().position(|list| list.name == name).unwrap_or_else(|| {
            self.named_lists.push(NamedList { name: name.into(), nodes: Vec::new() });
            self.named_lists.len() - 1
        });
        &mut self.named_lists[position].nodes
    }

    pub fn remove_module_flag(&mut self, name: &str) {
        let scope = self.scope();
        if let Some(flag) = scope.module_flag(name) {
            let others =
                self.named_list(MODULE_FLAGS).iter().copied().filter(|&other| scope.tuple(other) != flag).collect();
            *self.named_list_mut(MODULE_FLAGS) = others;
        }
    }

    pub fn metadata_kind(&self, name: &str) -> Option<u32> {
        self.metadata_kinds.iter().position(|kind| kind == name).map(|index| index as u32)
    }

    pub fn add_metadata_kind(&mut self, name: &str) -> u32 {
        self.metadata_kind(name).unwrap_or_else(|| {
            self.metadata_kinds.push(name.into());
            self.metadata_kinds.len() as u32 - 1
        })
    }

    /// Replaces globals, or constants or nodes of the header, here and in the bodies.
    pub fn replace_values_with_bodies(
        &mut self,
        bodies: &mut [Body],
        workers: Workers,
        replacement: impl Fn(Value) -> Value + Sync,
    ) {
        let replace = |value: &mut Value| *value = replacement(*value);
        self.values_mut().for_each(replace);
        workers.fold(bodies, || (), |(), body| body.values_mut().for_each(replace));
    }

    /// Every place outside the bodies that holds a value or a node, live or not.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let of_globals = self.globals.iter_mut().flat_map(|global| {
            let attached = global.attachments.iter_mut().map(|attachment| &mut attachment.node);
            [&mut global.value, &mut global.personality, &mut global.prefix, &mut global.prologue]
                .into_iter()
                .chain(attached)
        });
        self.pool
            .values
            .iter_mut()
            .chain(of_globals)
            .chain(self.named_lists.iter_mut().flat_map(|list| &mut list.nodes))
    }
}

impl Module {
    pub fn body_of(&self, function: GlobalId) -> Option<&Body> {
        self.bodies.binary_search_by_key(&function, |body| body.function).ok().map(|index| &self.bodies[index])
    }

    /// Replaces globals, module constants or module nodes wherever they are used.
    pub fn replace_values(&mut self, workers: Workers, replacement: impl Fn(Value) -> Value + Sync) {
        self.header.replace_values_with_bodies(&mut self.bodies, workers, replacement);
    }
}
