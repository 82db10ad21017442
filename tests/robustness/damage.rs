//! Changes one record of a file and leaves the bitstream around it intact.
//!
//! Most flipped bits derail the decoder at once. This kind of damage gets as far as the passes and the writers.

use fastrand::Rng;

use super::stream::Entry;

/// Where counts, widths and ids tend to wrap.
const EXTREMES: [u64; 9] = [0, 1, 255, 1 << 16, (1 << 24) - 1, 1 << 31, u32::MAX as u64, 1 << 63, u64::MAX];

/// Damages an entry, at any depth.
pub fn damage(entries: &mut Vec<Entry>, random: &mut Rng) {
    let total: usize = entries.iter().map(weight).sum();
    let mut remaining = random.usize(..total.max(1));
    let is_chosen = |entry: &Entry| remaining.checked_sub(weight(entry)).map(|rest| remaining = rest).is_none();
    let Some(index) = entries.iter().position(is_chosen) else { return };
    let (other, dice) = (random.usize(..entries.len()), random.u8(..24));
    match (&mut entries[index], dice) {
        (Entry::Block { entries, .. }, 1..) => damage(entries, random),
        (_, 0) => drop(entries.remove(index)),
        (_, 1) => entries.swap(index, other),
        (_, 2) => entries[index] = entries[other].clone(),
        (_, 3) => entries.insert(index, entries[other].clone()),
        (Entry::Record { code, .. }, 4 | 5) => *code = random.u64(..70),
        (Entry::Record { operands, .. }, 6) => operands.truncate(random.usize(..=operands.len())),
        (Entry::Record { operands, .. }, 7 | 8) => operands.push(random.u64(..8)),
        (Entry::Record { operands, blob, .. }, _) => {
            if let Some(byte) = blob.as_mut().and_then(|blob| random.choice(blob.iter_mut())) {
                *byte = random.alphanumeric() as u8;
            } else if let Some(operand) = random.choice(operands.iter_mut()) {
                *operand = near(*operand, random);
            }
        }
    }
}

/// Grows with the operands, but only so far, or the records that hold text would take most of the damage.
fn weight(entry: &Entry) -> usize {
    match entry {
        Entry::Block { entries, .. } => 1 + entries.iter().map(weight).sum::<usize>(),
        Entry::Record { operands, .. } => operands.len().clamp(1, 4),
    }
}

fn near(value: u64, random: &mut Rng) -> u64 {
    match random.u8(..8) {
        0 => EXTREMES[random.usize(..EXTREMES.len())],
        1 | 2 => value ^ 1 << random.u32(..8),
        3 | 4 => value.wrapping_add_signed(random.i64(-3..=3)),
        5 => random.u64(..128),
        _ => random.u64(..=value.saturating_mul(2).max(8)),
    }
}
