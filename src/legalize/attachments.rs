//! Metadata attached to instructions and globals.
//!
//! A release ignores a kind that it does not know, so most stay. These are the ones that it would misread or reject.

use hashbrown::HashMap;

use super::metadata::is_plain_name;
use super::{Goal, Log, Subject};
use crate::ir::*;
use crate::version::{Feature, Intrinsic};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Treatment {
    Keep,
    Drop,
    Tbaa,
    Range,
    Profile,
    MemoryProfile,
    StringsOnly,
    /// Later verifiers check what older optimizers took on trust.
    Scopes,
    LoadsOnly,
    /// It says all by being there, and later verifiers insist that it be empty.
    Marker,
}

pub fn run(module: &mut Module, goal: &Goal, log: &mut Log) {
    if goal.source == goal.release {
        return;
    }
    if goal.loses(Feature::VectorizerHints) && !goal.predates(goal.source) {
        rename_loop_hints(&mut module.pool, log);
    }
    let treatments: Vec<_> = module.metadata_kinds.iter().map(|name| treatment(module, name, goal)).collect();
    for (id, global) in (0..).map(GlobalId).zip(&mut module.globals) {
        if !global.attachments.is_empty() && goal.lacks(Feature::GlobalAttachments) {
            log.place = Some(id);
            log.note(Feature::GlobalAttachments);
            global.attachments.clear();
        }
    }
    if goal.loses(Feature::EmptyAssociations) {
        associate_with_null(module, log);
    }
    log.edit_bodies(module, goal.workers, |module, body, log, ()| {
        let (mut on_function, mut on_insts) =
            (std::mem::take(&mut body.attachments), std::mem::take(&mut body.inst_attachments));
        if !on_function.is_empty() && goal.lacks(Feature::FunctionAttachments) {
            log.note(Feature::FunctionAttachments);
            on_function.clear();
        }
        let mut pass =
            Attachments { editor: Editor::new(module, body), goal, log, treatments: &treatments, tags: HashMap::new() };
        on_function.retain_mut(|attachment| pass.legalize(None, attachment));
        on_insts.retain_mut(|(id, attachment)| pass.legalize(Some(*id), attachment));
        drop(pass);
        (body.attachments, body.inst_attachments) = (on_function, on_insts);
    });
}

/// An optimizer leaves the operand empty when it deletes the other global. Since LLVM 17 a null pointer says that.
fn associate_with_null(module: &mut Module, log: &mut Log) {
    let Some(kind) = module.metadata_kind("associated") else { return };
    for id in module.select_globals(|global| !global.attachments.is_empty()) {
        let scope = module.scope();
        let is_empty = |attachment: &Attachment| {
            let other = || scope.unwrapped(*scope.tuple(attachment.node).first()?);
            attachment.kind == kind && other().is_none_or(|other| scope.global_behind(other) == Some(id))
        };
        if let Some(position) = module[id].attachments.iter().position(is_empty) {
            let null = module.null(module[id].ty);
            let null = module.wrap(null);
            module[id].attachments[position].node = module.tuple(&[null]);
            log.place = Some(id);
            log.note(Feature::EmptyAssociations);
        }
    }
}

/// A reader does this itself only for strings in the records of that time.
fn rename_loop_hints(pool: &mut Pool, log: &mut Log) {
    for index in 0..pool.nodes.len() {
        let name = match pool.node(index).text().strip_prefix(b"llvm.vectorizer.") {
            Some(b"unroll") => b"llvm.loop.interleave.count".to_vec(),
            Some(hint) => [b"llvm.loop.vectorize.", hint].concat(),
            None => continue,
        };
        pool.nodes[index].data = pool.add_bytes(&name);
        log.note(Feature::VectorizerHints);
    }
}

