//! A reader of Metal libraries that shares no code with bcshift's, and goes another way.
//!
//! bcshift follows the offsets. This one walks the file from front to back, as Metal.jl's reader does, and panics unless
//! each offset, size and hash says what the walk has found.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::number;

pub type Tags = BTreeMap<String, Vec<u8>>;

#[derive(Debug, PartialEq)]
pub struct Library {
    /// The versions and the platform.
    pub header: Vec<u8>,
    pub functions: Vec<Function>,
    /// The contents of the optional sections, each with its offset modulo 16.
    pub sections: BTreeMap<String, (usize, Vec<u8>)>,
    pub uuid: Option<Vec<u8>>,
}

#[derive(Debug, PartialEq)]
pub struct Function {
    pub name: String,
    /// But for those that only say where and what the module is.
    pub tags: Tags,
    pub public: Tags,
    pub private: Tags,
    pub module: Vec<u8>,
}

struct Cursor<'a> {
    file: &'a [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        self.position += count;
        &self.file[self.position - count..self.position]
    }

    fn tags(&mut self) -> Tags {
        let mut tags = Tags::new();
        loop {
            let name = String::from_utf8(self.take(4).into()).unwrap();
            if name == "ENDT" {
                return tags;
            }
            let size = number(self.take(2));
            assert_eq!(tags.insert(name, self.take(size).into()), None);
        }
    }

    fn sized_tags(&mut self) -> Tags {
        let end = self.position + number(self.take(4));
        let tags = self.tags();
        assert_eq!(self.position, end);
        tags
    }

    /// Reads one thing for each function, and holds the section's place and the functions' offsets to that.
    fn section<T>(&mut self, place: &[u8], offsets: &[usize], mut read: impl FnMut(&mut Self, usize) -> T) -> Vec<T> {
        let start = self.position;
        let mut things = Vec::new();
        for (index, &offset) in offsets.iter().enumerate() {
            assert_eq!(self.position - start, offset);
            things.push(read(self, index));
        }
        assert_eq!((number(&place[..8]), number(&place[8..])), (start, self.position - start));
        things
    }
}

pub fn read(file: &[u8]) -> Library {
    let mut cursor = Cursor { file, position: 0 };
    assert_eq!(cursor.take(4), b"MTLB");
    let header = cursor.take(12).into();
    assert_eq!(number(cursor.take(8)), file.len());
    let [list, public, private, modules] = [(); 4].map(|()| cursor.take(16));

    assert_eq!(number(&list[..8]), cursor.position);
    let count = number(cursor.take(4));
    let mut listed: Vec<_> = (0..count).map(|_| cursor.sized_tags()).collect();
    assert_eq!(number(&list[..8]) + 4 + number(&list[8..]), cursor.position);
    let mut extension = cursor.tags();

    let offsets = |index: usize| listed.iter().map(|tags| number(&tags["OFFT"][8 * index..][..8])).collect::<Vec<_>>();
    let public = cursor.section(public, &offsets(0), |cursor, _| cursor.sized_tags());
    let private = cursor.section(private, &offsets(1), |cursor, _| cursor.sized_tags());
    let modules = cursor.section(modules, &offsets(2), |cursor, index| cursor.take(number(&listed[index]["MDSZ"])));

    let uuid = extension.remove("UUID");
    let mut places: Vec<_> =
        extension.into_iter().map(|(name, place)| (number(&place[..8]), number(&place[8..]), name)).collect();
    places.sort();
    let mut sections = BTreeMap::new();
    for (start, size, name) in places {
        let padding = cursor.take(start - cursor.position);
        assert!(padding.len() < 16 && padding.iter().all(|&byte| byte == 0));
        sections.insert(name, (start % 16, cursor.take(size).into()));
    }
    assert_eq!(cursor.position, file.len());

    let described = listed.drain(..).zip(public).zip(private).zip(modules);
    let functions = described.map(|(((mut tags, public), private), module)| {
        assert_eq!(tags.remove("HASH").unwrap(), Sha256::digest(module)[..]);
        tags.retain(|name, _| name != "OFFT" && name != "MDSZ");
        let name = String::from_utf8(tags.remove("NAME").unwrap().strip_suffix(b"\0").unwrap().into()).unwrap();
        Function { name, tags, public, private, module: module.into() }
    });
    Library { header, functions: functions.collect(), sections, uuid }
}

impl Library {
    /// What stays the same when its modules are converted.
    pub fn description(mut self) -> Self {
        self.functions.iter_mut().for_each(|function| function.module.clear());
        Self { uuid: None, ..self }
    }
}
