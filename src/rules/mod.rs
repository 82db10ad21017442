//! Each difference between releases, and each demand of a consumer. docs/architecture.md says how to add one.

mod abi;
mod amdgpu;
mod attributes;
mod calls;
#[cfg(feature = "cli")]
pub mod catalog;
mod constants;
mod debug;
mod exceptions;
pub mod files;
mod instructions;
mod intrinsics;
mod layout;
mod machine;
mod metadata;
mod nvptx;
mod old_back_ends;
mod optimizer;
mod profiles;
mod symbols;
mod types;

#[cfg(feature = "cli")]
pub use self::nvptx::atomics::FENCED as FENCED_ATOMICS;
pub use self::profiles::dxil::container::Predecessor;
use crate::driver::Rule;
use crate::error::{Error, Result};

/// In the order in which hooks of one kind run.
pub static TABLES: &[&[Rule]] = &[
    files::containers::RULES,
    files::modules::RULES,
    files::summaries::RULES,
    types::requested_pointees::RULES,
    profiles::recorded_pointees::RULES,
    profiles::nvvm::pointers::RULES,
    profiles::machine::RULES,
    types::bfloat::ARITHMETIC,
    nvptx::atomics::RULES,
    nvptx::annotations::RULES,
    nvptx::intrinsics::FIRST,
    nvptx::arithmetic::RULES,
    profiles::nvvm::floats::RULES,
    profiles::nvvm::memory::RULES,
    profiles::nvvm::old_back_end::RULES,
    profiles::nvvm::symbols::RULES,
    types::bfloat::STORAGE,
    profiles::nvvm::numbers::RULES,
    profiles::nvvm::libdevice::RULES,
    profiles::nvvm::limits::RULES,
    profiles::spir::stubs::RULES,
    profiles::spir::handles::RULES,
    profiles::spir::later_versions::RULES,
    profiles::spir::kernels::RULES,
    profiles::spir::mangling::RULES,
    profiles::spir::builtins::RULES,
    profiles::spir::expansions::RULES,
    profiles::spir::limits::RULES,
    profiles::metal::versions::RULES,
    profiles::metal::pointees::RULES,
    profiles::metal::math::RULES,
    profiles::metal::atomics::RULES,
    profiles::metal::limits::RULES,
    profiles::dxil::module::RULES,
    profiles::dxil::resources::RULES,
    profiles::dxil::vectors::RULES,
    profiles::dxil::operations::RULES,
    profiles::dxil::annotations::RULES,
    profiles::dxil::instructions::RULES,
    profiles::dxil::addresses::RULES,
    profiles::dxil::intrinsics::RULES,
    profiles::dxil::integers::RULES,
    profiles::dxil::limits::RULES,
    profiles::dxil::container::RULES,
    profiles::qir::RULES,
    abi::conventions::RULES,
    // From here on pointers are opaque, unless they are typed in both the input and the output.
    types::opaque_pointers::RULES,
    types::bytes::RULES,
    abi::carriers::RULES,
    abi::stack_arguments::RULES,
    abi::wide_integers::RULES,
    amdgpu::settings::RULES,
    amdgpu::address_spaces::RULES,
    amdgpu::code_objects::RULES,
    amdgpu::atomics::RULES,
    amdgpu::buffers::RULES,
    amdgpu::lanes::RULES,
    amdgpu::math::RULES,
    amdgpu::intrinsics::RULES,
    types::kinds::RULES,
    types::nesting::RULES,
    symbols::module::RULES,
    symbols::aliases::RULES,
    old_back_ends::nvptx::RULES,
    symbols::variables::RULES,
    symbols::linkage::RULES,
    symbols::hints::RULES,
    symbols::comdats::RULES,
    symbols::functions::RULES,
    symbols::block_addresses::RULES,
    symbols::structors::RULES,
    old_back_ends::structors::RULES,
    old_back_ends::relocations::RULES,
    layout::back_ends::RULES,
    layout::specifiers::RULES,
    layout::bytes::RULES,
    layout::wide_integers::RULES,
    debug::removal::RULES,
    debug::units::RULES,
    debug::variables::RULES,
    debug::kinds::RULES,
    debug::types::RULES,
    debug::scopes::RULES,
    debug::fields::RULES,
    debug::markers::RULES,
    debug::expressions::RULES,
    debug::records::RULES,
    debug::locations::RULES,
    debug::tuples::RULES,
    machine::branch_protection::RULES,
    machine::stack::RULES,
    machine::instrumentation::RULES,
    optimizer::promises::RULES,
    old_back_ends::optimizers::RULES,
    optimizer::loops::RULES,
    optimizer::undefined::RULES,
    optimizer::floats::RULES,
    metadata::module_flags::RULES,
    metadata::attachments::RULES,
    metadata::tbaa::RULES,
    metadata::profiles::RULES,
    constants::addresses::RULES,
    constants::forms::RULES,
    constants::expressions::RULES,
    constants::assembly::RULES,
    constants::initializers::RULES,
    constants::expansion::RULES,
    constants::switches::RULES,
    instructions::flags::RULES,
    instructions::values::RULES,
    instructions::wide_integers::RULES,
    instructions::casts::RULES,
    instructions::vectors::RULES,
    old_back_ends::vectors::RULES,
    old_back_ends::integers::RULES,
    old_back_ends::floats::RULES,
    old_back_ends::x86::RULES,
    old_back_ends::library_calls::RULES,
    instructions::memory::RULES,
    instructions::atomic_libcalls::RULES,
    instructions::atomics::RULES,
    instructions::atomic_intrinsics::RULES,
    exceptions::selectors::RULES,
    exceptions::pads::RULES,
    calls::forms::RULES,
    calls::assumptions::RULES,
    calls::bundles::RULES,
    calls::branches::RULES,
    calls::constraints::RULES,
    intrinsics::declarations::RULES,
    intrinsics::assembly::RULES,
    intrinsics::back_ends::RULES,
    intrinsics::meanings::RULES,
    intrinsics::forms::RULES,
    intrinsics::coroutines::RULES,
    intrinsics::expansions::RULES,
    intrinsics::machines::RULES,
    nvptx::intrinsics::LAST,
    intrinsics::missing::RULES,
    // No rule after this adds an operation.
    types::typed_pointers::RULES,
    profiles::dxil::resources::LATE_RULES,
    intrinsics::names::RULES,
    attributes::context::RULES,
    attributes::memory::RULES,
    attributes::frames::RULES,
    attributes::denormals::RULES,
    attributes::strings::RULES,
    machine::processors::RULES,
    machine::ignored::RULES,
    attributes::renamed::RULES,
    attributes::payloads::RULES,
    attributes::positions::RULES,
    attributes::missing::RULES,
    metadata::structure::RULES,
];

/// In an upgrade, these keep a meaning that a newer LLVM would change as it loads the file.
pub static BEYOND_LLVM: &[&[Rule]] = &[
    abi::carriers::RULES,
    abi::stack_arguments::RULES,
    abi::wide_integers::RULES,
    machine::branch_protection::RULES,
    machine::ignored::RULES,
    machine::processors::RULES,
    optimizer::promises::RULES,
    optimizer::undefined::RULES,
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    TABLES.iter().copied().flatten()
}

/// The rule with an id that a user has typed.
pub fn named(id: &str) -> Result<&'static Rule> {
    all()
        .find(|rule| rule.id == id)
        .ok_or_else(|| Error::usage(format_args!("there is no rule {id:?}; `bcshift explain` lists them")))
}
