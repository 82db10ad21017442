//! Settings that the source release acts on and the target ignores. Earlier rules have translated those that can be.

use std::borrow::Cow;

use bstr::BStr;
use strum::EnumCount;

use crate::driver::Treatment::RefusedUnlessAllowed as allowed;
use crate::driver::prelude::*;
use crate::version::tables::{SETTINGS, Setting};
use crate::version::{Concern, Holder};

/// The rule for all settings of one concern, whatever holds them.
macro_rules! ignored {
    ($id:literal, $concern:ident, $construct:literal, $treatment:expr, $why:literal) => {
        Rule {
            id: $id,
            kind: Meaning,
            applies: other($construct).only_if(|conversion| lost(conversion, Concern::$concern).next().is_some()),
            machines: Machines::All,
            treatment: $treatment,
            why: $why,
            evidence: "the strings in each release's library, as listed in versions/tables/settings.toml",
            hooks: &[
                Hook::Header {
                    stage: Stage::Planning,
                    when: Named(|query, _| in_header(query, Concern::$concern).next().map(subject)),
                    fix: Some(|rewriter| remove_from_header(rewriter, Concern::$concern)),
                },
                Hook::Attributes {
                    when: Named(|query, set| in_set(query, set, Concern::$concern).map(|(_, own)| subject(own))),
                    fix: Some(|query, set, _| remove_from_set(query, set, Concern::$concern)),
                },
                Hook::Attachment {
                    kinds: |query, name| is_lost_attachment(query, name, Concern::$concern),
                    when: Named(|_, attached| Some(Subject::MetadataKind(attached.kind))),
                    fix: Some(|_, _| Repair::Removed),
                },
            ],
        }
    };
}

pub static RULES: &[Rule] = &[
    ignored!(
        "ignored-hints",
        Hint,
        "a setting that only informs the optimizer, and that the target ignores",
        Treatment::Dropped,
        "The code is as right without it."
    ),
    ignored!(
        "ignored-abi",
        Abi,
        "a setting that decides how functions are called",
        allowed("the code follows the default convention, and cannot be called as before"),
        "The target would compile a function that other code calls, or is called by, in another way."
    ),
    ignored!(
        "ignored-placement",
        Placement,
        "a setting that decides where a symbol goes in the object file",
        allowed("the object file has the default sections, imports and exports"),
        "A linker script or a loader would look for the symbol in vain."
    ),
    ignored!(
        "ignored-instrumentation",
        Instrumentation,
        "a setting that leaves room or calls for a tracer",
        allowed("no function can be traced or patched that way"),
        "A tool would patch code that has no room for it."
    ),
    ignored!(
        "ignored-diagnostics",
        Diagnostic,
        "a request to diagnose a call",
        Treatment::Lost,
        "A call that should have stopped the build is compiled. `_FORTIFY_SOURCE` uses such calls only for what it \
         would also catch at run time."
    ),
    ignored!(
        "stack-protection",
        StackProtector,
        "a protection of the stack",
        allowed("the stack is protected only as the target does by default"),
        "A separate stack, or the place of the canary, would be lost without a word."
    ),
    ignored!(
        "control-flow-integrity",
        ControlFlow,
        "a check of indirect calls",
        allowed("indirect calls are not checked, and callers that do check them trap"),
        "The target emits neither the checks nor the tables and hashes that they compare with."
    ),
    ignored!(
        "branch-protection",
        BranchProtection,
        "a protection of branches and returns",
        allowed("branch targets are not marked, and pointers not signed"),
        "Where the processor enforces it, an unmarked target faults; elsewhere the protection is gone."
    ),
    ignored!(
        "speculation-hardening",
        Speculation,
        "a mitigation of speculative execution",
        allowed("the code is open to that side channel"),
        "The target has no load hardening or return thunks that a module can ask for."
    ),
    ignored!(
        "shadow-stack",
        ShadowStack,
        "a shadow stack",
        allowed("return addresses are kept on the ordinary stack alone"),
        "The target would not keep return addresses apart."
    ),
    ignored!(
        "memory-tagging",
        MemoryTagging,
        "the tagging of memory",
        allowed("the memory is not tagged"),
        "The target would not tag it, so no overflow would be caught."
    ),
    ignored!(
        "register-zeroing",
        RegisterZeroing,
        "the zeroing of registers on return",
        allowed("registers keep their values on return"),
        "Secrets would stay in registers."
    ),
    ignored!(
        "code-model",
        CodeModel,
        "the code model of the module",
        allowed("the code model is what the back end is told on its command line"),
        "Addresses that need more bits would fail to link."
    ),
    ignored!(
        "noipa",
        Interprocedural,
        "a function that its callers may not look into",
        allowed("the optimizer may use what it finds in the function"),
        "Nothing older stops every interprocedural optimization."
    ),
];