fn treatment(module: &Module, name: &[u8], goal: &Goal) -> Treatment {
    // These kinds are sound only beside an intrinsic that marks where they stop holding.
    let loses = |marker: &str| {
        let is_lost = Intrinsic::named(marker).is_some_and(|marker| !marker.is_in(goal.release));
        is_lost && module.globals.iter().any(|global| global.name.starts_with(marker.as_bytes()))
    };
    match name {
        b"tbaa" => Treatment::Tbaa,
        b"range" => Treatment::Range,
        b"prof" => Treatment::Profile,
        b"dereferenceable" | b"dereferenceable_or_null" | b"nonnull" | b"align" if goal.predates(goal.source) => {
            Treatment::LoadsOnly
        }
        b"noundef" if goal.loses(Feature::NoUndefBeyondLoads) => Treatment::LoadsOnly,
        b"nonnull" => Treatment::Marker,
        b"annotation" if goal.loses(Feature::AnnotationTuples) => Treatment::StringsOnly,
        b"memprof" => Treatment::MemoryProfile,
        b"alias.scope" | b"noalias" if loses("llvm.experimental.noalias.scope.decl") => Treatment::Drop,
        b"alias.scope" | b"noalias" if goal.loses(Feature::UncheckedAliasScopes) => Treatment::Scopes,
        b"invariant.group" if loses("llvm.launder.invariant.group") || loses("llvm.strip.invariant.group") => {
            Treatment::Drop
        }
        _ if goal.has(Feature::AnyKindName) => Treatment::Keep,
        [first, ..] if first.is_ascii_alphabetic() && is_plain_name(name) => Treatment::Keep,
        _ => Treatment::Drop,
    }
}

/// A scope has an identity, a domain and maybe a description. A domain has an identity and maybe a description.
fn is_scope_list(scope: Scope, list: Value) -> bool {
    let is_identity = |node: Value, first: Value| first == node || scope.string(first).is_some();
    let is_description = |rest: &[Value]| rest.len() <= 1 && rest.iter().all(|&text| scope.string(text).is_some());
    let is_domain = |node: Value| matches!(*scope.tuple(node), [first, ref rest @ ..] if is_identity(node, first) && is_description(rest));
    scope.tuple(list).iter().all(|&node| {
        matches!(*scope.tuple(node), [first, domain, ref rest @ ..] if is_identity(node, first) && is_domain(domain) && is_description(rest))
    })
}

struct Attachments<'a> {
    editor: Editor<'a>,
    goal: &'a Goal,
    log: &'a mut Log,
    treatments: &'a [Treatment],
    /// Struct-path tags made for scalar ones.
    tags: HashMap<Value, Value>,
}

