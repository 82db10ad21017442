//! Ends the descendants that have left their process group, as daemons do. Linux can make them our children.

use std::fs;

use bstr::ByteSlice;
use rustix::process::{self, Pid, Signal, WaitOptions};

pub struct Orphans {
    /// A shell that replaces itself with bcshift hands down its own children.
    inherited: Vec<Pid>,
}

impl Orphans {
    pub fn adopt() -> Self {
        // Emulators refuse this. Process groups are still ended there.
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: children() }
    }

    /// No program may be under watch any more. Each that is ended leaves its own children to us.
    pub fn end(&self) {
        loop {
            let mut orphans = children();
            orphans.retain(|orphan| !self.inherited.contains(orphan));
            orphans.retain(|&orphan| process::kill_process(orphan, Signal::KILL).is_ok());
            orphans.retain(|&orphan| process::waitpid(Some(orphan), WaitOptions::empty()).is_ok());
            if orphans.is_empty() {
                return;
            }
        }
    }
}

/// Those outside our own process group, which no program that we start is in.
fn children() -> Vec<Pid> {
    let child = |entry: fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // proc_pid_stat(5): the name in parentheses is followed by the state, the parent and the group.
        let status = fs::read(entry.path().join("stat")).ok()?;
        let mut fields = status.rsplit_once_str(")")?.1.to_str().ok()?.split_whitespace().skip(1);
        let parent = Pid::from_raw(fields.next()?.parse().ok()?)?;
        let group = Pid::from_raw(fields.next()?.parse().ok()?)?;
        (parent == process::getpid() && group != process::getpgrp()).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
