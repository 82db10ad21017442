//! The in-memory module: a superset of what any release can hold.
//!
//! Everything is a four-byte id into an arena. Types and attributes are interned and can be added through a shared
//! reference, so that bodies can be rewritten in parallel against a module that is otherwise frozen.

mod attributes;
mod body;
mod budget;
mod build;
mod declare;
mod editor;
mod hoist;
mod instructions;
mod interner;
mod layout;
mod module;
mod op;
mod pool;
mod scope;
mod spelling;
mod triple;
mod types;
mod usage;
mod value;
mod verify;
mod walk;

pub use attributes::{Attribute, AttributeTable, Attributes, Payload, SetId, Slot};
pub use body::{Attachment, Body, CallParts, Inst, Location, LocationId};
pub use budget::Budget;
pub use build::Build;
pub use editor::Editor;
pub use hoist::Hoister;
pub use layout::{DataLayout, Extent};
pub use module::{Comdat, Global, GlobalKind, Linkage, Module, NamedList, Origin};
pub use op::*;
pub use pool::{Asm, Constant, ConstantKind, Declaration, Node, NodeKind, Pool};
pub use scope::{ConstantRef, NodeRef, Scope};
pub use triple::Triple;
pub use types::{FloatKind, FunctionType, StructType, TargetType, Type, TypeId, Types};
pub use usage::{LocalUsage, Usage};
pub use value::{BlockId, GlobalId, InstId, Kind, Span, Value};
pub use verify::{indexed_type, verify_body, verify_module};
pub use walk::PostOrder;
