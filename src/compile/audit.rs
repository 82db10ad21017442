//! Looks in the PTX for what libNVVM has left out, since it reports success all the same.

use bstr::{BString, ByteSlice};
use hashbrown::HashSet;

use super::failure;
use crate::error::Result;

/// The system calls of the PTX ABI, which the driver defines.
const SYSTEM_CALLS: [&str; 4] = ["vprintf", "malloc", "free", "__assertfail"];

pub fn check(ptx: &str, kernels: &[BString], externs: &[String]) -> Result<()> {
    let entries: HashSet<_> = declared_after(ptx, ".entry").collect();
    let is_missing = |kernel: &&BString| !kernel.to_str().is_ok_and(|name| entries.contains(name));
    let missing: Vec<_> = kernels.iter().filter(is_missing).map(ToString::to_string).collect();
    if !missing.is_empty() {
        return Err(failure(format_args!("libNVVM has left kernels out of the PTX: {}", missing.join(", "))));
    }
    let is_resolved = |name: &&str| SYSTEM_CALLS.contains(name) || externs.iter().any(|allowed| allowed == name);
    let unresolved: Vec<_> = declared_after(ptx, ".extern .func").filter(|name| !is_resolved(name)).collect();
    if !unresolved.is_empty() {
        let advice = "add the files that define them, or name them with --extern if the PTX will be linked";
        return Err(failure(format_args!(
            "the PTX calls functions that nothing defines: {}; {advice}",
            unresolved.join(", ")
        )));
    }
    Ok(())
}

/// The name of each function that a directive declares. Its result may stand in between, in parentheses.
fn declared_after<'a>(ptx: &'a str, directive: &'a str) -> impl Iterator<Item = &'a str> {
    ptx.lines().filter(|line| line.starts_with('.') && !line.starts_with(".file")).filter_map(move |line| {
        let rest = line.split_once(directive)?.1.trim_start();
        let rest = if rest.starts_with('(') { rest.split_once(')')?.1.trim_start() } else { rest };
        rest.split(['(', ' ', '\t', ';']).next()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const PTX: &str = "\
// .entry commented(
.extern .func  (.param .b32 func_retval0) vprintf
.extern .func  (.param .b32 func_retval0) helper
.extern .func other()
.visible .entry scale_all(
";

    #[test]
    fn a_missing_kernel_is_named() {
        let kernels = ["scale_all", "scale", "commented"].map(BString::from);
        assert!(check(PTX, &kernels, &[]).unwrap_err().to_string().ends_with("PTX: scale, commented"));
    }

    #[test]
    fn a_call_is_unresolved_unless_the_driver_or_the_user_answers_for_it() {
        assert!(check(PTX, &[], &[]).unwrap_err().to_string().contains("defines: helper, other;"));
        check(PTX, &["scale_all".into()], &["helper".into(), "other".into()]).unwrap();
    }
}
