//! The fixed header of a library, which says what it is for and where its four sections are.

use crate::container::field::Field;

pub const MAGIC: &[u8] = b"MTLB";
pub const BYTES: usize = 88;

/// Set in the format's major version for macOS, in the kind for a stub, and in the platform for 64-bit code.
const MACOS_BIT: u16 = 1 << 15;
const HIGH_BIT: u8 = 1 << 7;
/// Older formats have zeros where the platform and its version are.
const FIRST_WITH_PLATFORM: Format = [1, 2, 6];

const KINDS: [&str; 4] = ["executable", "Core Image", "dynamic", "symbol companion"];
/// Mach-O's numbers, from 1.
const PLATFORMS: [&str; 12] = [
    "macOS",
    "iOS",
    "tvOS",
    "watchOS",
    "bridgeOS",
    "Mac Catalyst",
    "iOS simulator",
    "tvOS simulator",
    "watchOS simulator",
    "DriverKit",
    "visionOS",
    "visionOS simulator",
];
pub const MACOS: u8 = 1;

/// The version of the container's format.
pub type Format = [u16; 3];

pub fn file_size() -> Field {
    Field::little_endian(16, 8)
}

/// Each section has an offset and then a size.
#[derive(Clone, Copy)]
pub enum Section {
    /// Its size leaves out the count that it starts with.
    Functions,
    PublicMetadata,
    PrivateMetadata,
    Modules,
}

impl Section {
    pub fn field(self) -> Field {
        Field::little_endian(file_size().end() + 16 * self as usize, 8)
    }
}

/// What the first sixteen bytes say.
#[derive(Clone, Copy, Default)]
pub struct Identity {
    pub format: Format,
    /// Zero for an ordinary library.
    pub kind: u8,
    /// Zero if it is not known.
    pub platform: u8,
    /// The oldest version of the platform that loads the library. Zeros if it is not known.
    pub oldest_os: (u16, u8, u8),
}

impl Identity {
    pub fn read(header: &[u8]) -> Self {
        let number = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
        let is_macos = number(4) & MACOS_BIT != 0;
        Self {
            format: [number(4) & !MACOS_BIT, number(6), number(8)],
            kind: header[10],
            platform: if is_macos && header[11] == 0 { MACOS } else { header[11] & !HIGH_BIT },
            oldest_os: (number(12), header[14], header[15]),
        }
    }

    pub fn write(self, header: &mut [u8]) {
        let [major, minor, patch] = self.format;
        let major = if self.platform == MACOS { major | MACOS_BIT } else { major };
        header[..4].copy_from_slice(MAGIC);
        header[4..10].copy_from_slice([major, minor, patch].map(u16::to_le_bytes).as_flattened());
        header[10] = self.kind;
        if self.format >= FIRST_WITH_PLATFORM {
            let (major, minor, patch) = self.oldest_os;
            header[11] = self.platform | HIGH_BIT;
            header[12..14].copy_from_slice(&major.to_le_bytes());
            header[14..16].copy_from_slice(&[minor, patch]);
        }
    }

    pub fn kind_name(self) -> String {
        let kind = KINDS.get(usize::from(self.kind & !HIGH_BIT)).unwrap_or(&"unknown");
        format!("{kind}{}", if self.kind & HIGH_BIT == 0 { "" } else { " stub" })
    }

    pub fn platform_name(self) -> Option<&'static str> {
        PLATFORMS.get(usize::from(self.platform).checked_sub(1)?).copied()
    }
}
