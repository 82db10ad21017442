//! What the container of a graphics driver says about the modules in it.

use bstr::ByteSlice;
use serde::Serialize;

use crate::container::Kind;
use crate::container::dxbc::Dxbc;
use crate::container::metallib::Library;
use crate::error::Result;

/// The file that a graphics driver loads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum ContainerInfo {
    /// A Metal library.
    #[non_exhaustive]
    Metallib {
        /// The version of its format, such as `1.2.7`.
        format: String,
        /// `executable` for an ordinary one; otherwise such as `dynamic`.
        library_type: String,
        /// Such as `macOS`. Old libraries for other platforms do not say.
        platform: Option<String>,
        /// The oldest version of the platform that loads it. Libraries from before macOS 12 do not say.
        oldest_os: Option<String>,
        /// In the library's order.
        functions: Vec<FunctionInfo>,
    },
    /// A shader for Direct3D 12.
    #[non_exhaustive]
    Dxil {
        /// Such as `ps_6_0`.
        shader_model: String,
        /// Whether its header has the hash that the runtime asks for.
        is_signed: bool,
        /// Their four-letter names.
        parts: Vec<String>,
    },
}

/// A function that a Metal library offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionInfo {
    /// What an application asks for it by.
    pub name: String,
    /// Such as `kernel`, `vertex` or `fragment`.
    pub kind: String,
    /// Such as `2.6`.
    pub air_version: String,
    /// That of the Metal language, such as `3.1`.
    pub language_version: String,
}

impl ContainerInfo {
    pub(super) fn of(file: &[u8]) -> Result<Option<Self>> {
        Ok(match Kind::of(file) {
            Kind::MetalLibrary => Some(Self::of_library(&Library::read(file)?)),
            Kind::Dxbc => {
                let shader = Dxbc::read(file)?;
                let parts = shader.part_names().collect();
                Some(Self::Dxil { shader_model: shader.shader_model(), is_signed: shader.is_signed(), parts })
            }
            _ => None,
        })
    }

    fn of_library(library: &Library) -> Self {
        let identity = library.identity;
        let functions = library.functions.iter().map(|function| {
            let [air_major, air_minor, language_major, language_minor] = function.versions;
            FunctionInfo {
                name: function.name.to_str_lossy().into(),
                kind: function.kind_name().into(),
                air_version: format!("{air_major}.{air_minor}"),
                language_version: format!("{language_major}.{language_minor}"),
            }
        });
        let (major, minor, patch) = identity.oldest_os;
        Self::Metallib {
            format: identity.format.map(|number| number.to_string()).join("."),
            library_type: identity.kind_name(),
            platform: identity.platform_name().map(String::from),
            oldest_os: (major != 0).then(|| format!("{major}.{minor}.{patch}")),
            functions: functions.collect(),
        }
    }
}