fn is_lost(conversion: &Conversion, setting: &Setting) -> bool {
    let arch = conversion.triple.arch();
    !setting.is_acted_on(conversion.release, arch) && setting.is_acted_on(conversion.source, arch)
}

fn lost(conversion: &Conversion, concern: Concern) -> impl Iterator<Item = &'static Setting> {
    concern.settings().filter(|setting| is_lost(conversion, setting))
}

/// [`lost`] for each concern. Most settings are not.
struct Lost([Vec<&'static Setting>; Concern::COUNT]);

fn lost_in<'a>(query: &Query<'a>, concern: Concern) -> impl Iterator<Item = &'static Setting> + use<'a> {
    let all = query.derived(|conversion| {
        let mut by_concern = [const { Vec::new() }; Concern::COUNT];
        for setting in SETTINGS.iter().filter(|setting| is_lost(conversion, setting)) {
            by_concern[setting.concern as usize].push(setting);
        }
        Lost(by_concern)
    });
    all.0[concern as usize].iter().copied()
}

fn subject(setting: &'static Setting) -> Subject {
    let Setting { name, holder, since, .. } = *setting;
    let construct = match holder {
        Holder::Keyword => format!("the `{name}` attribute"),
        Holder::String => format!("the attribute \"{name}\""),
        Holder::ModuleFlag => format!("the module flag \"{name}\""),
        Holder::Attachment | Holder::NamedMetadata => format!("`!{name}`"),
    };
    Subject::since(construct, setting.until.is_none().then_some(since))
}

fn flag_text<'a>(scope: Scope<'a>, name: &str) -> Option<Cow<'a, BStr>> {
    let value = *scope.module_flag(name)?.get(2)?;
    Some(match (scope.string(value), scope.wrapped_unsigned(value)) {
        (Some(text), _) => Cow::Borrowed(text),
        (_, number) => Cow::Owned(number.map(|number| number.to_string()).unwrap_or_default().into()),
    })
}

fn in_header<'a>(query: &'a Query, concern: Concern) -> impl Iterator<Item = &'static Setting> + 'a {
    lost_in(query, concern).filter(|setting| match setting.holder {
        Holder::ModuleFlag => flag_text(query.scope, setting.name).is_some_and(|value| !setting.is_inert(&value)),
        Holder::NamedMetadata => !query.module.named_list(setting.name).is_empty(),
        _ => false,
    })
}

fn remove_from_header(rewriter: &mut HeaderRewriter, concern: Concern) -> bool {
    let found: Vec<_> = in_header(&rewriter.query(), concern).collect();
    for (position, setting) in found.into_iter().enumerate() {
        match setting.holder {
            Holder::ModuleFlag => rewriter.remove_module_flag(setting.name),
            _ => rewriter.named_lists.retain(|list| list.name != setting.name),
        }
        // The driver logs the first.
        if position > 0 {
            rewriter.log.note_about(subject(setting));
        }
    }
    true
}

/// The position of an attribute, and its row.
fn in_set(query: &Query, set: &AttributeSet, concern: Concern) -> Option<(usize, &'static Setting)> {
    if set.slot != Slot::FUNCTION {
        return None;
    }
    lost_in(query, concern).find_map(|setting| {
        let is_it = |attribute: &Attribute| match (attribute, setting.holder) {
            (Attribute::Known(kind, _), Holder::Keyword) => kind.name() == setting.name,
            (Attribute::Text(key, value), Holder::String) => key == setting.name && !setting.is_inert(value),
            _ => false,
        };
        Some((set.attributes.iter().position(is_it)?, setting))
    })
}

fn remove_from_set(query: &Query, set: &mut AttributeSet, concern: Concern) -> bool {
    in_set(query, set, concern).map(|(position, _)| set.attributes.remove(position)).is_some()
}

fn is_lost_attachment(query: &Query, name: &[u8], concern: Concern) -> bool {
    lost_in(query, concern).any(|own| own.holder == Holder::Attachment && own.name.as_bytes() == name)
}
