//! Apple's loader of AIR: LLVM 14's bitcode in the Darwin wrapper, whose pointee types the loader reads.

use bstr::ByteSlice;

use super::{Profile, layout, name_functions_directly, refuse_triple};
use crate::container::wrapper::Wrapper;
use crate::ir::*;
use crate::legalize::{Goal, Log, Place, Subject};
use crate::version::Intrinsic;

pub const WRAPPER: Wrapper = Wrapper::Darwin { cpu_type: u32::MAX };

const DATALAYOUT: &str = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-\
                          v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-\
                          v512:512:512-v1024:1024:1024-n8:16:32";

/// Each entry is a function, its results and its parameters.
const ENTRY_LISTS: [&str; 3] = ["air.kernel", "air.vertex", "air.fragment"];

pub struct Metal;

impl Profile for Metal {
    fn prepare(&self, module: &mut Module, goal: &mut Goal, log: &mut Log) {
        if !module.target().is_any(&["air64"]) {
            refuse_triple(module, "air64", log);
        }
        layout::adopt(module, DATALAYOUT, goal, log);
        for list in ENTRY_LISTS {
            name_functions_directly(module, list, log);
            for &entry in module.named_list(list) {
                goal.guidance.suggest(buffer_types(module.scope(), entry).into_iter().flatten());
            }
        }
        for (id, function) in module.iter_globals() {
            if let Some(data) = atomic_type(&function.name) {
                // Only a compare-exchange has a second pointer, to the value that it expects.
                goal.guidance.suggest([0, 1].map(|index| (Place::Parameter(id, index), data)));
            }
        }
    }

    fn check(&self, module: &Module, usage: &Usage, log: &mut Log) {
        let is_foreign = |global: &Global| Intrinsic::is_target_symbol(&global.name);
        for id in module.select_globals(is_foreign).into_iter().filter(|&id| usage.is_used(id.into())) {
            log.place = usage.first_user(id.into());
            log.refuse(Subject::other(format!("`{}`, which is another machine's,", module[id].name)));
        }
    }
}

/// What an entry says that its buffers hold, where that is a scalar or a vector.
fn buffer_types(scope: Scope<'_>, entry: Value) -> Option<impl Iterator<Item = (Place, TypeId)>> {
    let &[function, _, parameters, ..] = scope.tuple(entry) else { return None };
    let function = scope.unwrapped(function)?.global()?;
    Some(scope.tuple(parameters).iter().filter_map(move |&parameter| {
        let fields = scope.tuple(parameter);
        let is_key = |pair: &&[Value]| scope.string(pair[0]).is_some_and(|key| key == "air.arg_type_name");
        let name = scope.string(fields.windows(2).find(is_key)?[1])?.to_str().ok()?;
        let index = scope.wrapped_unsigned(fields[0])?.try_into().ok()?;
        Some((Place::Parameter(function, index), super::shading_type(scope.types(), name)?))
    }))
}

fn atomic_type(symbol: &[u8]) -> Option<TypeId> {
    match symbol.strip_prefix(b"air.atomic.")?.rsplit_once_str(".")?.1 {
        b"i32" => Some(TypeId::I32),
        b"i64" => Some(TypeId::I64),
        b"f32" => Some(TypeId::FLOAT),
        _ => None,
    }
}
