//! Converts a large module without holding its bodies: a thread takes each from decoding to encoding.
//!
//! The header and its numbers are frozen while the threads work on a batch of bodies. A body that needs more of them,
//! such as a declaration or a type, is set aside until the batch ends. Batches depend on the input alone, and so do the
//! bytes.

use std::fs::File;
use std::io::{self, Write};

use super::bitcode::Headers;
use super::output::{Output, Part, Spool};
use super::{embedded, legalize};
use crate::container::Kind;
use crate::driver::{Abandoned, Conversion, Stream, Worker};
use crate::ir::{Attributes, Body, GlobalId, Header};
use crate::read::{UnreadBodies, UnreadBody};
use crate::report::{Outcome, Report};
use crate::rules::files;
use crate::version::Feature;
use crate::workers::Workers;
use crate::write::{Blocks, Encoder};
use crate::{Options, limits, read, write};

/// Bytes of input in a batch. Batches grow for as long as few bodies are set aside.
const BATCH_BYTES: std::ops::RangeInclusive<usize> = 1 << 15..=1 << 21;
/// More bytes of function blocks than this go to the spool.
const HELD_BYTES: usize = 1 << 19;

pub enum Failure {
    Abandoned(Abandoned),
    Spool(io::Error),
}

impl From<Abandoned> for Failure {
    fn from(abandoned: Abandoned) -> Self {
        Self::Abandoned(abandoned)
    }
}

/// Whether it is worth reading the header to find out more.
pub fn may_suit(input: &[u8], options: &Options) -> bool {
    input.len() >= options.streams_from_bytes
        && Kind::of(input) == Kind::Bitcode
        && !options.text
        && options.keep.is_empty()
        && options.target.profile.is_none()
        // Older releases need the nodes of a function in the header.
        && options.target.dialect.has(Feature::PackedStrings)
}

/// A guess from the size and the target alone. Most large inputs have opaque pointers.
#[cfg(feature = "cli")]
pub fn is_likely_streamed(input: &[u8], options: &Options) -> bool {
    may_suit(input, options) && options.target.dialect.has(Feature::OpaquePointers)
}

/// Whether a try is likely to succeed. Pointees are inferred from all bodies, and dropped from all at once.
pub fn suits(headers: &Headers, options: &Options) -> bool {
    let [reader] = headers.readers.as_slice() else { return false };
    reader.has_independent_bodies()
        && legalize::writes_typed_pointers(&reader.module, options) == reader.module.typed_pointers
        && embedded::sections(&reader.module).next().is_none()
}

/// For a file that [suits](suits) it. A refusal abandons the try, so that the report is the usual one.
pub fn convert(mut headers: Headers, options: &Options, workers: Workers, spool: Spool) -> Result<Output, Failure> {
    let _span = tracing::info_span!("stream", to = %options.target).entered();
    let (mut module, unread) = headers.readers.swap_remove(0).split();
    let source = module.origin.release();
    let input_types = module.types.ids();
    let input_lists = module.attributes.ids();
    module.budget.clone().share_with(&mut module);
    module.budget.expect_bodies(unread.list.iter().map(size).sum());

    let file = files::File { module_count: 1, summary: None };
    let conversion = legalize::conversion_of(&module, options, workers);
    let selection = legalize::select(&conversion, &file);
    let stream = Stream::begin(&mut module, &conversion, &selection, legalize::plans(file, options))?;
    let encoder = Encoder::new(&module, input_types, conversion.release);
    let mut pipeline = Pipeline { unread: &unread, stream, encoder, workers };
    pipeline.admit(&mut module, &[], input_lists)?;

    let mut lanes: Vec<_> = (0..workers.count()).map(|_| Lane::new(&conversion)).collect();
    let mut written = Written { blocks: Blocks::default(), file: None, spool };
    pipeline.run(&mut module, &mut lanes, &mut written)?;
    Abandoned::unless(!unread.has_skipped(), "a body has a record that no release has")?;

    let legalized = pipeline.stream.finish(&mut module, lanes.into_iter().map(|lane| lane.worker).collect())?;
    let is_accepted = legalized.findings.iter().all(|own| own.outcome != Outcome::Refused && !options.refuses(own));
    Abandoned::unless(is_accepted && !module.budget.is_spent(), "something is refused")?;
    let wrapper = options.target.wrapper(&module, headers.wrapper).filter(|_| options.wrapper);
    let Written { mut blocks, file, .. } = written;
    let [front, back] = pipeline.encoder.finish(module.header, &legalized.usage, &mut blocks).ok_or(NO_IDS)?;

    let byte_count = front.len() + blocks.byte_count() + back.len();
    Abandoned::unless(byte_count < limits::FILE_BYTES, "the output is too large")?;
    let mut parts = vec![Part::Bytes(front)];
    parts.extend(file.map(Part::Spooled));
    parts.extend([std::mem::take(blocks.latest()), back].map(Part::Bytes));
    if let Some([before, after]) = wrapper.map(|wrapper| wrapper.around(byte_count)) {
        parts.insert(0, Part::Bytes(before));
        parts.push(Part::Bytes(after));
    }
    Ok(Output { parts, report: Report::new(source, options.target.to_string(), legalized.findings), _spent: None })
}

const NO_IDS: Abandoned = Abandoned("the header has outgrown its ids");

fn size((_, block): &UnreadBody) -> usize {
    block.extent().len()
}

struct Pipeline<'a> {
    unread: &'a UnreadBodies<'a>,
    stream: Stream<'a>,
    encoder: Encoder,
    workers: Workers,
}

/// What one thread reuses from body to body.
struct Lane {
    body: Body,
    reading: read::Scratch,
    worker: Worker,
    writing: write::Scratch,
}

