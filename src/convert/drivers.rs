//! Puts converted modules into the file that a graphics driver loads.

use std::borrow::Cow;
use std::sync::Arc;

use md5::{Digest, Md5};

use super::Bitcode;
use super::bitcode::Legalized;
use super::metal_library::{self, Functions};
use crate::Options;
use crate::air::Versions;
use crate::container::dxbc::Dxbc;
use crate::container::metallib::Library;
use crate::container::{Kind, Package, Replacement};
use crate::error::{Error, Result};
use crate::options::DriverFile;
use crate::report::Finding;
use crate::rules::Predecessor;
use crate::target::{Consumer, Quirk};
use crate::version::Release;

impl Options {
    /// Has the output be this file with the new code in it: a DirectX container for the target `dxil`, or a Metal
    /// library for `metallib`, whose functions of the same names are replaced. Fails if it cannot be read.
    ///
    /// ```
    /// let shader = std::fs::read("corpus/graphics/reduce.cs.dxil")?;
    /// let module = bcshift::convert(&shader, &bcshift::Options::new("22".parse::<bcshift::Target>()?))?.bytes;
    ///
    /// let mut options = bcshift::Options::new("dxil".parse::<bcshift::Target>()?);
    /// options.take_container_from(&shader)?;
    /// assert!(bcshift::convert(&module, &options)?.bytes.starts_with(b"DXBC"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_container_from(&mut self, file: &[u8]) -> Result<()> {
        let shader = match Kind::of(file) {
            Kind::Dxbc => Some(Predecessor(Arc::new(Bitcode::read(file, None, false)?.modules.swap_remove(0)))),
            Kind::MetalLibrary => Library::read(file).map(|_| None)?,
            _ => return Err(Error::usage("it is neither a DirectX container nor a Metal library")),
        };
        self.container = Some(DriverFile { bytes: file.into(), hash: Md5::digest(file).into(), shader });
        self.validate()
    }
}

/// What becomes of the modules of one input.
pub enum Packing<'a> {
    /// Each goes back where it was.
    InPlace,
    /// The same in a Metal library that stays one for Apple's loader.
    InOwnLibrary,
    /// The one module replaces that of a container.
    IntoShader(Dxbc<'a>),
    /// Their entry points replace those of a library, or make up a new one.
    IntoLibrary(Option<Library<'a>>, Functions),
}

impl<'a> Packing<'a> {
    /// `input` is empty for a module that has been read already.
    pub fn of(input: &'a [u8], options: &'a Options) -> Result<Self> {
        let given = options.container.as_ref().map(|container| &*container.bytes);
        let wants_library = options.target.has_quirk(Quirk::LoadsLibraries);
        Ok(match (options.target.consumer(), given, Kind::of(input)) {
            _ if options.text => Self::InPlace,
            (Some(Consumer::Dxil), Some(_), kind) if !matches!(kind, Kind::Bitcode | Kind::Dxbc | Kind::Other) => {
                return Err(Error::usage("a DirectX container takes one module, and not a library or an object"));
            }
            (Some(Consumer::Dxil), Some(container), _) => Self::IntoShader(Dxbc::read(container)?),
            (Some(Consumer::Dxil), None, Kind::Dxbc) => Self::IntoShader(Dxbc::read(input)?),
            (Some(Consumer::Metal), None, Kind::MetalLibrary) => Self::InOwnLibrary,
            // Its slices are libraries for different platforms.
            (_, None, Kind::Universal) => Self::InPlace,
            _ if wants_library => Self::IntoLibrary(given.map(Library::read).transpose()?, Functions::default()),
            _ => Self::InPlace,
        })
    }

    /// Whether the container that a module goes into has these very bytes already.
    fn holds(&self, module: &[u8]) -> bool {
        match self {
            Self::InPlace | Self::IntoLibrary(None, _) => false,
            Self::InOwnLibrary => true,
            Self::IntoShader(shader) => shader.module() == module,
            Self::IntoLibrary(Some(library), _) => library.functions.iter().any(|own| library.module_of(own) == module),
        }
    }

    /// A module in a library gets the bitcode that its own operating system reads.
    pub fn options_for<'o>(&self, bitcode: &Bitcode, original: &[u8], options: &'o Options) -> Cow<'o, Options> {
        if !matches!(self, Self::InOwnLibrary | Self::IntoLibrary(..)) {
            return Cow::Borrowed(options);
        }
        let module = &bitcode.modules[0];
        let mut options = options.clone();
        let release = options.target.release_for_macos(Versions::of(module, options.target.macos()).generation.macos);
        // What Apple's compiler writes for the oldest systems is a little newer than what other writers dare.
        let newest = Release::named("7").map_or(release, |apples| apples.max(release));
        let is_loadable = module.typed_pointers && *module.origin.releases.start() <= newest;
        options.target.dialect = if is_loadable && self.holds(original) { bitcode.release() } else { release };
        Cow::Owned(options)
    }

    /// Writes a module that no finding has refused. `original` is what it was read from. Returns what takes the place
    /// of that, unless it is kept for [`Self::finish`].
    pub fn write(
        &mut self,
        bitcode: &Bitcode,
        legalized: &Legalized,
        original: &[u8],
        options: &Options,
        findings: &mut Vec<Finding>,
    ) -> Result<Option<Vec<u8>>> {
        // Another encoding of the same module would only change its hash, and with it the keys of the driver's caches.
        let is_untouched = legalized.findings.is_empty()
            && options.keep.is_empty()
            && self.holds(original)
            && bitcode.release() == options.target.dialect
            && (options.wrapper || bitcode.wrapper.is_none())
            && !bitcode.modules.iter().flat_map(|module| &module.globals).any(|global| global.removed);
        let write = || if is_untouched { Ok(original.to_vec()) } else { bitcode.write(legalized, options) };
        match self {
            Self::InPlace | Self::InOwnLibrary => write().map(Some),
            Self::IntoShader(shader) => shader.with_bitcode(&write()?).map(Some),
            Self::IntoLibrary(library, functions) => {
                let untouched = is_untouched.then_some(original);
                functions.add(bitcode, untouched, library.as_ref(), options, findings);
                Ok(None)
            }
        }
    }

    /// Whether [`Self::write`] can find an obstacle, so that a dry run has to call it too.
    pub fn may_refuse(&self) -> bool {
        matches!(self, Self::IntoLibrary(..))
    }

    /// The whole output. `replacements` has an entry for each piece of the input.
    pub fn finish(
        self,
        input: &[u8],
        mut replacements: Vec<Option<Replacement>>,
        options: &Options,
    ) -> Result<Vec<u8>> {
        match self {
            Self::IntoLibrary(None, functions) => functions.into_new_library(),
            Self::IntoLibrary(Some(library), functions) => functions.put_into(&library, options),
            Self::InOwnLibrary => metal_library::rebuild(&Library::read(input)?, replacements, options),
            _ if input.is_empty() => Ok(replacements.pop().flatten().map(|new| new.bytes).unwrap_or_default()),
            Self::InPlace | Self::IntoShader(_) => Package::File(input).repack(replacements),
        }
    }
}
