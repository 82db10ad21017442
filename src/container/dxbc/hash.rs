//! The hash in a container's header, without which Direct3D 12 does not create the shader (DXC's `DxilHash.cpp`).
//!
//! It is MD5 with another last block: the length stands in the first word and again, scrambled, in the last.

const BLOCK_BYTES: usize = 64;
/// What the last block has room for between its two words of length.
const TAIL_BYTES: usize = 56;
const INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];

pub type Hash = [u8; 16];

/// What the validator signs a shader with.
pub fn retail(bytes: &[u8]) -> Hash {
    let length = bytes.len() as u32;
    hash(bytes, length << 3, length << 1 | 1)
}

/// The same for the debug runtime.
pub fn debug(bytes: &[u8]) -> Hash {
    let length = bytes.len() as u32;
    hash(bytes, length << 4 | 0xF, length << 2 | 0x1000_0000)
}

fn hash(bytes: &[u8], first_word: u32, last_word: u32) -> Hash {
    let (blocks, rest) = bytes.as_chunks::<BLOCK_BYTES>();
    let mut state = INITIAL_STATE;
    md5::block_api::compress(&mut state, blocks);

    let mut padded = [0; BLOCK_BYTES];
    padded[..rest.len()].copy_from_slice(rest);
    padded[rest.len()] = 0x80;
    let mut last = [0; BLOCK_BYTES];
    if rest.len() < TAIL_BYTES {
        last[4..][..TAIL_BYTES].copy_from_slice(&padded[..TAIL_BYTES]);
    } else {
        md5::block_api::compress(&mut state, &[padded]);
    }
    last[..4].copy_from_slice(&first_word.to_le_bytes());
    last[4 + TAIL_BYTES..].copy_from_slice(&last_word.to_le_bytes());
    md5::block_api::compress(&mut state, &[last]);
    std::array::from_fn(|index| state[index / 4].to_le_bytes()[index % 4])
}
