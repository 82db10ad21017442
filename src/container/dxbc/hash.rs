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

#[cfg(test)]
mod tests {
    use rstest::rstest;

    /// DXC's own functions gave these for the bytes 0, 1, 2 and so on. From 56 on, the padding needs a block more.
    #[rstest]
    #[case(0, "140d60f6b775e2ba4e4abed401b2e9a1", "16804fd43fc91f11f6f788e4b776160e")]
    #[case(55, "842e55534ba93daa93e94bd5af9b0c03", "889e106c57c88d883195e521e107b33f")]
    #[case(56, "00f9cc964ff2ec81959d4a3f092ce63f", "5d82668255fbf6476494f41fdf80dfff")]
    #[case(200, "4f00219611b1e112f7e7cbd15d64269a", "b541429994d66852364242f7cd68075e")]
    fn the_hashes_are_those_of_dxc(#[case] length: u8, #[case] retail: &str, #[case] debug: &str) {
        let bytes: Vec<u8> = (0..length).collect();
        let hashes = [super::retail(&bytes), super::debug(&bytes)];
        assert_eq!(hashes.map(|hash| format!("{:032x}", u128::from_be_bytes(hash))), [retail, debug]);
    }
}
