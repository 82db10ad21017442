//! The number by which ThinLTO knows a global across modules.

use md5::{Digest, Md5};

use crate::ir::{Attachment, Global, Module, Scope};
use crate::legalize::{Log, Subject};

/// LLVM 23 attaches the number to each definition, where it outlasts a change of name or linkage. In a file with no
/// list of these numbers, the summary's come from the names. An attachment that disagreed would make the global dead.
pub fn drop_outdated(module: &mut Module, log: &mut Log) {
    let Some(kind) = module.metadata_kind("guid") else { return };
    let is_outdated = |scope: Scope, global: &Global, attachment: &Attachment| {
        let number = || scope.wrapped_unsigned(*scope.tuple(attachment.node).first()?);
        attachment.kind == kind && number() != Some(of(global, &module.source_filename))
    };
    let mut outdated = module.select_globals(|global| {
        global.attachments.iter().any(|attachment| is_outdated(Scope { module, body: None }, global, attachment))
    });
    let bodies = module.bodies.iter().filter(|body| {
        body.attachments.iter().any(|attachment| is_outdated(module.scope_of(body), &module[body.function], attachment))
    });
    outdated.extend(bodies.map(|body| body.function));
    for id in outdated {
        module[id].attachments.retain(|attachment| attachment.kind != kind);
        if let Ok(index) = module.bodies.binary_search_by_key(&id, |body| body.function) {
            module.bodies[index].attachments.retain(|attachment| attachment.kind != kind);
        }
        log.place = Some(id);
        log.dropped(Subject::other("a `!guid` from before its global was renamed"));
    }
    log.place = None;
}

fn of(global: &Global, source_filename: &[u8]) -> u64 {
    let mut hasher = Md5::new();
    if global.linkage.is_local() {
        hasher.update(if source_filename.is_empty() { b"<unknown>" } else { source_filename });
        hasher.update(";");
    }
    let hash = hasher.chain_update(global.name.strip_prefix(b"\x01").unwrap_or(&global.name)).finalize();
    u128::from_le_bytes(hash.into()) as u64
}

/// The number of a type that has this name.
pub fn hash_of_name(name: &[u8]) -> u64 {
    u128::from_le_bytes(Md5::digest(name).into()) as u64
}
