//! The blocks and records of a file, parsed from what `bcshift dump` prints.

use crate::command::bcshift_reading;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub name: String,
    pub operands: Vec<u64>,
    /// The operands at its end that were printed as a string.
    pub text: String,
}

pub enum Entry {
    Record(Record),
    Block(Block),
}

pub struct Block {
    pub name: String,
    pub entries: Vec<Entry>,
}

impl Block {
    pub fn module_of(bitcode: &[u8]) -> Self {
        let text = bcshift_reading(bitcode, &["dump", "-"]).text();
        let mut lines = text.lines().map(str::trim_start).skip_while(|&line| line != "MODULE {").skip(1);
        Self::parse("MODULE", &mut lines)
    }

    fn parse<'a>(name: &str, lines: &mut impl Iterator<Item = &'a str>) -> Self {
        let mut entries = Vec::new();
        while let Some(line) = lines.next().filter(|&line| line != "}") {
            entries.push(match line.strip_suffix(" {") {
                Some(name) => Entry::Block(Self::parse(name, lines)),
                None => {
                    let (numbers, text) = line.split_once(" \"").unwrap_or((line, ""));
                    let mut words = numbers.split(' ');
                    let name = words.next().unwrap().into();
                    let operands = words.map(|word| word.parse().unwrap()).collect();
                    Entry::Record(Record { name, operands, text: text.trim_end_matches('"').into() })
                }
            });
        }
        Self { name: name.into(), entries }
    }

    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.entries.iter().filter_map(|entry| if let Entry::Record(record) = entry { Some(record) } else { None })
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.entries.iter().filter_map(|entry| if let Entry::Block(block) = entry { Some(block) } else { None })
    }

    /// Every record with this name in the blocks with that name, at any depth.
    pub fn find(&self, block: &str, name: &str) -> Vec<&Record> {
        let own = self.records().filter(|record| self.name == block && record.name == name);
        own.chain(self.blocks().flat_map(|inner| inner.find(block, name))).collect()
    }
}
