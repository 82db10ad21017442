//! What a module of AIR, Apple's dialect of LLVM IR, says about itself in its triple and its metadata.

mod versions;

use bstr::BStr;

pub use self::versions::{Platform, Version, Versions, stated_version};
use crate::ir::{Build, GlobalId, Header, Scope, Value};

/// The lists of the functions that a library offers. Each is named after their kind.
pub const ENTRY_LISTS: [&str; 7] =
    ["air.kernel", "air.vertex", "air.fragment", "air.visible", "air.intersection", "air.mesh", "air.object"];

/// A node in one of those lists: the function, its results, its parameters, and then its properties.
#[derive(Clone, Copy)]
pub struct Entry {
    pub list: &'static str,
    pub node: Value,
    pub function: GlobalId,
}

/// Those that name a function, list by list.
pub fn entries(module: &Header) -> impl Iterator<Item = Entry> {
    let scope = module.scope();
    ENTRY_LISTS.into_iter().flat_map(move |list| {
        module.named_list(list).iter().filter_map(move |&node| {
            let function = scope.global_behind(scope.unwrapped(*scope.tuple(node).first()?)?)?;
            module[function].is_function().then_some(Entry { list, node, function })
        })
    })
}

impl Entry {
    pub fn parameters(self, module: &Header) -> impl Iterator<Item = Description<'_>> {
        let scope = module.scope();
        let list = scope.tuple(self.node).get(2).map_or(&[][..], |&list| scope.tuple(list));
        list.iter().map(move |&node| Description { scope, node })
    }

    pub fn properties(self, module: &Header) -> impl Iterator<Item = Description<'_>> {
        let scope = module.scope();
        scope.tuple(self.node).iter().skip(3).map(move |&node| Description { scope, node })
    }
}

/// A tuple in which strings such as `"air.arg_name"` stand alone or before their values.
#[derive(Clone, Copy)]
pub struct Description<'a> {
    scope: Scope<'a>,
    node: Value,
}

impl<'a> Description<'a> {
    /// Which parameter it is about.
    pub fn index(self) -> Option<u32> {
        self.scope.wrapped_unsigned(*self.scope.tuple(self.node).first()?)?.try_into().ok()
    }

    pub fn has(self, key: &str) -> bool {
        self.values(key).is_some()
    }

    pub fn text(self, key: &str) -> Option<&'a BStr> {
        self.scope.string(*self.values(key)?.first()?)
    }

    pub fn number(self, key: &str) -> Option<u64> {
        self.scope.wrapped_unsigned(*self.values(key)?.first()?)
    }

    /// All that follows a key.
    fn values(self, key: &str) -> Option<&'a [Value]> {
        let fields = self.scope.tuple(self.node);
        let position = fields.iter().position(|&field| self.scope.string(field).is_some_and(|own| own == key))?;
        Some(&fields[position + 1..])
    }
}
