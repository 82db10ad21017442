//! Universal Mach-O files, which hold an object, an archive or bitcode for each architecture (`mach-o/fat.h`).

use object::{Endianness, macho};

use super::field::Field;
use super::layer::{Listed, Table};
use crate::error::Result;

const HEADER_BYTES: usize = 8;
/// `lipo` and LLVM's reader both reject an alignment above 2^15.
const GREATEST_ALIGNMENT_LOG2: usize = 15;

fn word(offset: usize) -> Field {
    Field::new(offset, 4, Endianness::Big)
}

/// Java's class files have the same magic number. Their version, 45 or more, is where the count of slices would be.
pub fn is_java_class(file: &[u8]) -> bool {
    word(4).get(file).is_ok_and(|count| count >= 45)
}

pub fn read(file: &[u8]) -> Result<Table<'_>> {
    let is_64_bit = word(0).get(file)? == macho::FAT_MAGIC_64 as usize;
    let (entry_bytes, offset_bytes) = if is_64_bit { (32, 8) } else { (20, 4) };
    let count = word(4).get(file)?;
    let mut entries = Vec::new();
    for start in (0..count).map(|index| HEADER_BYTES + index * entry_bytes) {
        // After the CPU type and subtype come the offset, the size and the alignment's logarithm.
        let field = Field::new(start + 8, offset_bytes, Endianness::Big);
        let alignment_log2 = word(field.next().end()).get(file)?;
        if alignment_log2 > GREATEST_ALIGNMENT_LOG2 {
            return Err(super::damaged("universal file", format_args!("a slice is aligned to 2^{alignment_log2}")));
        }
        entries.push(Listed { field, range: field.range(file)?, alignment: 1 << alignment_log2 });
    }
    Ok(Table { file, header_bytes: (HEADER_BYTES + count * entry_bytes).min(file.len()), entries })
}