impl Attachments<'_> {
    /// Returns whether it stays.
    fn legalize(&mut self, on: Option<InstId>, attachment: &mut Attachment) -> bool {
        let inst = on.map(|id| &self.editor.body[id]);
        let is_load = || inst.is_some_and(|inst| matches!(inst.op, Op::Load(_)));
        let legal = match self.treatments[attachment.kind as usize] {
            Treatment::Keep => return true,
            Treatment::LoadsOnly if is_load() => return true,
            Treatment::Drop | Treatment::LoadsOnly => {
                let name = &self.editor.module.metadata_kinds[attachment.kind as usize];
                self.log.dropped(Subject::other(format!("`!{name}`")));
                return false;
            }
            Treatment::Marker if self.editor.scope().operands(attachment.node).is_empty() => return true,
            Treatment::Marker => Ok(self.editor.tuple(&[])),
            Treatment::Tbaa => self.tbaa(attachment.node),
            Treatment::Profile => self.profile(attachment.node),
            Treatment::Scopes if is_scope_list(self.editor.scope(), attachment.node) => return true,
            Treatment::Scopes => Err(Feature::UncheckedAliasScopes),
            Treatment::StringsOnly => {
                let scope = self.editor.scope();
                let is_plain = scope.tuple(attachment.node).iter().all(|&note| scope.string(note).is_some());
                is_plain.then_some(attachment.node).ok_or(Feature::AnnotationTuples)
            }
            Treatment::MemoryProfile => Ok(self.memory_profile(attachment.node)),
            Treatment::Range if self.goal.lacks(Feature::RangeOnCalls) && !is_load() => Err(Feature::RangeOnCalls),
            Treatment::Range
                if self.goal.lacks(Feature::VectorRange)
                    && inst.is_some_and(|inst| self.editor.types().is_vector(inst.ty)) =>
            {
                Err(Feature::VectorRange)
            }
            Treatment::Range => return true,
        };
        legal.map(|node| attachment.node = node).map_err(|feature| self.log.note(feature)).is_ok()
    }

    /// A struct-path tag is (base type, access type, offset). Before it, the tag was the access type itself.
    fn tbaa(&mut self, tag: Value) -> Result<Value, Feature> {
        let scope = self.editor.scope();
        let is_tuple = |value: Value| scope.node(value).is_some_and(|node| node.kind == NodeKind::Tuple);
        match *scope.tuple(tag) {
            [base, access, _, ..] if is_tuple(base) => {
                let has_sizes = scope.tuple(access).first().is_some_and(|&first| is_tuple(first));
                if has_sizes && self.goal.lacks(Feature::SizedTbaa) {
                    return Err(Feature::SizedTbaa);
                }
                if self.goal.has(Feature::StructPathTbaa) {
                    return Ok(tag);
                }
                self.log.note(Feature::StructPathTbaa);
                Some(access).filter(|&access| is_tuple(access)).ok_or(Feature::StructPathTbaa)
            }
            [_, ..] if self.goal.gains(Feature::StructPathTbaa) => {
                let operands = scope.tuple(tag).to_vec();
                self.log.rewritten(Subject::other("a scalar TBAA tag"));
                Ok(*self.tags.entry(tag).or_insert_with(|| {
                    let offset = self.editor.wrapped_int(TypeId::I64, 0);
                    let [name, parent, is_constant] = operands[..] else {
                        return self.editor.tuple(&[tag, tag, offset]);
                    };
                    let ty = self.editor.tuple(&[name, parent]);
                    self.editor.tuple(&[ty, ty, offset, is_constant])
                }))
            }
            _ => Ok(tag),
        }
    }

    /// Each context has a stack and a verdict. What may follow them has changed with nearly every release.
    fn memory_profile(&mut self, node: Value) -> Value {
        let scope = self.editor.scope();
        let contexts = scope.tuple(node).iter().map(|&context| scope.tuple(context));
        if contexts.clone().all(|context| context.len() <= 2) {
            return node;
        }
        let shortened: Vec<Vec<_>> = contexts.map(|context| context.iter().copied().take(2).collect()).collect();
        let contexts: Vec<_> = shortened.iter().map(|context| self.editor.tuple(context)).collect();
        self.log.dropped(Subject::other("the sizes and tags in `!memprof`"));
        self.editor.tuple(&contexts)
    }

    fn profile(&mut self, node: Value) -> Result<Value, Feature> {
        const KINDS: [&str; 4] = ["branch_weights", "VP", "function_entry_count", "synthetic_function_entry_count"];
        let scope = self.editor.scope();
        let says = |value: Value, text: &str| scope.string(value).is_some_and(|own| own == text);
        match *scope.tuple(node) {
            [kind, ..] if self.goal.loses(Feature::AnyProfileKind) && !KINDS.iter().any(|known| says(kind, known)) => {
                Err(Feature::AnyProfileKind)
            }
            [kind, ..] if self.goal.lacks(Feature::UnknownWeights) && says(kind, "unknown") => {
                Err(Feature::UnknownWeights)
            }
            [kind, ..]
                if self.goal.lacks(Feature::SyntheticEntryCounts) && says(kind, "synthetic_function_entry_count") =>
            {
                Err(Feature::SyntheticEntryCounts)
            }
            [kind, count, _, ..]
                if self.goal.lacks(Feature::EntryCountImports) && says(kind, "function_entry_count") =>
            {
                self.log.note(Feature::EntryCountImports);
                Ok(self.editor.tuple(&[kind, count]))
            }
            [kind, origin, ref weights @ ..]
                if self.goal.lacks(Feature::ExpectedWeights) && says(origin, "expected") =>
            {
                let operands = [&[kind], weights].concat();
                self.log.note(Feature::ExpectedWeights);
                Ok(self.editor.tuple(&operands))
            }
            _ => Ok(node),
        }
    }
}
