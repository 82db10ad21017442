//! Runs other programs, within limits, and leaves none of them behind.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result, bail};
use signal_hook::{consts, flag, low_level};

use crate::limits;

/// While there is one, a signal that would end bcshift first ends the programs that it has started. They are in
/// process groups of their own, which Ctrl-C does not reach.
pub struct Supervisor {
    timeout: Duration,
    /// The signal that has arrived, or 0.
    signal: Arc<AtomicUsize>,
    /// Until the first program is started, and after the last, a signal has its usual effect.
    is_idle: Arc<AtomicBool>,
    #[cfg(target_os = "linux")]
    orphans: super::orphans::Orphans,
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub enum Ending {
    /// By itself, or through a crash.
    Ended(ExitStatus),
    TimedOut(Duration),
    PrintedTooMuch,
    NotStarted(io::Error),
}

impl Supervisor {
    pub fn new(timeout: Duration) -> Result<Self> {
        let signal = Arc::default();
        let is_idle = Arc::new(AtomicBool::new(true));
        let numbers = consts::TERM_SIGNALS.iter().copied();
        // A handler would undo `nohup`, which takes standard error away from the terminal.
        #[cfg(unix)]
        let numbers = numbers.chain(io::IsTerminal::is_terminal(&io::stderr()).then_some(consts::SIGHUP));
        for number in numbers {
            flag::register_conditional_default(number, Arc::clone(&is_idle))?;
            flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self {
            timeout,
            signal,
            is_idle,
            #[cfg(target_os = "linux")]
            orphans: super::orphans::Orphans::adopt(),
        })
    }

    /// Fails once a signal has arrived, so that the work in hand unwinds and removes its scratch folders.
    pub fn check_interrupt(&self) -> Result<()> {
        if self.signal.load(Ordering::Relaxed) != 0 {
            bail!("interrupted");
        }
        Ok(())
    }

    pub fn run(&self, mut command: Command) -> Result<Finished> {
        self.is_idle.store(false, Ordering::SeqCst);
        // A pipe would stay open for as long as any descendant lives.
        let capture = || tempfile::tempfile().context("cannot make a temporary file");
        let stdout = capture()?;
        let stderr = capture()?;
        command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ending = match command.spawn() {
            Ok(child) => self.watch(Group(child), [&stdout, &stderr])?,
            Err(error) => Ending::NotStarted(error),
        };
        Ok(Finished { ending, stdout: contents(stdout)?, stderr: contents(stderr)? })
    }

    fn watch(&self, mut group: Group, [stdout, stderr]: [&File; 2]) -> Result<Ending> {
        const PAUSE: Duration = Duration::from_millis(2);
        let start = Instant::now();
        loop {
            self.check_interrupt()?;
            let status = group.0.try_wait()?;
            if stdout.metadata()?.len() + stderr.metadata()?.len() > limits::PRINTED_BYTES {
                return Ok(Ending::PrintedTooMuch);
            }
            match status {
                Some(status) => return Ok(Ending::Ended(status)),
                None if start.elapsed() >= self.timeout && start.elapsed() >= self.timeout + group.time_in_queue() => {
                    return Ok(Ending::TimedOut(self.timeout));
                }
                None => thread::sleep(PAUSE),
            }
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        self.orphans.end();
        self.is_idle.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.signal.load(Ordering::SeqCst) {
            // A shell stops its script only if the command has died of the signal.
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A program and all that it has started.
struct Group(Child);

impl Group {
    /// How long the program has waited for a processor, which Linux alone tells (Documentation/scheduler/sched-stats).
    /// Without this allowance, a busy machine would turn a slow tool into a hang.
    fn time_in_queue(&self) -> Duration {
        let statistics = fs::read_to_string(format!("/proc/{}/schedstat", self.0.id())).unwrap_or_default();
        Duration::from_nanos(statistics.split(' ').nth(1).and_then(|field| field.parse().ok()).unwrap_or(0))
    }
}

impl Drop for Group {
    /// Each call fails if there is nothing left to end.
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(limits::PRINTED_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Ending {
    /// The exit status of a program that chose its own.
    pub fn code(&self) -> Option<i32> {
        match self {
            Self::Ended(status) => status.code(),
            _ => None,
        }
    }

    pub fn was_stopped(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::PrintedTooMuch)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(status) => match status.code() {
                Some(code) => write!(f, "exit status {code}"),
                // Whether there is a core is up to the system, and no part of a program's result.
                None => f.write_str(&status.to_string().replace(" (core dumped)", "").replace(':', "")),
            },
            Self::TimedOut(limit) => write!(f, "no answer in {} s", limit.as_secs()),
            Self::PrintedTooMuch => write!(f, "stopped after printing {} MiB", limits::PRINTED_BYTES >> 20),
            Self::NotStarted(error) => write!(f, "cannot be started: {error}"),
        }
    }
}
