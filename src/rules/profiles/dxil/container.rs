//! Whether a module still fits the other parts of the container that it goes into.
//!
//! DXC derives the signatures, the pipeline state and a library's runtime data from the module's metadata, and the
//! validator derives them again. So they fit a new module if that says the same as the container's own.

use std::collections::BTreeSet;
use std::sync::Arc;

use bstr::BString;

use super::limits::flags_of;
use super::shader::Resource;
use super::{Shader, is_dxil, operation_class};
use crate::driver::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "dxil-container",
    kind: Verifier,
    applies: other("a module that does not fit its container").only_if(is_dxil),
    machines: Machines::All,
    treatment: Treatment::Refused,
    why: "The runtime binds resources and links stages by the container's other parts, which would no longer describe \
          the code. In a library they also list what each function uses.",
    evidence: "Container.PartMatches",
    hooks: &[Hook::Pass { stage: Stage::Output, run: compare }],
}];

/// The module that the container has now.
#[derive(Clone)]
pub struct Predecessor(pub Arc<Module>);

/// Besides the resources and the entry points.
const LISTS: [(&str, &str); 5] = [
    ("dx.shaderModel", "shader model"),
    ("dx.version", "version of DXIL"),
    ("dx.valver", "validator version"),
    ("dx.viewIdState", "dependence of outputs on inputs"),
    ("dx.rootSignature", "root signature"),
];
/// Of the fields of an entry point. The resources that it mentions are those of `!dx.resources`.
const ENTRY_FIELDS: [(usize, &str); 4] =
    [(0, "entry function"), (1, "entry name"), (2, "signature"), (4, "set of flags and properties")];

fn compare(rewriter: &mut HeaderRewriter) {
    let Some(Predecessor(old)) = rewriter.plan().cloned() else { return };
    let Some(shader) = Shader::of(rewriter) else { return };
    let mut differences = differences_in_metadata(&old, rewriter, shader);
    if shader.is_library && differences.is_empty() {
        let before: Vec<_> = old.bodies.iter().map(|body| Uses::of(old.scope_of(body), body)).collect();
        let after = rewriter.survey(|query, body| Uses::of(query.scope, body));
        let changed = before.iter().zip(&after).find(|(before, after)| before != after).map(|(own, _)| &own.function);
        differences.extend(changed.map(|name| format!("use of resources, features or `!dx.nonuniform` in `{name}`")));
        differences.extend((before.len() != after.len()).then(|| "list of functions".into()));
    }
    for what in differences {
        rewriter.log.refuse(Subject::other(format!("another {what} than the container's")));
    }
}

fn differences_in_metadata(old: &Header, new: &Header, shader: Shader) -> Vec<String> {
    let comparison = MetadataComparison::new(old, new);
    let mut differences = Vec::new();
    for (list, what) in LISTS {
        if !comparison.are_same(old.named_list(list), new.named_list(list)) {
            differences.push(what.into());
        }
    }
    // Only a library's parts have the names.
    let described = |module: &Header| -> Vec<Value> {
        let fields = |resource: Resource| module.scope().tuple(resource.node).iter().copied().enumerate();
        let counts = |&(position, _): &(usize, Value)| shader.is_library || position != Resource::NAME;
        Resource::all(module).into_iter().flat_map(fields).filter(counts).map(|(_, field)| field).collect()
    };
    let classes = |module: &Header| Resource::all(module).into_iter().map(|resource| resource.class);
    if !classes(old).eq(classes(new)) || !comparison.are_same(&described(old), &described(new)) {
        differences.push("set of resources".into());
    }
    for (position, what) in ENTRY_FIELDS {
        let fields = |module: &Header| -> Vec<Value> {
            let entries = module.named_list("dx.entryPoints").iter();
            entries.filter_map(|&entry| module.scope().tuple(entry).get(position).copied()).collect()
        };
        if !comparison.are_same(&fields(old), &fields(new)) {
            differences.push(what.into());
        }
    }
    differences
}

/// What a library's runtime data says about one of its functions.
#[derive(PartialEq)]
struct Uses {
    function: BString,
    flags: super::shader::ShaderFlags,
    /// The optimizer drops `!dx.nonuniform` from a `getelementptr` that it replaces.
    has_nonuniform_index: bool,
    /// Resources, and the functions that another library has to define.
    externals: BTreeSet<BString>,
}

impl Uses {
    fn of(scope: Scope, body: &Body) -> Self {
        let is_external = |global: &&Global| {
            let is_shared = scope.types().address_space(global.ty) == Some(super::module::GROUP_SHARED);
            global.is_declaration() && !global.is_intrinsic() && operation_class(global).is_none() && !is_shared
        };
        let operands = body.order().iter().flat_map(|&id| body.operands(id));
        // A constant `getelementptr` picks one resource out of an array.
        let mentioned = operands.flat_map(|operand| scope.operands(*operand).iter().chain([operand]));
        let externals = mentioned.filter_map(|&value| scope.global(value)).filter(is_external);
        Self {
            function: scope.module[body.function].name.clone(),
            flags: flags_of(scope, body),
            has_nonuniform_index: scope.module.metadata_kind("dx.nonuniform").is_some_and(|kind| {
                body.order().iter().flat_map(|&id| body.attachments_of(id)).any(|own| own.kind == kind)
            }),
            externals: externals.map(|global| global.name.clone()).collect(),
        }
    }
}
