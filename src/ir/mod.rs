//! The in-memory module: a superset of what any release can hold.
//!
//! Everything is a four-byte id into an arena. Types and attributes are interned and can be added through a shared
//! reference, so that bodies can be rewritten in parallel against a module that is otherwise frozen.

mod append;
mod attributes;
mod body;
mod budget;
mod build;
mod compare;
mod declare;
mod dominators;
mod editor;
mod emit;
mod flow;
mod gpu;
mod hoist;
mod interner;
mod layout;
mod live;
mod memory_effects;
mod module;
mod op;
mod pool;
mod scope;
mod signature;
mod spelling;
mod symbol;
mod triple;
mod type_table;
mod types;
mod usage;
mod value;
mod verify;
mod views;
mod walk;

pub use attributes::{Attribute, AttributeTable, Attributes, Payload, SetId, Slot};
pub use body::{Attachment, Body, CallParts, Inst, Location, LocationId};
pub use budget::Budget;
pub use build::Build;
pub use compare::MetadataComparison;
pub use declare::Declared;
pub use dominators::{Dominators, Neighbours};
pub use editor::Editor;
pub use emit::Emit;
pub use flow::{Fault, verify_flow};
pub use hoist::Hoister;
pub use layout::{DataLayout, Extent};
pub use live::verify;
pub use memory_effects::MemoryEffects;
pub use module::{Comdat, Global, GlobalKind, Header, Linkage, MODULE_FLAGS, Module, NamedList, Origin};
pub use op::*;
pub use pool::{Asm, Constant, ConstantKind, Declaration, Node, NodeKind, Pool};
pub use scope::{ConstantRef, NodeRef, Scope};
pub use symbol::{ComdatSelection, DllStorage, ThreadLocalMode, UnnamedAddr, Visibility};
pub use triple::Triple;
pub use type_table::TypeEntry;
pub use types::{FloatKind, FunctionType, StructType, TargetType, Type, TypeId, Types};
pub use usage::{LocalUsage, Usage, UsageMarks};
pub use value::{BlockId, GlobalId, InstId, Kind, Span, Value};
pub use verify::{indexed_type, verify_body, verify_constant, verify_global, verify_module, verify_operation};

pub use views::{BinaryView, ElementView, GepView, Instruction, MemoryView, Opcode, Operation, SelectView};
pub use walk::PostOrder;