impl Lane {
    fn new(conversion: &Conversion) -> Self {
        let worker = Worker::new(conversion);
        Self { body: Body::default(), reading: read::Scratch::default(), worker, writing: write::Scratch::default() }
    }
}

/// A function, and the contents of its block.
type Encoded = (GlobalId, Vec<u8>);

/// How far a body has come when its batch ends.
enum Progress {
    Encoded(Vec<u8>),
    SetAside(Box<Body>),
}

impl Pipeline<'_> {
    fn run(&mut self, header: &mut Header, lanes: &mut [Lane], written: &mut Written) -> Result<(), Failure> {
        let _span = tracing::debug_span!("bodies").entered();
        let mut rest = self.unread.list.as_slice();
        let mut batch_bytes = *BATCH_BYTES.start();
        let mut previous = Vec::new();
        while !rest.is_empty() {
            let mut bytes = 0;
            let count = rest.iter().take_while(|body| {
                let has_room = bytes < batch_bytes;
                bytes += size(body);
                has_room
            });
            let batch;
            (batch, rest) = rest.split_at(count.count());
            let (stored, converted) =
                self.workers.join(|| written.extend(previous), || self.run_batch(header, batch, lanes));
            stored.map_err(Failure::Spool)?;
            let set_aside_bytes;
            (previous, set_aside_bytes) = converted?;
            // What is set aside is held as IR, at several times its size.
            batch_bytes = if set_aside_bytes <= 4 * BATCH_BYTES.start() { batch_bytes * 2 } else { batch_bytes / 2 };
            batch_bytes = batch_bytes.clamp(*BATCH_BYTES.start(), *BATCH_BYTES.end());
        }
        written.extend(previous).map_err(Failure::Spool)
    }

    /// Returns its blocks, and how many of its bytes were set aside.
    fn run_batch(
        &mut self,
        header: &mut Header,
        batch: &[UnreadBody],
        lanes: &mut [Lane],
    ) -> Result<(Vec<Encoded>, usize), Abandoned> {
        let mut encoded = Vec::with_capacity(batch.len());
        let mut set_aside = Vec::new();
        let mut set_aside_bytes = 0;
        let progress =
            self.workers.map_by_size(batch.to_vec(), size, lanes, |lane, unread| self.convert(header, unread, lane));
        for (unread, progress) in batch.iter().zip(progress) {
            encoded.push(match progress? {
                Progress::Encoded(contents) => Some(contents),
                Progress::SetAside(body) => {
                    set_aside.push(*body);
                    set_aside_bytes += size(unread);
                    None
                }
            });
        }
        let mut late = self.finish_set_aside(header, set_aside, lanes)?.into_iter();
        let contents = encoded.into_iter().filter_map(|contents| contents.or_else(|| late.next()));
        Ok((batch.iter().map(|&(function, _)| function).zip(contents).collect(), set_aside_bytes))
    }

    fn convert(&self, header: &Header, unread: UnreadBody, lane: &mut Lane) -> Result<Progress, Abandoned> {
        let is_read = self.unread.read(header, unread, &mut lane.body, &mut lane.reading);
        Abandoned::unless(is_read, "a body cannot be read alone")?;
        self.stream.rewrite(header, &mut lane.body, &mut lane.worker)?;
        if !self.stream.covers(&lane.body) || !self.encoder.covers(header, &lane.body) {
            return Ok(Progress::SetAside(Box::new(lane.body.clone())));
        }
        let usage = self.stream.finish_body(header, &mut lane.body, &mut lane.worker)?;
        Ok(Progress::Encoded(self.encoder.encode(header, &lane.body, &usage, &mut lane.writing)))
    }

    fn finish_set_aside(
        &mut self,
        header: &mut Header,
        bodies: Vec<Body>,
        lanes: &mut [Lane],
    ) -> Result<Vec<Vec<u8>>, Abandoned> {
        if bodies.is_empty() {
            return Ok(Vec::new());
        }
        self.admit(header, &bodies, std::iter::empty())?;
        let finish = |lane: &mut Lane, mut body: Body| {
            let usage = self.stream.finish_body(header, &mut body, &mut lane.worker)?;
            Ok(self.encoder.encode(header, &body, &usage, &mut lane.writing))
        };
        self.workers.map_by_size(bodies, Body::inst_id_count, lanes, finish).into_iter().collect()
    }

    fn admit(
        &mut self,
        header: &mut Header,
        bodies: &[Body],
        lists: impl Iterator<Item = Attributes>,
    ) -> Result<(), Abandoned> {
        let lists = self.stream.admit(header, bodies, lists);
        self.encoder.admit(header, bodies, lists.into_iter()).then_some(()).ok_or(NO_IDS)
    }
}

/// The function blocks so far.
struct Written<'a> {
    blocks: Blocks,
    /// The earlier ones, if they are too many to hold.
    file: Option<File>,
    spool: Spool<'a>,
}

impl Written<'_> {
    fn extend(&mut self, blocks: Vec<Encoded>) -> io::Result<()> {
        blocks.into_iter().try_for_each(|(function, contents)| self.push(function, &contents))
    }

    fn push(&mut self, function: GlobalId, contents: &[u8]) -> io::Result<()> {
        self.blocks.push(function, contents);
        if let Spool::Folder(folder) = self.spool
            && self.blocks.latest().len() > HELD_BYTES
        {
            let file = match &mut self.file {
                Some(file) => file,
                none => none.insert(tempfile::tempfile_in(folder)?),
            };
            file.write_all(self.blocks.latest())?;
            self.blocks.take();
        }
        Ok(())
    }
}
