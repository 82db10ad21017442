use rstest::rstest;

use super::*;

fn edge_values() -> impl Iterator<Item = u64> {
    (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, 0x5A5A_A5A5_3C3C_C3C3 >> bit]).chain([u64::MAX])
}

#[test]
fn the_fast_vbr6_agrees_with_the_general_one() {
    let (mut fast, mut general) = (BitWriter::default(), BitWriter::default());
    for value in edge_values() {
        fast.append(|bits| bits.vbr6(value));
        general.append(|bits| bits.vbr(value, 6));
    }
    let bytes = fast.finish();
    assert_eq!(bytes, general.finish());
    let mut reader = BitReader::new(&bytes);
    for value in edge_values() {
        assert_eq!(reader.vbr6(), value);
    }
}

#[test]
fn a_list_of_any_length_reads_back_and_ends_where_it_should() {
    let values: Vec<_> = edge_values().collect();
    for list in (1..6).flat_map(|length| values.windows(length)) {
        let mut writer = BitWriter::default();
        writer.append(|bits| bits.vbr6_list(list));
        writer.append(|bits| bits.fixed(0x1234, 16));
        let (bytes, mut read) = (writer.finish(), vec![0; list.len()]);
        let mut reader = BitReader::new(&bytes);
        reader.vbr6_list(&mut read);
        assert_eq!((read.as_slice(), reader.fixed(16)), (list, 0x1234));
    }
}

#[test]
fn an_endless_number_overruns_the_cursor() {
    let mut reader = BitReader::new(&[0xFF; 64]);
    reader.vbr6();
    assert!(reader.is_overrun());
}

#[rstest]
#[case(0, 0)]
#[case(1, 2)]
#[case(-1, 3)]
#[case(i64::MAX, u64::MAX - 1)]
#[case(i64::MIN, 1)]
fn signs_fold_into_the_lowest_bit(#[case] value: i64, #[case] folded: u64) {
    assert_eq!(fold_sign(value), folded);
    assert_eq!(unfold_sign(folded), value);
}

#[rstest]
#[case::fits(&[5, 97, 95])]
#[case::too_wide(&[8, 97])]
#[case::not_char6(&[1, 32])]
#[case::too_short(&[])]
fn a_record_reads_back_whether_or_not_it_fits_its_abbreviation(#[case] operands: &[u64]) {
    const NAME: Abbreviation =
        Abbreviation { index: 0, code: 7, operands: &[Encoding::Fixed(3), Encoding::Array, Encoding::Char6] };
    let mut writer = BlockWriter::top_level(*b"test", 0);
    writer.block(9, 3, |writer| {
        writer.define(&[NAME]);
        writer.abbreviated(&NAME, operands);
    });
    let bytes = writer.finish();

    let mut block = Subblock::at_top_level(&bytes, 4).unwrap().unwrap().open_alone();
    let mut record = Record::default();
    assert!(matches!(block.next(&mut record), Ok(Some(Entry::Record))));
    assert_eq!((record.code, record.operands()), (7, operands));
    assert!(matches!(block.next(&mut record), Ok(None)));
}
