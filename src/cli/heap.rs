//! Has glibc's allocator use huge pages for a large module whose bodies are all held.
//!
//! Such a conversion touches each page of fresh memory once, and huge pages save most of the faults;
//! docs/performance.md has the gain. glibc asks for them only if the environment says so before the program starts.
#![expect(unsafe_code, reason = "two system settings that no safe interface offers")]

use rustix::mm::{Advice, madvise};

const HUGE_PAGE: usize = 2 << 20;
/// glibc maps a larger block apart from its heap, whatever it is told.
const LARGEST_BLOCK: usize = 15 * HUGE_PAGE;
/// About how many bytes of memory a byte of bitcode becomes, at the most.
const EXPANSION: usize = 12;
const LARGEST_SHARE: usize = 8 * LARGEST_BLOCK;

/// Prepares the calling thread's heap for its share of a file.
pub fn prepare(file_bytes: usize) {
    // Half of a thread's last huge page goes to waste, which a small share would feel.
    if file_bytes < HUGE_PAGE / 2 {
        return;
    }
    let share = file_bytes.saturating_mul(EXPANSION).min(LARGEST_SHARE);
    for (setting, bytes) in [
        (libc::M_MMAP_THRESHOLD, LARGEST_BLOCK + HUGE_PAGE),
        (libc::M_TRIM_THRESHOLD, 2 * LARGEST_SHARE),
        (libc::M_TOP_PAD, LARGEST_BLOCK),
    ] {
        // SAFETY: `mallopt` takes no pointer, and locks the allocator while it changes a setting.
        unsafe { libc::mallopt(setting, bytes as libc::c_int) };
    }
    // These come from the untouched top of the heap, and go back to it with the advice still in force.
    let blocks: Vec<_> = (0..share.div_ceil(LARGEST_BLOCK)).map(|_| buffer(LARGEST_BLOCK)).collect();
    drop(blocks);
}

/// An empty buffer, whose room is in huge pages wherever a whole one fits.
fn buffer(capacity: usize) -> Vec<u8> {
    let mut buffer = Vec::<u8>::with_capacity(capacity);
    let room = buffer.spare_capacity_mut();
    if let Some(pages) = room.get_mut(room.as_ptr().align_offset(HUGE_PAGE)..).filter(|rest| rest.len() >= HUGE_PAGE) {
        // SAFETY: the range lies in the buffer, and this advice changes neither its contents nor its addresses.
        // A kernel without huge pages declines, which changes nothing but the speed.
        let _ =
            unsafe { madvise(pages.as_mut_ptr().cast(), pages.len() / HUGE_PAGE * HUGE_PAGE, Advice::LinuxHugepage) };
    }
    buffer
}
